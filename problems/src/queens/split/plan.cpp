#include "plan.hpp"

#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace backtrack::detail::split {
namespace {

/// How far some even lines lie from the center.
int spread(LineSet lines, int n) {
  int sum = 0;
  for (const int index : SetBits(lines)) sum += (4 * index - n + 1) * (4 * index - n + 1);
  return sum;
}

/// The set that a reflection of the board makes equivalent to this set of even lines.
LineSet twin(LineSet lines, int n) {
  const int count = lineCount(n, even);
  return n % 2 == 0 ? complement(lines, count) : reversed(lines, count);
}

std::vector<LineSet> subsetsOfSize(int size, int count) {
  std::vector<LineSet> subsets;
  for (unsigned lines = 0; lines < (1U << count); ++lines) {
    if (std::popcount(lines) == size) subsets.push_back(static_cast<LineSet>(lines));
  }
  return subsets;
}

/// Any ranking gives the right total. This one puts the major color's outermost lines last: they
/// have the most placements, and the highest rank goes to the side that is tested in bulk.
std::vector<RankedSet> rankClasses(const Balance& shares) {
  const int n = shares.n;
  const int size = shares.rows(dark, even);
  std::vector<std::pair<int, LineSet>> bySpread;
  for (const LineSet lines : subsetsOfSize(size, lineCount(n, even))) {
    if (std::popcount(twin(lines, n)) == size && twin(lines, n) < lines) continue;
    bySpread.emplace_back(shares.majorColor() == dark ? spread(lines, n) : -spread(lines, n),
                          lines);
  }
  std::ranges::sort(bySpread);

  std::vector<RankedSet> leaders;
  leaders.reserve(bySpread.size());
  for (const auto& [key, lines] : bySpread) {
    leaders.push_back({.lines = lines,
                       .rank = static_cast<int>(leaders.size()),
                       .classSize = twin(lines, n) == lines ? 1U : 2U});
  }
  return leaders;
}

Balance makeBalance(int n, int darkQueens) {
  Balance shares{.n = n, .darkQueens = darkQueens};
  shares.leaders = rankClasses(shares);
  if (n % 2 == 1) {
    // The columns can be reflected without the rows, so leaders stand for their twins there too.
    shares.sets[even] = shares.leaders;
    for (const LineSet lines : subsetsOfSize(shares.rows(dark, odd), lineCount(n, odd))) {
      shares.sets[odd].push_back({.lines = lines});
    }
    return shares;
  }
  // A half turn exchanges the even lines with the odd ones, so both share the ranks.
  const auto add = [&shares, n](LineSet lines, int rank) {
    shares.sets[even].push_back({.lines = lines, .rank = rank});
    shares.sets[odd].push_back({.lines = reversed(lines, n / 2), .rank = rank});
  };
  for (const RankedSet& leader : shares.leaders) {
    add(leader.lines, leader.rank);
    if (2 * darkQueens == n && leader.classSize == 2) add(twin(leader.lines, n), leader.rank);
  }
  return shares;
}

Sets upToRank(Sets sets, int rank) {
  return {sets.begin(), std::ranges::upper_bound(sets, rank, {}, &RankedSet::rank)};
}

/// The size of the fewest equal parts of `total` that stay within `limit`.
std::size_t partSize(std::size_t total, std::uint64_t limit) {
  const auto most = static_cast<std::size_t>(std::clamp<std::uint64_t>(limit, 1, total));
  return divideUp(total, divideUp(total, most));
}

std::uint64_t estimateGroup(const Balance& shares, Color color, Parity rowParity) {
  // Two queens in different rows and columns of an m x m board attack each other with probability
  // (4m - 2) / (3m(m - 1)).
  const std::uint64_t m = std::max(lineCount(shares.n, columnParity(color, rowParity)), 3);
  const std::uint64_t cases = 3 * m * (m - 1);
  constexpr std::uint64_t one = 1024;
  std::uint64_t size = one;
  for (int queen = 1; queen <= shares.rows(color, rowParity); ++queen) {
    size *= queen;
    for (int other = 1; other < queen; ++other) size = size * (cases - (4 * m - 2)) / cases;
  }
  return size / one + 1;
}

void choosePartSizes(Balance& shares, Grain grain) {
  for (const Color color : {dark, light}) {
    shares.typicalGroup[color] = {estimateGroup(shares, color, even),
                                  estimateGroup(shares, color, odd)};
  }
  const Color major = shares.majorColor();
  const std::uint64_t band = shares.isSparse() ? grain.sparseBand : grain.denseBand;
  for (const Parity rows : {even, odd}) {
    const Parity columns = columnParity(major, rows);
    shares.bandSize[columns] =
        partSize(shares.sets[columns].size(), band / shares.typicalGroup[major][rows]);
  }
  const std::uint64_t perSetOfRows = shares.typicalGroup[dark][odd] * shares.bandSize[odd] +
                                     shares.typicalGroup[light][odd] * shares.bandSize[even];
  shares.tileSize = partSize(shares.sets[odd].size(), grain.tile / perSetOfRows);
}

Sets part(Sets sets, std::size_t size, int index) {
  const Sets rest = sets.subspan(size * index);
  return rest.first(std::min(size, rest.size()));
}

/// The leaders that no band and no tile of the term outranks entirely.
Sets possibleEvenRows(const Term& term) {
  const int lowest = std::max(
      {term.bands[even].front().rank, term.bands[odd].front().rank, term.tile.front().rank});
  return Sets(term.balance->leaders).subspan(lowest);
}

}  // namespace

