#include <backtrack/problems/queens/placement.hpp>
#include <backtrack/problems/queens/questions.hpp>
#include <backtrack/problems/queens/variants.hpp>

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

HeatMap coldMap(const QueensVariant& rules) {
  HeatMap zeros(rules.rows, std::vector<std::uint64_t>(rules.columns));
  return zeros;
}

/// Sums up a listing of solutions, or of terms. The sums are the state that a snapshot saves, after
/// the number of the counter, whose tree the snapshot's tasks are in.
class HeatSums {
 public:
  HeatSums(const QueensBoard& board, const Options& options)
      : board_(board),
        rules_(board.variant()),
        options_(options),
        sums_(static_cast<std::size_t>(rules_.rows) * rules_.columns) {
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
    auto [listed, status, statistics] = addAll();
    statistics.solutions = solutions();
    return {isPartial(status) ? HeatMap() : heatMap(), status, std::move(statistics)};
  }

 private:
  Result<std::uint64_t> addAll() {
    if (counter_ == QueensCounter::split) return addTerms();
    return counter_ == QueensCounter::attacks ? addSquares() : addBoards();
  }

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
      for (int row = 0; row < rules_.rows; ++row) ++sums_[indexOf({row, queens[row]})];
    };
    return detail::withLister(
        board_, counter_, [&](auto queens) { return forEach(std::move(queens), add, options_); });
  }

  Result<std::uint64_t> addSquares() {
    const auto add = [this](const Squares& queens) {
      for (const Square queen : queens) ++sums_[indexOf(queen)];
    };
    if (rules_.dominate) return forEach(DominatingQueens(board_), add, options_);
    return forEach(PeacefulQueens(board_), add, options_);
  }

  std::size_t indexOf(Square square) const { return square.row * rules_.columns + square.column; }

  /// One row is enough where it has one queen of each solution, and its sum cannot overflow.
  std::uint64_t solutions() const {
    if (rules_.fillsEveryRow()) return std::reduce(sums_.begin(), sums_.begin() + rules_.columns);
    return std::reduce(sums_.begin(), sums_.end()) / *rules_.queenCount();
  }

  /// A term of `split` stands for its images under the board's symmetries, too.
  HeatMap heatMap() const {
    const unsigned symmetries = counter_ == QueensCounter::split ? detail::symmetriesOf(board_) : 1;
    HeatMap heat = coldMap(rules_);
    for (const Square square : rules_.squares()) {
      std::uint64_t& solutionsThrough = heat[square.row][square.column];
      for (unsigned symmetry = 0; symmetry < symmetries; ++symmetry) {
        solutionsThrough += sums_[indexOf(rules_.imageOf(square, symmetry))];
      }
      solutionsThrough /= symmetries;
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
    constexpr auto attacks = static_cast<std::uint64_t>(QueensCounter::attacks);
    if (state.size() != 1 + sums_.size() ||
        (board_.hasUsualRules() ? state.front() >= attacks : state.front() != attacks)) {
      throw std::invalid_argument("the snapshot is not of a heat map of this board");
    }
    counter_ = static_cast<QueensCounter>(state.front());
    std::copy(state.begin() + 1, state.end(), sums_.begin());
  }

  const QueensBoard& board_;
  const QueensVariant& rules_;
  Options options_;
  QueensCounter counter_{};
  Heat sums_;
};

}  // namespace

Result<HeatMap> queensHeatMap(const QueensBoard& board, const Options& options) {
  const QueensVariant& rules = board.variant();
  requireBoardSize(rules.rows, maxHeatMapSize);
  if (!rules.queenCount())
    throw std::invalid_argument("a heat map needs the number of queens that dominate");
  if (findObstacle(board)) return {coldMap(rules)};
  if (rules.queenCount() == 0) {
    return {
        coldMap(rules), Status::exhausted, {.solutions = findFault(Squares(), board) ? 0U : 1U}};
  }
  return HeatSums(board, options).run();
}

}  // namespace backtrack
