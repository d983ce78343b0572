#include "lists.hpp"

#include <atomic>
#include <bit>
#include <mutex>
#include <utility>

#include "folding.hpp"

namespace backtrack::detail::split {
namespace {

/// On an empty board, rows that differ only by a shift have the same placements. So they are
/// listed at the top of the board, and the join moves them apart.
struct ShiftedRows {
  ShiftedRows(const Term& term, Color color, Parity parity, int window) {
    const std::uint64_t rows = term.rows(color, parity, window);
    if (term.balance->symmetry != Symmetry::none && rows != 0) shift = std::countr_zero(rows);
    pattern = static_cast<LineSet>(rows >> shift);
  }

  LineSet pattern = 0;
  int shift = 0;
};

Quarter listQuarter(const Balance& shares, Color color, Parity rowParity, LineSet rows,
                    Sets columns) {
  const Parity parity = columnParity(color, rowParity);
  std::vector<LineSet> columnSets;
  for (const RankedSet& set : columns) columnSets.push_back(shares.linesOf(color, set, parity));
  return {Shape(shares.squares, color, rowParity, rows), columnSets};
}

/// Fills `EvenQuarter::cellOf`. Without a folding, each pair of sets stands for itself.
std::vector<std::uint32_t> locateCells(const Term& term, Color color, const Folding* folding,
                                       const auto& cellOfGroups) {
  const auto evenSets = static_cast<std::uint16_t>(term.columns(even).size());
  const auto oddSets = static_cast<std::uint16_t>(term.columns(odd).size());
  std::vector<std::uint32_t> cellOf(std::size_t{evenSets} * oddSets);
  auto next = cellOf.begin();
  for (std::uint16_t evenSet = 0; evenSet < evenSets; ++evenSet) {
    for (std::uint16_t oddSet = 0; oddSet < oddSets; ++oddSet) {
      const Folding::Cell cell =
          folding != nullptr ? folding->standIn(evenSet, oddSet) : Folding::Cell{evenSet, oddSet};
      const std::size_t group = cell[columnParity(color, even)];
      const std::size_t streamed = cell[columnParity(color, odd)];
      *next++ = static_cast<std::uint32_t>(cellOfGroups(group, streamed));
    }
  }
  return cellOf;
}

}  // namespace

/// The streams of a tile's odd rows. Each covers a whole band, so that it serves any even rows.
class Lists::Tile {
 public:
  Tile(const Term& term, std::size_t byteLimit)
      : first_(term),
        foldings_{Folding::of(term, dark), Folding::of(term, light)},
        byteLimit_(byteLimit) {}

  bool holds(const Term& term) const {
    return term.tile.data() == first_.tile.data() &&
           term.bands[even].data() == first_.bands[even].data() &&
           term.bands[odd].data() == first_.bands[odd].data();
  }

  const std::optional<Folding>& folding(Color color) const { return foldings_[color]; }

  /// The sets of columns that a join takes, before symmetry drops the higher ranks.
  Sets band(Color color, Parity rows, bool isFolded) const {
    const Parity parity = columnParity(color, rows);
    return isFolded ? foldings_[color]->kept(parity) : first_.bands[parity];
  }

  std::shared_ptr<const OddQuarter> oddQuarter(Color color, LineSet rows, JoinKind kind,
                                               bool isFolded, const gpu::Device* device) {
    Entry& entry = entryFor({color, rows, kind, isFolded});
    const std::scoped_lock lock(entry.mutex);
    if (entry.quarter) return entry.quarter;
    Stream stream(listQuarter(*first_.balance, color, odd, rows, band(color, odd, isFolded)),
                  kind != JoinKind::dense);
    auto quarter = std::make_shared<OddQuarter>(OddQuarter{std::move(stream)});
    if (device != nullptr) quarter->onGpu.emplace(*device, quarter->stream);
    const std::size_t listed = bytesListed_ += quarter->stream.bytes();
    if (listed <= byteLimit_) entry.quarter = quarter;
    return quarter;
  }

 private:
  struct Entry {
    std::mutex mutex;
    std::shared_ptr<const OddQuarter> quarter;
  };

  Entry& entryFor(Key key) {
    const std::scoped_lock lock(mutex_);
    return entries_[key];
  }

