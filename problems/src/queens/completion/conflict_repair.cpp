#include "conflict_repair.hpp"

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <utility>

namespace backtrack::detail {
namespace {

/// A roomy board takes a few draws for each queen. A smaller one can afford many more.
std::uint64_t drawsToTry(std::uint64_t queens) {
  constexpr std::uint64_t drawsPerQueen = 30;
  constexpr std::uint64_t mostExtraDraws = 20'000'000;
  return 1 + drawsPerQueen * queens + std::min(drawsPerQueen * queens * queens, mostExtraDraws);
}

}  // namespace

ConflictRepair::ConflictRepair(const QueensBoard& board, std::uint64_t seed)
    : board_(board),
      n_(board.size()),
      rows_(board.openRows()),
      count_(static_cast<int>(rows_.size())),
      mostDraws_(board.isEmpty() ? UINT64_MAX : drawsToTry(rows_.size())),
      random_(seed) {
  clearBoard();
}

[[gnu::flatten]] std::uint64_t ConflictRepair::run(std::uint64_t steps) {
  std::uint64_t done = 0;
  for (; done < steps && !isSolved() && !hasGivenUp(); ++done) {
    if (placed_ < count_) {
      placeNextQueen();
    } else {
      repair();
    }
  }
  return done;
}

Placement ConflictRepair::solution() const {
  Placement queens(n_);
  for (const auto [row, column] : board_.givens()) queens[row] = column;
  for (int queen = 0; queen < count_; ++queen) queens[rows_[queen]] = columns_[queen];
  return queens;
}

ConflictRepair::Words ConflictRepair::state() const {
  Words words{random_.state(), draws_, static_cast<std::uint64_t>(placed_),
              static_cast<std::uint64_t>(failures_)};
  words.insert(words.end(), columns_.begin(), columns_.end());
  words.insert(words.end(), suspects_.begin(), suspects_.end());
  return words;
}

void ConflictRepair::restore(const Words& state) {
  const auto require = [](bool fits) {
    if (!fits) throw std::invalid_argument("the snapshot is not of a local search on this board");
  };
  constexpr std::ptrdiff_t counters = 4;
  require(std::ssize(state) >= counters + count_);
  const std::uint64_t placed = state[2];
  const std::uint64_t failures = state[3];
  require(placed <= rows_.size() && failures <= 2 * rows_.size() + 1);

  clearBoard();
  const auto firstSuspect = state.begin() + counters + count_;
  Words sortedColumns(state.begin() + counters, firstSuspect);
  std::ranges::sort(sortedColumns);
  require(std::ranges::equal(sortedColumns, Words(columns_.begin(), columns_.end())));
  require(std::all_of(firstSuspect, state.end(), [=](auto queen) { return queen < placed; }));

  random_ = Random(state[0]);
  draws_ = state[1];
  placed_ = static_cast<int>(placed);
  failures_ = static_cast<int>(failures);
  columns_.assign(state.begin() + counters, firstSuspect);
  suspects_.assign(firstSuspect, state.end());
  for (int queen = 0; queen < placed_; ++queen) put(queen);
}

void ConflictRepair::adopt(const Placement& queens) {
  clearBoard();
  for (; placed_ < count_; ++placed_) {
    columns_[placed_] = queens[rows_[placed_]];
    put(placed_);
  }
}

void ConflictRepair::clearBoard() {
  columns_ = board_.openColumns();
  rising_.assign(2 * n_, 0);
  falling_.assign(2 * n_, 0);
  suspects_.clear();
  placed_ = 0;
  failures_ = 0;
  for (const Square given : board_.givens()) mark(given, +1);
}

/// The next row takes a random unused column that is free, if a few draws find one.
void ConflictRepair::placeNextQueen() {
  constexpr int mostDraws = 128;
  const int queen = placed_;
  int from = drawQueen(queen);
  for (int draws = 1; draws < mostDraws; ++draws) {
    if (conflictsAt({rows_[queen], columns_[from]}) == 0) break;
    from = drawQueen(queen);
  }
  std::swap(columns_[queen], columns_[from]);
  if (put(queen) > 0) suspects_.push_back(queen);
  ++placed_;
}

/// Tries one swap for the latest suspect. After many in vain, she is at a local minimum.
void ConflictRepair::repair() {
  const int queen = suspects_.back();
  if (failures_ > 2 * count_) {
    // An empty board has a local minimum only if it is small. Elsewhere it is one tight row.
    if (board_.isEmpty()) {
      clearBoard();
    } else {
      shake(queen);
    }
    return;
  }
  if (isAtPeace(queen)) {
    suspects_.pop_back();
    return;
  }
  const int other = drawQueen(0);
  if (other != queen && swapIfBetter(queen, other)) {
    suspects_.push_back(other);
    failures_ = 0;
  } else {
    ++failures_;
  }
}

/// Moves a stuck queen to any square that the board permits, and lets the others make way.
void ConflictRepair::shake(int stuck) {
  const int start = drawQueen(0);
  for (int step = 0; step < count_; ++step) {
    const int other = (start + step) % count_;
    if (!board_.permits({rows_[stuck], columns_[other]})) continue;
    if (other != stuck) swapColumns(stuck, other);
    break;
  }
  suspects_.clear();
  for (int queen = 0; queen < count_; ++queen) {
    if (!isAtPeace(queen)) suspects_.push_back(queen);
  }
  random_.shuffle(suspects_);
  failures_ = 0;
}

bool ConflictRepair::swapIfBetter(int queen, int other) {
  if (swapColumns(queen, other) < 0) return true;
  swapColumns(queen, other);
  return false;
}

/// Returns the change in conflicts.
int ConflictRepair::swapColumns(int queen, int other) {
  int change = 0;
  change -= lift(queen);
  change -= lift(other);
  std::swap(columns_[queen], columns_[other]);
  change += put(queen);
  change += put(other);
  return change;
}

/// A block outweighs attacks, since it will not move away.
int ConflictRepair::conflictsAt(Square square) const {
  constexpr int blockWeight = 8;
  const auto [row, column] = square;
  const int attacks = rising_[row + column] + falling_[row - column + n_];
  return attacks + (board_.isBlocked(square) ? blockWeight : 0);
}

/// She alone is on her two diagonals.
bool ConflictRepair::isAtPeace(int queen) const { return conflictsAt(squareOf(queen)) == 2; }

void ConflictRepair::mark(Square square, std::int16_t change) {
  rising_[square.row + square.column] += change;
  falling_[square.row - square.column + n_] += change;
}

/// Returns her conflicts, as does `lift`.
int ConflictRepair::put(int queen) {
  const int conflicts = conflictsAt(squareOf(queen));
  mark(squareOf(queen), +1);
  return conflicts;
}

int ConflictRepair::lift(int queen) {
  mark(squareOf(queen), -1);
  return conflictsAt(squareOf(queen));
}

/// A random queen from `least` on.
int ConflictRepair::drawQueen(int least) {
  ++draws_;
  return least + static_cast<int>(random_.below(count_ - least));
}

}  // namespace backtrack::detail
