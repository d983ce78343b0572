#include "counter.hpp"

#include <backtrack/problems/queens/split.hpp>

#include <algorithm>
#include <atomic>
#include <optional>
#include <utility>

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
// A cell counts pairs from two groups of at most 7! placements, and its weight is at most 4. The
// 64-bit sums of cells count solutions, so they stay below the board's total.
static_assert(Kernel::maxDenseRows == 7 && std::uint64_t{5040} * 5040 * 4 <= UINT32_MAX);

Quarter listQuarter(const Balance& shares, Color color, Parity rowParity, const RankedSet& rows,
                    Sets columns) {
  const Parity parity = columnParity(color, rowParity);
  std::vector<LineSet> columnSets;
  for (const RankedSet& set : columns) columnSets.push_back(shares.linesOf(color, set, parity));
  return {Shape(shares.n, rowParity, shares.linesOf(color, rows, rowParity), parity), columnSets};
}

Quarter evenQuarter(const Term& term, Color color) {
  return listQuarter(*term.balance, color, even, *term.evenRows,
                     term.columns(columnParity(color, even)));
}

/// It covers the whole band, so that it serves any even rows.
Quarter oddQuarter(const Term& term, Color color) {
  return listQuarter(*term.balance, color, odd, *term.oddRows,
                     term.bands[columnParity(color, odd)]);
}

}  // namespace

struct OddRows {
  explicit OddRows(const Term& term)
      : majorStream(oddQuarter(term, term.balance->majorColor()), term.balance->isSparse()),
        minorStream(oddQuarter(term, term.balance->minorColor()), false) {}

  Stream majorStream;
  Stream minorStream;
};

class Tile {
 public:
  Tile(const Term& term, std::size_t byteLimit)
      : first_(term), byteLimit_(byteLimit), entries_(term.tile.size()) {}

  bool holds(const Term& term) const {
    return term.tile.data() == first_.tile.data() &&
           term.bands[even].data() == first_.bands[even].data() &&
           term.bands[odd].data() == first_.bands[odd].data();
  }

  std::shared_ptr<const OddRows> oddRows(const Term& term) {
    Entry& entry = entries_[term.oddRows - term.tile.data()];
    const std::scoped_lock lock(entry.mutex);
    if (entry.rows) return entry.rows;
    auto rows = std::make_shared<const OddRows>(term);
    const std::uint64_t bytes = bytesListed_ +=
        rows->majorStream.bytes() + rows->minorStream.bytes();
    if (bytes <= byteLimit_) entry.rows = rows;
    return rows;
  }

 private:
  struct Entry {
    std::mutex mutex;
    std::shared_ptr<const OddRows> rows;
  };

  Term first_;
  std::size_t byteLimit_;
  std::atomic<std::uint64_t> bytesListed_ = 0;
  std::vector<Entry> entries_;
};

struct EvenRows {
  EvenRows(const Term& term, std::shared_ptr<Tile> itsTile, const Kernel& kernel)
      : tile(std::move(itsTile)),
        set(term.evenRows),
        minorLanes(evenQuarter(term, term.balance->minorColor()), kernel.vectorBytes) {
    const Color color = term.balance->majorColor();
    if (term.balance->isSparse()) {
      majorBlocks.emplace(evenQuarter(term, color));
    } else {
      majorLanes.emplace(evenQuarter(term, color), kernel.vectorBytes);
    }
    for (const RankedSet& columns : term.columns(columnParity(color, even))) {
      rowWeights.push_back(term.columnWeight(columns));
    }
    const Sets columns = term.columns(columnParity(color, odd));
    for (const std::uint32_t group : minorLanes.groupOf) {
      laneWeights.push_back(term.columnWeight(columns[group]));
    }
  }

  std::shared_ptr<Tile> tile;
  const RankedSet* set;
  Lanes minorLanes;
  std::optional<Lanes> majorLanes;
  std::optional<Blocks> majorBlocks;
  std::vector<std::uint32_t> rowWeights;   ///< for each row of the minor color's counts
  std::vector<std::uint32_t> laneWeights;  ///< for each of its lanes
};

namespace {

/// For each coloring of the columns, the ways to place the minor color, times their weight.
Counts countMinor(const Kernel& kernel, const EvenRows& evenRows, const Stream& stream,
                  std::vector<std::uint32_t>& cells) {
  const Lanes& lanes = evenRows.minorLanes;
  const std::size_t groups = evenRows.rowWeights.size();
  cells.assign(groups * lanes.width, 0);
  kernel.countPartners(lanes, stream, groups, cells.data());
  for (std::size_t group = 0; group < groups; ++group) {
    const std::uint32_t rowWeight = evenRows.rowWeights[group];
    std::uint32_t* cell = &cells[group * lanes.width];
    for (const std::uint32_t weight : evenRows.laneWeights) *cell++ *= std::min(rowWeight, weight);
  }
  return {.cells = cells.data(), .width = lanes.width, .laneOf = lanes.laneOf.data()};
}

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

}  // namespace

std::shared_ptr<Tile> Counter::tileOf(const Term& term) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(tilesInUse_, [](const std::weak_ptr<Tile>& tile) { return tile.expired(); });
  for (const std::weak_ptr<Tile>& inUse : tilesInUse_) {
    if (auto tile = inUse.lock(); tile && tile->holds(term)) return tile;
  }
  auto tile = std::make_shared<Tile>(term, tileBytes_);
  tilesInUse_.push_back(tile);
  return tile;
}

std::uint64_t Counter::count(const Term& term, std::shared_ptr<const EvenRows>& kept) {
  if (!kept || kept->set != term.evenRows || !kept->tile->holds(term)) {
    kept = std::make_shared<const EvenRows>(term, tileOf(term), kernel_);
  }
  const EvenRows& evenRows = *kept;
  const std::shared_ptr<const OddRows> oddRows = evenRows.tile->oddRows(term);

  // Reused, because fresh pages for each term would cost as much as a small join.
  thread_local std::vector<std::uint32_t> minorCells;
  thread_local std::vector<std::uint32_t> majorCells;
  const Counts minor = countMinor(kernel_, evenRows, oddRows->minorStream, minorCells);
  const std::size_t groups = evenRows.laneWeights.size();
  if (evenRows.majorBlocks) {
    return term.rowWeight() *
           kernel_.weighPartners(*evenRows.majorBlocks, oddRows->majorStream, groups, minor);
  }
  const Lanes& lanes = *evenRows.majorLanes;
  majorCells.assign(groups * lanes.width, 0);
  kernel_.countPartners(lanes, oddRows->majorStream, groups, majorCells.data());
  return term.rowWeight() * dotProduct(majorCells.data(), lanes, minor.cells, evenRows.minorLanes);
}

}  // namespace backtrack::detail::split