  Term first_;
  std::array<std::optional<Folding>, 2> foldings_;
  std::size_t byteLimit_;
  std::atomic<std::uint64_t> bytesListed_ = 0;
  std::mutex mutex_;
  std::map<Key, Entry> entries_;
};

/// A tile is freed when the last thread moves on.
class Lists::TilesInUse {
 public:
  explicit TilesInUse(std::size_t tileBytes) : tileBytes_(tileBytes) {}

  std::shared_ptr<Tile> tileOf(const Term& term) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(tiles_, [](const std::weak_ptr<Tile>& tile) { return tile.expired(); });
    for (const std::weak_ptr<Tile>& inUse : tiles_) {
      if (auto tile = inUse.lock(); tile && tile->holds(term)) return tile;
    }
    auto tile = std::make_shared<Tile>(term, tileBytes_);
    tiles_.push_back(tile);
    return tile;
  }

 private:
  std::size_t tileBytes_;
  std::mutex mutex_;
  std::vector<std::weak_ptr<Tile>> tiles_;
};

Lists::Lists(const Kernel& kernel, std::size_t tileBytes)
    : kernel_(kernel), tiles_(std::make_shared<TilesInUse>(tileBytes)) {}

Lists::Lists(const gpu::Device& device, std::size_t tileBytes)
    : Lists(availableKernels().front(), tileBytes) {
  device_ = &device;
}

EvenQuarter Lists::listEvenQuarter(const Term& term, Color color, JoinKind kind, LineSet rows,
                                   const Join& join) const {
  Quarter quarter = listQuarter(*term.balance, color, even, rows, join.columns[even]);
  const Folding* folding = join.isFolded ? &*tile_->folding(color) : nullptr;
  const bool tileHasFolding = tile_->folding(dark) || tile_->folding(light);
  EvenQuarter listed;
  if (device_ != nullptr) {
    const auto cellOf = [&](std::size_t group, std::size_t streamed) {
      return streamed * quarter.groups() + group;
    };
    listed.onGpu.emplace(*device_, quarter, kind == JoinKind::sparse, term,
                         locateCells(term, color, folding, cellOf));
  } else if (kind == JoinKind::dense) {
    const Lanes& lanes = listed.lanes.emplace(quarter, kernel_.vectorBytes);
    const auto cellOf = [&](std::size_t group, std::size_t streamed) {
      return streamed * lanes.width + lanes.laneOf[group];
    };
    if (tileHasFolding) listed.cellOf = locateCells(term, color, folding, cellOf);
  } else if (kind == JoinKind::sparse) {
    listed.blocks.emplace(quarter);
    const auto cellOf = [&](std::size_t group, std::size_t streamed) {
      return group * join.columns[odd].size() + streamed;
    };
    if (tileHasFolding) listed.cellOf = locateCells(term, color, folding, cellOf);
  } else {
    listed.blocks.emplace(quarter);
    listed.placements = std::move(quarter.placements);
  }
  return listed;
}

Join Lists::join(const Term& term, Color color, JoinKind kind, int window) {
  if (!tile_ || !tile_->holds(term) || evenRows_ != term.evenRows) {
    tile_ = tiles_->tileOf(term);
    evenRows_ = term.evenRows;
    evenQuarters_.clear();
  }
  const ShiftedRows evenRows(term, color, even, window);
  const ShiftedRows oddRows(term, color, odd, window);
  const Squares& squares = term.balance->squares;
  const bool hasWholeRows = (evenRows.pattern & ~squares.wholeRows(color, even)) == 0 &&
                            (oddRows.pattern & ~squares.wholeRows(color, odd)) == 0;
  Join join{.drop = oddRows.shift - evenRows.shift,
            .isFolded = kind != JoinKind::spelled && tile_->folding(color) && hasWholeRows};
  for (const Parity rows : {even, odd}) {
    join.columns[rows] = upToRank(tile_->band(color, rows, join.isFolded), term.evenRows->rank);
  }

  auto& evenQuarter = evenQuarters_[{color, evenRows.pattern, kind, join.isFolded}];
  if (!evenQuarter) {
    evenQuarter = std::make_shared<const EvenQuarter>(
        listEvenQuarter(term, color, kind, evenRows.pattern, join));
  }
  join.evenQuarter = evenQuarter;
  join.oddQuarter = tile_->oddQuarter(color, oddRows.pattern, kind, join.isFolded, device_);
  return join;
}

}  // namespace backtrack::detail::split
