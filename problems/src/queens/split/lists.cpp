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
                                       const std::optional<Lanes>& lanes,
                                       std::size_t streamGroups) {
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
      *next++ = static_cast<std::uint32_t>(lanes ? streamed * lanes->width + lanes->laneOf[group]
                                                 : group * streamGroups + streamed);
    }
  }
  return cellOf;
}

}  // namespace

EvenQuarter::EvenQuarter(Quarter quarter, JoinKind kind, const Kernel& kernel) {
  if (kind == JoinKind::dense) {
    lanes.emplace(quarter, kernel.vectorBytes);
  } else {
    blocks.emplace(quarter);
  }
  if (kind == JoinKind::spelled) placements = std::move(quarter.placements);
}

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

  std::shared_ptr<const Stream> stream(Color color, LineSet rows, JoinKind kind, bool isFolded) {
    Entry& entry = entryFor({color, rows, kind, isFolded});
    const std::scoped_lock lock(entry.mutex);
    if (entry.stream) return entry.stream;
    auto stream = std::make_shared<const Stream>(
        listQuarter(*first_.balance, color, odd, rows, band(color, odd, isFolded)),
        kind != JoinKind::dense);
    const std::size_t listed = bytesListed_ += stream->bytes();
    if (listed <= byteLimit_) entry.stream = stream;
    return stream;
  }

 private:
  struct Entry {
    std::mutex mutex;
    std::shared_ptr<const Stream> stream;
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
    EvenQuarter listed(
        listQuarter(*term.balance, color, even, evenRows.pattern, join.columns[even]), kind,
        kernel_);
    if (kind != JoinKind::spelled && (tile_->folding(dark) || tile_->folding(light))) {
      const Folding* folding = join.isFolded ? &*tile_->folding(color) : nullptr;
      listed.cellOf = locateCells(term, color, folding, listed.lanes, join.columns[odd].size());
    }
    evenQuarter = std::make_shared<const EvenQuarter>(std::move(listed));
  }
  join.evenQuarter = evenQuarter;
  join.stream = tile_->stream(color, oddRows.pattern, kind, join.isFolded);
  return join;
}

}  // namespace backtrack::detail::split
