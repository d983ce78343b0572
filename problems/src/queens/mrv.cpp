#include <backtrack/problems/queens/mrv.hpp>
#include <backtrack/values/random.hpp>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <stdexcept>

namespace backtrack {
namespace {

std::vector<int> shuffledLines(int n, std::uint64_t seed) {
  std::vector<int> lines(n);
  std::iota(lines.begin(), lines.end(), 0);
  Random(seed).shuffle(lines);
  return lines;
}

/// Returns the position that the line had.
int closeLine(std::vector<int>& open, int line) {
  const auto position = std::ranges::find(open, line) - open.begin();
  open.erase(open.begin() + position);
  return static_cast<int>(position);
}

}  // namespace

MrvQueens::MrvQueens(const QueensBoard& board, const std::function<void()>& poll)
    : n_(requireBoardSize(board.size(), QueensBoard::maxSize)),
      board_(std::make_shared<const QueensBoard>(board)),
      hasBlocks_(board.hasBlocks()),
      openRows_(shuffledLines(n_, 1)),
      openColumns_(shuffledLines(n_, 2)),
      taken_(detail::lineCount(n_)),
      scores_(2 * n_),
      queens_(n_, -1) {
  if (board.contradiction()) return;  // every score stays 0, so the root is a dead end
  for (const Square given : board.givens()) occupy(given);
  std::erase_if(openRows_, [this](int row) { return taken_[row] != 0; });
  std::erase_if(openColumns_, [this](int column) { return taken_[n_ + column] != 0; });
  if (std::ssize(openRows_) > maxSize) {
    estimateAll();
  } else {
    isCrowded_ = 2 * countAll(poll) < std::ssize(openRows_) * std::ssize(openColumns_);
    if (isCrowded_) countAll(poll);
  }
  chooseLine();
}

void MrvQueens::apply(int move) {
  const Square queen = squareOf(move);
  steps_.push_back(
      {queen, chosenLine_, closeLine(openRows_, queen.row), closeLine(openColumns_, queen.column)});
  countAttacked(queen, -1);
  occupy(queen);
  chooseLine();
}

void MrvQueens::undo(int /*move*/) {
  const auto [queen, chosenLine, rowPosition, columnPosition] = steps_.back();
  steps_.pop_back();
  chosenLine_ = chosenLine;
  queens_[queen.row] = -1;
  for (const int line : detail::linesThrough(n_, queen)) taken_[line] = 0;
  countAttacked(queen, +1);
  openRows_.insert(openRows_.begin() + rowPosition, queen.row);
  openColumns_.insert(openColumns_.begin() + columnPosition, queen.column);
}

View MrvQueens::view() const {
  std::vector<Square> placed(steps_.size());
  std::ranges::transform(steps_, placed.begin(), &Step::queen);
  return board_->draw(placed);
}

[[gnu::always_inline]] inline bool MrvQueens::isFree(Square square) const {
  const auto [row, column, rising, falling] = detail::linesThrough(n_, square);
  const std::uint8_t blocked = hasBlocks_ && board_->isBlocked(square) ? 1 : 0;
  return (blocked | taken_[row] | taken_[column] | taken_[rising] | taken_[falling]) == 0;
}

/// If the square is free, counts it in (+1) or out (-1) of its row and column.
[[gnu::always_inline]] inline void MrvQueens::count(Square square, int change) {
  const int offCenter =
      isCrowded_ ? std::abs(2 * square.row - n_ + 1) + std::abs(2 * square.column - n_ + 1) : 0;
  // A product, because a branch here would often be mispredicted.
  const std::int64_t amount =
      change * static_cast<int>(isFree(square)) * (scorePerSquare + offCenter);
  scores_[square.row] += amount;
  scores_[n_ + square.column] += amount;
}

/// Scores every line afresh, and returns the number of free squares.
std::int64_t MrvQueens::countAll(const std::function<void()>& poll) {
  std::ranges::fill(scores_, 0);
  std::int64_t total = 0;
  for (const int row : openRows_) {
    if (poll) poll();
    for (const int column : openColumns_) count({row, column}, +1);
    total += scores_[row] / scorePerSquare;
  }
  return total;
}

/// For a board with too many squares to look at: overlooks the diagonals of the given queens.
void MrvQueens::estimateAll() {
  scoresAreExact_ = false;
  std::ranges::fill(scores_, std::ssize(openRows_) * scorePerSquare);
  for (const auto [row, column] : board_->blocks()) {
    if (taken_[row] != 0 || taken_[n_ + column] != 0) continue;
    scores_[row] -= scorePerSquare;
    scores_[n_ + column] -= scorePerSquare;
  }
}

/// Meets each square that the queen attacks once. Her row and column must be off the open lists,
/// and her lines not taken.
void MrvQueens::countAttacked(Square queen, int change) {
  for (const int column : openColumns_) count({queen.row, column}, change);
  for (const int row : openRows_) {
    const int distance = std::abs(row - queen.row);
    count({row, queen.column}, change);
    if (queen.column - distance >= 0) count({row, queen.column - distance}, change);
    if (queen.column + distance < n_) count({row, queen.column + distance}, change);
  }
}

void MrvQueens::occupy(Square queen) {
  queens_[queen.row] = queen.column;
  for (const int line : detail::linesThrough(n_, queen)) taken_[line] = 1;
}

void MrvQueens::chooseLine() {
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  const auto consider = [&](int line) {
    if (scores_[line] >= least) return;
    least = scores_[line];
    chosenLine_ = line;
  };
  for (const int row : openRows_) consider(row);
  for (const int column : openColumns_) consider(n_ + column);
}

inline Square MrvQueens::onChosenLine(int crossing) const {
  return chosenLine_ < n_ ? Square{chosenLine_, crossing} : Square{crossing, chosenLine_ - n_};
}

/// The open lines that cross the chosen one.
inline const std::vector<int>& MrvQueens::crossings() const {
  return chosenLine_ < n_ ? openColumns_ : openRows_;
}

int MrvQueens::countChoices() const {
  const auto isChoice = [this](int crossing) { return isFree(onChosenLine(crossing)); };
  return static_cast<int>(std::ranges::count_if(crossings(), isChoice));
}

Square MrvQueens::squareOf(int move) const {
  for (const int crossing : crossings()) {
    const Square square = onChosenLine(crossing);
    if (isFree(square) && move-- == 0) return square;
  }
  throw std::out_of_range("the move is not among the candidates");
}

}  // namespace backtrack
