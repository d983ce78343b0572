#include "counter.hpp"

#include <backtrack/problems/queens/split.hpp>

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "gpu/count.hpp"

namespace backtrack::detail::split {
namespace {

/// The most rows that a quarter has on any board, in any join or in a dense one.
constexpr int mostRows(bool inDenseJoin) {
  int most = 0;
  for (int n = 0; n <= SplitQueens::maxSize; ++n) {
    for (int queens = 0; queens <= n && fitOnOneColor(queens, n); ++queens) {
      if (!inDenseJoin || !isCrowded(queens, n)) most = std::max(most, (queens + 1) / 2);
    }
  }
  return most;
}

static_assert(lineCount(SplitQueens::maxSize, even) <= maxLines);
static_assert(2 * SplitQueens::maxSize < 64, "`Diagonals` needs a spare bit for `occupied`");
static_assert(mostRows(false) <= 2 * Stream::maxPairs);
static_assert(mostRows(true) <= Kernel::maxDenseRows);
// A cell counts pairs from two groups of at most 7! placements. Its weight is at most 4, and a run
// has at most 15 windows. The 64-bit sums of cells count solutions, so they stay below the total.
static_assert(Kernel::maxDenseRows == 7 &&
              std::uint64_t{5040} * 5040 * 4 * (maxLines + 1) <= UINT32_MAX);
// A folded weight adds the cells of one pattern of columns in each position, and of its mirror
// image. Beside a sparse join, a board of even size has at most 6 rows in a quarter, and one of odd
// size has two such cells, no weights and no runs.
static_assert(std::uint64_t{720} * 720 * 4 * (maxLines + 1) * 2 * maxLines <= UINT32_MAX);

/// The colors stream opposite parities of columns, so one's rows of cells are the other's lanes.
std::uint64_t dotProduct(const std::uint32_t* majorCells, const Lanes& major,
                         const std::uint32_t* minorCells, const Lanes& minor) {
  std::vector<const std::uint32_t*> minorRows;
  minorRows.reserve(major.groupOf.size());
  for (const std::uint32_t group : major.groupOf)
    minorRows.push_back(minorCells + group * minor.width);
  std::uint64_t total = 0;
  for (std::size_t minorLane = 0; minorLane < minor.groupOf.size(); ++minorLane) {
    const std::uint32_t* majorCell = majorCells + minor.groupOf[minorLane] * major.width;
#pragma GCC unroll 4
    for (const std::uint32_t* minorRow : minorRows) {
      total += std::uint64_t{*majorCell++} * minorRow[minorLane];
    }
  }
  return total;
}

std::uint64_t dotProductOfFolded(const Matrix& major, const Matrix& minor) {
  const std::uint32_t* minorCell = minor.join.evenQuarter->cellOf.data();
  std::uint64_t total = 0;
#pragma GCC unroll 4
  for (const std::uint32_t majorCell : major.join.evenQuarter->cellOf) {
    total += std::uint64_t{major.cells[majorCell]} * minor.cells[*minorCell++];
  }
  return total;
}

}  // namespace

void Matrix::compute(const Kernel& kernel, Join toJoin) {
  join = std::move(toJoin);
  lanes = &*join.evenQuarter->lanes;
  cells.assign(join.feed().groups * lanes->width, 0);
  kernel.countPartners(*lanes, join.feed(), cells.data());
}

void Matrix::weigh(const Term& term) {
  if (term.balance->symmetry == Symmetry::none) return;
  const Sets ofRows = join.columns[odd];
  const Sets ofLanes = join.columns[even];
  std::vector<std::uint32_t> laneWeights(lanes->groupOf.size());
  std::ranges::transform(lanes->groupOf, laneWeights.begin(),
                         [&](std::uint32_t group) { return term.columnWeight(ofLanes[group]); });
  for (std::size_t group = 0; group < ofRows.size(); ++group) {
    const std::uint32_t rowWeight = term.columnWeight(ofRows[group]);
    std::uint32_t* cell = &cells[group * lanes->width];
    for (const std::uint32_t weight : laneWeights) *cell++ *= std::min(rowWeight, weight);
  }
}

void Matrix::add(const Matrix& other) {
  if (lanes == other.lanes) {
    std::ranges::transform(cells, other.cells, cells.begin(), std::plus{});
    return;
  }
  std::vector<std::uint32_t> otherLanes(lanes->groupOf.size());
  std::ranges::transform(lanes->groupOf, otherLanes.begin(),
                         [&other](std::uint32_t group) { return other.lanes->laneOf[group]; });
  for (std::size_t start = 0; start < cells.size(); start += lanes->width) {
    std::uint32_t* cell = &cells[start];
#pragma GCC unroll 4
    for (const std::uint32_t lane : otherLanes) *cell++ += other.cells[start + lane];
  }
}

Counts Matrix::counts() const {
  return {.cells = cells.data(),
          .width = static_cast<std::uint32_t>(lanes->width),
          .laneOf = lanes->laneOf.data()};
}

const Matrix& Counter::weighMinor(const Term& term) {
  const Color color = term.balance->minorColor();
  const auto joinIn = [&](int window) {
    Join join = lists_.join(term, color, JoinKind::dense, window);
    if (join == minor_.join) return;
    minor_.compute(lists_.kernel(), std::move(join));
    minor_.weigh(term);
  };
  const auto [first, last] = term.windows;
  joinIn(first);
  if (first == last) return minor_;

  std::swap(sumOfMinors_, minor_);
  minor_.join = {};
  for (int window = first + 1; window <= last; ++window) {
    joinIn(window);
    sumOfMinors_.add(minor_);
  }
  return sumOfMinors_;
}

Counts Counter::weightsFor(const Join& major, const Matrix& minor) {
  if (!major.isFolded && !minor.join.isFolded) return minor.counts();
  const std::size_t width = major.columns[odd].size();
  foldedWeights_.assign(major.columns[even].size() * width, 0);
  const std::uint32_t* minorCell = minor.join.evenQuarter->cellOf.data();
#pragma GCC unroll 4
  for (const std::uint32_t majorCell : major.evenQuarter->cellOf) {
    foldedWeights_[majorCell] += minor.cells[*minorCell++];
  }
  lanesInOrder_.resize(width);
  std::iota(lanesInOrder_.begin(), lanesInOrder_.end(), 0);
  return {.cells = foldedWeights_.data(),
          .width = static_cast<std::uint32_t>(width),
          .laneOf = lanesInOrder_.data()};
}

std::uint64_t Counter::count(const Term& term) {
  if (term.isCramped()) return 0;
  if (lists_.device() != nullptr) return gpu::count(term, lists_);
  const Matrix& minor = weighMinor(term);
  const JoinKind kind = term.balance->isSparse() ? JoinKind::sparse : JoinKind::dense;
  Join join = lists_.join(term, term.balance->majorColor(), kind, term.windows.first);
  if (kind == JoinKind::sparse) {
    return term.rowWeight() * lists_.kernel().weighPartners(*join.evenQuarter->blocks, join.feed(),
                                                            weightsFor(join, minor));
  }
  major_.compute(lists_.kernel(), std::move(join));
  if (major_.join.isFolded || minor.join.isFolded)
    return term.rowWeight() * dotProductOfFolded(major_, minor);
  return term.rowWeight() *
         dotProduct(major_.cells.data(), *major_.lanes, minor.cells.data(), *minor.lanes);
}

}  // namespace backtrack::detail::split
