#include <backtrack/problems/queens/construct.hpp>
#include <backtrack/problems/queens/min_conflicts.hpp>
#include <backtrack/random.hpp>

#include <chrono>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace backtrack {
namespace {

/// The columns are always a permutation, so only diagonals can hold conflicts.
class ConflictRepair {
 public:
  ConflictRepair(int n, const Options& options) : n_(n), options_(options), random_(options.seed) {}

  Result<std::optional<Placement>> run() {
    while (!interruption_) {
      placeGreedily();
      if (repair()) return {std::move(queens_), Status::solutionLimit, {.solutions = 1}};
    }
    return {.status = *interruption_};
  }

 private:
  /// Each row takes a random unused column that is not attacked, if a few draws find one.
  void placeGreedily() {
    constexpr int mostDraws = 128;
    queens_.resize(n_);
    std::iota(queens_.begin(), queens_.end(), 0);
    rising_.assign(2 * n_, 0);
    falling_.assign(2 * n_, 0);
    suspects_.clear();
    for (int row = 0; row < n_ && !interruption_; ++row) {
      int from = drawRow(row);
      for (int draws = 1; draws < mostDraws && crossings(row, queens_[from]) > 0; ++draws) {
        from = drawRow(row);
      }
      std::swap(queens_[row], queens_[from]);
      if (put(row) > 0) suspects_.push_back(row);
    }
  }

  /// Invariant: of two queens that attack each other, one is a suspect. Gives up at a local
  /// minimum, which is common only on small boards.
  bool repair() {
    int failures = 0;
    while (!interruption_ && failures <= 2 * n_) {
      if (suspects_.empty()) return true;
      const int row = suspects_.back();
      if (crossings(row, queens_[row]) == 2) {  // she alone is on her two diagonals
        suspects_.pop_back();
      } else if (const int other = drawRow(0); other != row && swapIfBetter(row, other)) {
        suspects_.push_back(other);
        failures = 0;
      } else {
        ++failures;
      }
    }
    return false;
  }

  bool swapIfBetter(int row, int other) {
    if (swapColumns(row, other) < 0) return true;
    swapColumns(row, other);
    return false;
  }

  /// Returns the change in the number of attacking pairs.
  int swapColumns(int row, int other) {
    int change = -lift(row);
    change -= lift(other);
    std::swap(queens_[row], queens_[other]);
    change += put(row);
    return change + put(other);
  }

  int crossings(int row, int column) const {
    return rising_[row + column] + falling_[row - column + n_];
  }

  /// Both return how many other queens share a diagonal with this row's.
  int put(int row) { return rising_[row + queens_[row]]++ + falling_[row - queens_[row] + n_]++; }
  int lift(int row) { return --rising_[row + queens_[row]] + --falling_[row - queens_[row] + n_]; }

  /// Every loop draws, so this is also where the limits are looked at.
  int drawRow(int least) {
    if (++draws_ % 65'536 == 0) {
      const Seconds elapsed = std::chrono::steady_clock::now() - start_;
      if (options_.timeLimit && elapsed >= *options_.timeLimit) interruption_ = Status::timeLimit;
      if (options_.stopToken.stop_requested()) interruption_ = Status::canceled;
    }
    return least + static_cast<int>(random_.below(n_ - least));
  }

  int n_;
  const Options& options_;
  Random random_;
  Placement queens_;
  std::vector<int> rising_;  // the queens on each diagonal
  std::vector<int> falling_;
  std::vector<int> suspects_;
  std::uint64_t draws_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<Status> interruption_;
};

}  // namespace

Result<std::optional<Placement>> minConflictsQueens(int n, const Options& options) {
  // Local search cannot prove that there is no solution; it would go on forever.
  if (!hasQueensSolution(requireBoardSize(n, maxMinConflictsSize))) return {};
  return ConflictRepair(n, options).run();
}

}  // namespace backtrack
