#include <backtrack/problems/queens/board.hpp>

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace backtrack {
namespace {

bool attackEachOther(Square one, Square other) {
  return attacks(one.row, one.column, other.row, other.column);
}

}  // namespace

std::optional<std::string> findAttack(int n, const std::vector<Square>& queens) {
  std::vector<bool> taken(detail::lineCount(n));
  for (const Square queen : queens) {
    for (const int line : detail::linesThrough(n, queen)) {
      if (taken[line]) {
        const Square earlier = *std::ranges::find_if(
            queens, [queen](Square other) { return attackEachOther(queen, other); });
        return "queens at " + describeSquare(earlier) + " and " + describeSquare(queen) +
               " attack each other";
      }
      taken[line] = true;
    }
  }
  return std::nullopt;
}

QueensBoard::QueensBoard(int n) : n_(requireBoardSize(n, std::numeric_limits<int>::max())) {}

void QueensBoard::requireOnBoard(Square square) const {
  if (n_ > maxSize) {
    throw std::invalid_argument("a board with given queens or blocked squares takes N up to " +
                                std::to_string(maxSize) + ", not " + std::to_string(n_));
  }
  if (square.row < 0 || square.row >= n_ || square.column < 0 || square.column >= n_) {
    throw std::invalid_argument(describeSquare(square) + " is off the " + std::to_string(n_) +
                                " by " + std::to_string(n_) + " board");
  }
}

void QueensBoard::place(Square square) {
  requireOnBoard(square);
  if (givens_.contains(square)) return;
  if (givens_.size() == maxGivens) {
    throw std::invalid_argument("more queens are given than the limit of " +
                                std::to_string(maxGivens));
  }
  givens_.insert(square);
  givenOnLine_.resize(detail::lineCount(n_));
  if (isBlocked(square)) contradicts_ = true;
  for (const int line : detail::linesThrough(n_, square)) {
    if (givenOnLine_[line]) contradicts_ = true;
    givenOnLine_[line] = true;
  }
}

void QueensBoard::block(Square square) {
  requireOnBoard(square);
  if (n_ <= largestMapped) {
    if (!hasBlocks()) blockMap_.resize(index({n_, 0}));
    blockMap_[index(square)] = true;
  } else {
    blockList_.insert(square);
  }
  if (givens_.contains(square)) contradicts_ = true;
}

void QueensBoard::blockMirrorImages() {
  blocksMirrorImages_ = true;
  for (int column = (n_ + 1) / 2; column < n_; ++column) block({0, column});
}

bool QueensBoard::isListed(Square square) const { return blockList_.contains(square); }

std::vector<Square> QueensBoard::blocks() const {
  std::vector<Square> squares(blockList_.begin(), blockList_.end());
  for (std::size_t at = 0; at < blockMap_.size(); ++at) {
    if (blockMap_[at]) squares.push_back({static_cast<int>(at / n_), static_cast<int>(at % n_)});
  }
  return squares;
}

std::vector<int> QueensBoard::openLines(int firstLine) const {
  std::vector<int> open;
  open.reserve(n_);
  for (int line = 0; line < n_; ++line) {
    if (givens_.empty() || !givenOnLine_[firstLine + line]) open.push_back(line);
  }
  return open;
}

bool QueensBoard::permitsAmongMarks(Square square) const {
  if (contradicts_ || isBlocked(square)) return false;
  if (givens_.empty()) return true;
  const auto held = std::ranges::count_if(detail::linesThrough(n_, square),
                                          [this](int line) { return givenOnLine_[line]; });
  return held == 0 || (held == 4 && givens_.contains(square));
}

std::optional<Square> QueensBoard::attackerOf(Square square) const {
  for (const Square given : givens_) {
    if (given != square && attackEachOther(given, square) && !isBlocked(square)) return given;
  }
  return std::nullopt;
}

std::string QueensBoard::explain(Square square) const {
  if (isBlocked(square)) return isMirrorImage(square) ? mirrorReason : "blocked";
  if (const auto given = attackerOf(square))
    return "attacked by the given queen at " + describeSquare(*given);
  return contradiction().value_or("permitted");
}

std::optional<std::string> QueensBoard::contradiction() const {
  if (!contradicts_) return std::nullopt;
  for (const Square given : givens_) {
    if (isBlocked(given)) {
      return "the given queen at " + describeSquare(given) + " is on a blocked square";
    }
  }
  return "the given " + *findAttack(n_, {givens_.begin(), givens_.end()});
}

std::string QueensBoard::identity() const {
  std::string text = std::to_string(n_);
  for (const Square given : givens_) text.append(" Q").append(std::to_string(index(given)));
  for (const Square block : blockList_) text.append(" X").append(std::to_string(index(block)));
  // Blocked squares may be many, so each letter stands for four squares.
  std::string letters((blockMap_.size() + 3) / 4, 'a');
  for (std::size_t at = 0; at < blockMap_.size(); ++at) {
    if (blockMap_[at]) letters[at / 4] = static_cast<char>(letters[at / 4] + (1 << at % 4));
  }
  return letters.empty() ? text : text + " #" + letters;
}

View QueensBoard::draw(const std::vector<Square>& queens) const {
  std::set<Square> all = givens_;
  all.insert(queens.begin(), queens.end());
  constexpr int largestDrawn = 100;
  if (n_ > largestDrawn) {
    return std::to_string(all.size()) + " of " + std::to_string(n_) + " queens are placed";
  }
  std::vector<int> queensOn(detail::lineCount(n_));
  for (const Square queen : all) {
    for (const int line : detail::linesThrough(n_, queen)) ++queensOn[line];
  }
  const auto crossings = [&](Square square) {
    int sum = 0;
    for (const int line : detail::linesThrough(n_, square)) sum += queensOn[line];
    return sum;
  };

  Grid grid(n_, n_);
  grid.checkered = true;
  for (int row = 0; row < n_; ++row) {
    for (int column = 0; column < n_; ++column) {
      if (crossings({row, column}) > 0) grid.at(row, column).mark = Mark::excluded;
      if (isBlocked({row, column}))
        grid.at(row, column).mark = isMirrorImage({row, column}) ? Mark::excluded : Mark::blocked;
    }
  }
  for (const Square queen : all) {
    const Mark mark = givens_.contains(queen) ? Mark::given : Mark::placed;
    grid.at(queen.row, queen.column) = {"Q", crossings(queen) > 4 ? Mark::conflict : mark};
  }
  return grid;
}

View QueensBoard::drawRows(const Placement& queens) const {
  std::vector<Square> squares;
  squares.reserve(queens.size());
  for (const int column : queens) squares.push_back({static_cast<int>(squares.size()), column});
  return draw(squares);
}

}  // namespace backtrack