Sets Term::columns(Parity parity) const { return upToRank(bands[parity], evenRows->rank); }

unsigned Term::rowWeight() const {
  const bool standsForHalfTurn = balance->n % 2 == 0 && oddRows->rank < evenRows->rank;
  return evenRows->classSize * (standsForHalfTurn ? 2 : 1);
}

unsigned Term::columnWeight(const RankedSet& set) const {
  constexpr unsigned neverTheLesser = 4;
  if (set.rank == RankedSet::unranked) return neverTheLesser;
  const bool standsForTranspose = set.rank < evenRows->rank;
  return set.classSize * (standsForTranspose ? 2 : 1);
}

Plan::Plan(int n, Grain grain) : n_(n) {
  // The dark queens have the parity of n. For even n, a reflection exchanges the colors.
  const int fewestDark = n % 2 == 1 ? 1 : 2 * divideUp(n, 4);
  for (int darkQueens = fewestDark; darkQueens <= n; darkQueens += 2) {
    if (fitOnOneColor(darkQueens, n) && fitOnOneColor(n - darkQueens, n)) {
      balances_.push_back(makeBalance(n, darkQueens));
      choosePartSizes(balances_.back(), grain);
    }
  }
}

Term Plan::term(Path path) const {
  Term term;
  if (path.empty()) return term;
  const Balance& shares = balances_[path[balance]];
  term.balance = &shares;
  if (path.size() > evenBand) {
    term.bands[even] = part(shares.sets[even], shares.bandSize[even], path[evenBand]);
  }
  if (path.size() > oddBand) {
    term.bands[odd] = part(shares.sets[odd], shares.bandSize[odd], path[oddBand]);
  }
  if (path.size() > tile) term.tile = part(shares.sets[odd], shares.tileSize, path[tile]);
  if (path.size() > evenRows) term.evenRows = &possibleEvenRows(term)[path[evenRows]];
  if (path.size() > oddRows) term.oddRows = &term.tile[path[oddRows]];
  return term;
}

int Plan::children(Path path) const {
  const Term node = term(path);
  const auto parts = [&node](Parity parity, std::size_t size) {
    return static_cast<int>(divideUp(node.balance->sets[parity].size(), size));
  };
  switch (path.size()) {
    case balance:
      return static_cast<int>(balances_.size());
    case evenBand:
      return parts(even, node.balance->bandSize[even]);
    case oddBand:
      return parts(odd, node.balance->bandSize[odd]);
    case tile:
      return parts(odd, node.balance->tileSize);
    case evenRows:
      return static_cast<int>(possibleEvenRows(node).size());
    default:
      return static_cast<int>(upToRank(node.tile, node.evenRows->rank).size());
  }
}

}  // namespace backtrack::detail::split
