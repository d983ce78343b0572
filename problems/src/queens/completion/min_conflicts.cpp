#include "stop_signal.hpp"

#include <backtrack/problems/queens/construct.hpp>
#include <backtrack/problems/queens/min_conflicts.hpp>
#include <backtrack/values/random.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace backtrack {
namespace {

/// A roomy board takes a few draws for each queen. A smaller one can afford many more.
std::int64_t drawsToTry(std::int64_t queens) {
  return 30 * queens + std::min<std::int64_t>(30 * queens * queens, 20'000'000);
}

/// The open rows always hold a permutation of the open columns, so a queen's only conflicts are on
/// her diagonals, or with a block beneath her. Queen i is the one in the i-th open row.
class ConflictRepair {
 public:
  ConflictRepair(const QueensBoard& board, const Options& options)
      : board_(board),
        n_(board.size()),
        rows_(board.openRows()),
        count_(static_cast<int>(rows_.size())),
        stop_(options),
        random_(options.seed) {}

  Result<std::optional<Placement>> run() {
    placeGreedily();
    while (!repair()) {
      if (interruption_) return {.status = *interruption_};
      // An empty board has a local minimum only if it is small. Elsewhere it is one tight row.
      board_.isEmpty() ? placeGreedily() : shake(suspects_.back());
    }
    Placement queens(n_);
    for (const auto [row, column] : board_.givens()) queens[row] = column;
    for (int queen = 0; queen < count_; ++queen) queens[rows_[queen]] = columns_[queen];
    return {std::move(queens), Status::solutionLimit, {.solutions = 1}};
  }

 private:
  /// Each row takes a random unused column that is free, if a few draws find one.
  [[gnu::flatten]] void placeGreedily() {
    constexpr int mostDraws = 128;
    columns_ = board_.openColumns();
    rising_.assign(2 * n_, 0);
    falling_.assign(2 * n_, 0);
    suspects_.clear();
    for (const Square given : board_.givens()) mark(given, +1);
    for (int queen = 0; queen < count_ && !interruption_; ++queen) {
      int from = draw(queen);
      for (int draws = 1; draws < mostDraws && conflictsAt({rows_[queen], columns_[from]}) > 0;
           ++draws) {
        from = draw(queen);
      }
      std::swap(columns_[queen], columns_[from]);
      if (put(queen) > 0) suspects_.push_back(queen);
    }
  }

  /// Invariant: of two queens that attack each other, one is a suspect. Gives up at a local
  /// minimum.
  bool repair() {
    int failures = 0;
    while (!interruption_ && failures <= 2 * count_) {
      if (suspects_.empty()) return true;
      const int queen = suspects_.back();
      if (isAtPeace(queen)) {
        suspects_.pop_back();
      } else if (const int other = draw(0); other != queen && swapIfBetter(queen, other)) {
        suspects_.push_back(other);
        failures = 0;
      } else {
        ++failures;
      }
    }
    return false;
  }

  /// Moves a stuck queen to any square that the board permits, and lets the others make way.
  void shake(int stuck) {
    const int start = draw(0);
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
  }

  bool swapIfBetter(int queen, int other) {
    if (swapColumns(queen, other) < 0) return true;
    swapColumns(queen, other);
    return false;
  }

  /// Returns the change in conflicts.
  int swapColumns(int queen, int other) {
    int change = -lift(queen);
    change -= lift(other);
    std::swap(columns_[queen], columns_[other]);
    change += put(queen);
    return change + put(other);
  }

  Square squareOf(int queen) const { return {rows_[queen], columns_[queen]}; }

  /// A block outweighs attacks, since it will not move away.
  int conflictsAt(Square square) const {
    constexpr int blockWeight = 8;
    const auto [row, column] = square;
    return rising_[row + column] + falling_[row - column + n_] +
           (board_.isBlocked(square) ? blockWeight : 0);
  }

  /// She alone is on her two diagonals.
  bool isAtPeace(int queen) const { return conflictsAt(squareOf(queen)) == 2; }

  void mark(Square square, std::int16_t change) {
    rising_[square.row + square.column] += change;
    falling_[square.row - square.column + n_] += change;
  }

  /// Both return the queen's conflicts.
  int put(int queen) {
    const int conflicts = conflictsAt(squareOf(queen));
    mark(squareOf(queen), +1);
    return conflicts;
  }

  int lift(int queen) {
    mark(squareOf(queen), -1);
    return conflictsAt(squareOf(queen));
  }

  /// A queen from `least` on. Every loop draws, so this is also where the limits are looked at.
  int draw(int least) {
    if (++draws_ % 65'536 == 0) interruption_ = stop_.poll();
    if (draws_ >= patience_ && !board_.isEmpty()) interruption_ = Status::nodeLimit;
    return least + static_cast<int>(random_.below(count_ - least));
  }

  const QueensBoard& board_;
  int n_;
  std::vector<int> rows_;
  int count_;
  std::vector<int> columns_;
  // The queens on each diagonal, the given ones included. Cache misses on these take most of the
  // time.
  std::vector<std::int16_t> rising_;
  std::vector<std::int16_t> falling_;
  std::vector<int> suspects_;
  detail::StopSignal stop_;
  Random random_;
  std::int64_t draws_ = 0;
  std::int64_t patience_ = drawsToTry(count_);
  std::optional<Status> interruption_;
};

}  // namespace

Result<std::optional<Placement>> minConflictsQueens(int n, const Options& options) {
  return minConflictsQueens(QueensBoard(requireBoardSize(n, maxMinConflictsSize)), options);
}

Result<std::optional<Placement>> minConflictsQueens(const QueensBoard& board,
                                                    const Options& options) {
  const int n = requireBoardSize(board.size(), maxMinConflictsSize);
  if (!hasQueensSolution(n) || board.contradiction()) return {};
  return ConflictRepair(board, options).run();
}

}  // namespace backtrack
