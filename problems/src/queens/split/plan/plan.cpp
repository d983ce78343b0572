#include "plan.hpp"

#include <algorithm>
#include <utility>

namespace backtrack::detail::split {
namespace {

/// Shards are dealt in turn. With four stripes below each set of even rows, one of 16 shards meets
/// a quarter of the even rows and a quarter of the odd ones, and lists only their placements.
constexpr std::size_t stripesPerTile = 4;

/// The size of the fewest equal parts of `total` that stay within `limit`.
std::size_t partSize(std::size_t total, std::uint64_t limit) {
  const auto most = static_cast<std::size_t>(std::clamp<std::uint64_t>(limit, 1, total));
  return divideUp(total, divideUp(total, most));
}

void cutIntoBandsAndTiles(Balance& shares, Grain grain) {
  const Color major = shares.majorColor();
  for (const Parity rows : {even, odd}) {
    const Parity columns = columnParity(major, rows);
    const std::uint64_t band = !shares.isSparse() ? grain.denseBand
                               : rows == even     ? grain.blockBand
                                                  : grain.sparseBand;
    const std::size_t size =
        partSize(shares.columnSets[columns].size(), band / shares.typicalGroup[major][rows]);
    shares.bandSize[columns] = shares.isSparse() ? size : divideUp(size, grain.lanes) * grain.lanes;
  }
  const std::uint64_t perSetOfRows = shares.typicalGroup[dark][odd] * shares.bandSize[odd] +
                                     shares.typicalGroup[light][odd] * shares.bandSize[even];
  const Sets sets = shares.rowSets[odd];
  const std::size_t tileSize = partSize(sets.size(), grain.tile / perSetOfRows);
  for (std::size_t end = 0; end < sets.size(); shares.tileStart.push_back(end)) {
    end = std::min(end + tileSize, sets.size());
    // A necklace meets the rotations of its odd rows, so a class stays in one tile.
    if (shares.symmetry == Symmetry::slides) end = upToRank(sets, sets[end - 1].rank).size();
  }
}

/// Sets that differ only by a shift share their placements, so they become neighbors. Otherwise
/// the order is scrambled, which gives the stripes like costs.
void mixForStripes(std::vector<RankedSet>& sets) {
  std::ranges::sort(sets, {}, [](const RankedSet& set) {
    return std::pair(patternOf(set.lines) * 0x9e3779b9U, set.lines);
  });
}

Sets band(const Balance& shares, Parity parity, int index) {
  const Sets rest = Sets(shares.columnSets[parity]).subspan(shares.bandSize[parity] * index);
  return rest.first(std::min(shares.bandSize[parity], rest.size()));
}

Sets between(Sets sets, std::size_t first, std::size_t end) {
  return sets.subspan(first, end - first);
}

std::size_t stripes(Sets tile) { return std::min(stripesPerTile, tile.size()); }

/// The leaders that no band and no tile of the term outranks entirely.
Sets possibleEvenRows(const Term& term) {
  const int lowest = std::max(
      {term.bands[even].front().rank, term.bands[odd].front().rank, term.tile.front().rank});
  const Sets leaders = term.balance->rowSets[even];
  return leaders.subspan(upToRank(leaders, lowest - 1).size());
}

}  // namespace

Plan::Plan(const QueensBoard& board, int revision, Grain grain) : n_(board.size()) {
  Symmetry symmetry = board.isEmpty() ? Symmetry::turns : Symmetry::none;
  if (board.isEmpty() && revision > 1 && n_ % 2 == 0 && n_ > 0) symmetry = Symmetry::slides;
  if (board.isEmpty() && revision > 2 && n_ % 2 == 1) symmetry = Symmetry::shifts;
  if (revision == 1) {
    grain.blockBand = grain.sparseBand;
    grain.lanes = 1;
  }
  const bool hasStripes = revision > 1 && symmetry != Symmetry::slides;

  levels_ = {Level::balance, Level::evenBand, Level::oddBand, Level::tile, Level::evenRows};
  if (hasStripes) levels_.push_back(Level::stripe);
  levels_.push_back(Level::oddRows);
  if (symmetry == Symmetry::slides || symmetry == Symmetry::shifts) levels_.push_back(Level::run);

  // The dark queens have the parity of n. For even n, a reflection exchanges the colors.
  const int fewestDark = n_ % 2 == 0 && board.isEmpty() ? 2 * divideUp(n_, 4) : n_ % 2;
  const Squares squares(board);
  for (int darkQueens = fewestDark; darkQueens <= n_; darkQueens += 2) {
    if (!fitOnOneColor(darkQueens, n_) || !fitOnOneColor(n_ - darkQueens, n_)) continue;
    Balance shares(squares, darkQueens, symmetry);
    if (!shares.isPossible()) continue;
    if (hasStripes) mixForStripes(shares.rowSets[odd]);
    cutIntoBandsAndTiles(shares, grain);
    balances_.push_back(std::move(shares));
  }
  if (revision > 1) {
    // Most solutions are where the shares are even, so a count with a limit reaches it soon.
    std::ranges::sort(balances_, {}, [](const Balance& shares) {
      return std::pair(shares.queens(shares.majorColor()), shares.darkQueens);
    });
  }
}

Term Plan::term(Path path) const {
  Term term;
  for (std::size_t depth = 0; depth < path.size(); ++depth) {
    const int move = path[depth];
    const Balance& shares = balances_[path.front()];
    switch (levels_[depth]) {
      case Level::balance:
        term.balance = &shares;
        break;
      case Level::evenBand:
        term.bands[even] = band(shares, even, move);
        break;
      case Level::oddBand:
        term.bands[odd] = band(shares, odd, move);
        break;
      case Level::tile:
        term.tile = term.stripe =
            between(shares.rowSets[odd], shares.tileStart[move], shares.tileStart[move + 1]);
        break;
      case Level::evenRows:
        term.evenRows = &possibleEvenRows(term)[move];
        break;
      case Level::stripe:
        term.stripe = between(term.tile, term.tile.size() * move / stripes(term.tile),
                              term.tile.size() * (move + 1) / stripes(term.tile));
        break;
      case Level::oddRows:
        term.oddRows = &term.stripe[move];
        break;
      case Level::run:
        term.windows =
            shares.symmetry == Symmetry::slides ? term.necklace().run(move) : term.shifts();
        break;
    }
  }
  return term;
}

int Plan::children(Path path) const {
  if (path.size() == levels_.size()) return 0;
  const Term node = term(path);
  const auto bands = [&node](Parity parity) {
    return divideUp(node.balance->columnSets[parity].size(), node.balance->bandSize[parity]);
  };
  const auto count = [&]() -> std::size_t {
    switch (levels_[path.size()]) {
      case Level::balance:
        return balances_.size();
      case Level::evenBand:
        return bands(even);
      case Level::oddBand:
        return bands(odd);
      case Level::tile:
        return node.balance->tileStart.size() - 1;
      case Level::evenRows:
        return possibleEvenRows(node).size();
      case Level::stripe:
        return stripes(node.tile);
      case Level::oddRows:
        return upToRank(node.stripe, node.evenRows->rank).size();
      default:
        if (node.rowWeight() == 0) return 0;
        return node.balance->symmetry == Symmetry::slides ? node.necklace().runs() : 1;
    }
  };
  return static_cast<int>(count());
}

}  // namespace backtrack::detail::split
