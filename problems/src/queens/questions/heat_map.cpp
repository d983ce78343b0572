#include <backtrack/problems/queens/obstacle.hpp>
#include <backtrack/problems/queens/placement.hpp>
#include <backtrack/problems/queens/questions.hpp>

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "inquiry.hpp"
#include "queens/split/answers.hpp"
#include "queens/split/halves.hpp"

namespace backtrack {
namespace {

/// A number for each square, row by row.
using Heat = std::vector<std::uint64_t>;

/// Sums up a listing of solutions, or of terms. The sums are the state that a snapshot saves, after
/// the number of the counter, whose tree the snapshot's tasks are in.
class HeatSums {
 public:
  HeatSums(const QueensBoard& board, const Options& options)
      : board_(board),
        n_(board.size()),
        options_(options),
        sums_(static_cast<std::size_t>(n_) * n_) {
    if (options.shard.count > 1 || options.solutionLimit) {
      throw std::invalid_argument("a heat map takes no shard and no solution limit");
    }
    if (options.resume && (options.resume->steps > 0 || !options.resume->jobState.empty())) {
      restore(options.resume->jobState);
    } else {
      counter_ = fastestCounter(board);
    }
    if (options.onProgress) {
      options_.onProgress = [this, &options](Progress progress) {
        progress.solutions = solutions();
        options.onProgress(progress);
      };
    }
    if (options.onSnapshot) {
      options_.onSnapshot = [this, &options](const Snapshot& ofTree) {
        options.onSnapshot(withSums(ofTree));
      };
    }
  }

  Result<HeatMap> run() {
    auto [listed, status, statistics] = counter_ == QueensCounter::split ? addTerms() : addBoards();
    statistics.solutions = solutions();
    return {isPartial(status) ? HeatMap() : heatMap(), status, std::move(statistics)};
  }

 private:
  Result<std::uint64_t> addTerms() {
    using namespace detail::split;
    const Plan plan(board_, detail::revisionWithoutSlides);
    const auto heatOf = [&plan](Plan::Path path, Counter& counter) {
      const Term term = plan.term(path);
      return term.isCramped() ? Heat() : Halves(term, counter.lists()).heat();
    };
    const auto add = [this](const Heat& ofTerm) {
      for (std::size_t square = 0; square < ofTerm.size(); ++square)
        sums_[square] += ofTerm[square];
    };
    return forEach(Answers<Heat>(plan, heatOf), add, options_);
  }

  Result<std::uint64_t> addBoards() {
    const auto add = [this](const Placement& queens) {
      for (int row = 0; row < n_; ++row) ++sums_[row * n_ + queens[row]];
    };
    return detail::withLister(
        board_, counter_, [&](auto queens) { return forEach(std::move(queens), add, options_); });
  }

  /// Each solution has one queen in the first row.
  std::uint64_t solutions() const {
    return std::reduce(sums_.begin(), sums_.begin() + n_, std::uint64_t{0});
  }

  /// A term of `split` stands for its images under the board's symmetries, too.
  HeatMap heatMap() const {
    const unsigned symmetries = counter_ == QueensCounter::split ? detail::symmetriesOf(board_) : 1;
    HeatMap heat(n_, std::vector<std::uint64_t>(n_));
    for (int row = 0; row < n_; ++row) {
      for (int column = 0; column < n_; ++column) {
        for (unsigned symmetry = 0; symmetry < symmetries; ++symmetry) {
          const Square image = detail::imageOf({row, column}, symmetry, n_);
          heat[row][column] += sums_[image.row * n_ + image.column];
        }
        heat[row][column] /= symmetries;
      }
    }
    return heat;
  }

  Snapshot withSums(Snapshot snapshot) const {
    snapshot.jobState = {static_cast<std::uint64_t>(counter_)};
    snapshot.jobState.insert(snapshot.jobState.end(), sums_.begin(), sums_.end());
    snapshot.total = solutions();
    snapshot.statistics.solutions = solutions();
    snapshot.progress.solutions = solutions();
    return snapshot;
  }

  void restore(const std::vector<std::uint64_t>& state) {
    constexpr auto lastCounter = static_cast<std::uint64_t>(QueensCounter::split);
    if (state.size() != 1 + sums_.size() || state.front() > lastCounter) {
      throw std::invalid_argument("the snapshot is not of a heat map of this board");
    }
    counter_ = static_cast<QueensCounter>(state.front());
    std::copy(state.begin() + 1, state.end(), sums_.begin());
  }

  const QueensBoard& board_;
  int n_;
  Options options_;
  QueensCounter counter_{};
  Heat sums_;
};

}  // namespace

Result<HeatMap> queensHeatMap(const QueensBoard& board, const Options& options) {
  const int n = requireBoardSize(board.size(), maxHeatMapSize);
  if (n == 0) return {HeatMap(), Status::exhausted, {.solutions = 1}};
  if (findObstacle(board)) return {HeatMap(n, std::vector<std::uint64_t>(n))};
  return HeatSums(board, options).run();
}

}  // namespace backtrack
