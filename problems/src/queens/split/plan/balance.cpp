#include "balance.hpp"

#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <bit>
#include <utility>

#include "necklace.hpp"

namespace backtrack::detail::split {
namespace {

/// Every set of as many lines of this parity as the balance makes dark.
std::vector<RankedSet> allSets(const Balance& shares, Parity parity, int rank = 0) {
  std::vector<RankedSet> sets;
  const int size = shares.rows(dark, parity);
  for (unsigned lines = 0; lines < (1U << lineCount(shares.n, parity)); ++lines) {
    if (std::popcount(lines) == size) sets.push_back({static_cast<LineSet>(lines), rank});
  }
  return sets;
}

// ---- Without symmetry ----

/// The sets that give each line a color in which it has a square. All have one rank, so no set
/// stands for another.
void listPermittedSets(Balance& shares) {
  for (const Parity parity : {even, odd}) {
    const auto permitted = [&](LineSet mayBeDark, LineSet mayBeLight) {
      std::vector<RankedSet> sets = allSets(shares, parity);
      std::erase_if(sets, [&](const RankedSet& set) {
        return (set.lines & ~mayBeDark) != 0 ||
               (shares.linesOf(light, set, parity) & ~mayBeLight) != 0;
      });
      return sets;
    };
    const Squares& squares = shares.squares;
    shares.rowSets[parity] = permitted(squares.rows(dark, parity), squares.rows(light, parity));
    shares.columnSets[parity] =
        permitted(squares.columns(dark, parity), squares.columns(light, parity));
  }
}

// ---- With turns and reflections ----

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

/// Any ranking gives the right total. This one puts the major color's outermost lines last: they
/// have the most placements, and the highest rank goes to the side that is tested in bulk.
std::vector<RankedSet> rankTwins(const Balance& shares) {
  const int n = shares.n;
  std::vector<std::pair<int, LineSet>> bySpread;
  for (const RankedSet& set : allSets(shares, even)) {
    const LineSet lines = set.lines;
    if (std::popcount(twin(lines, n)) == std::popcount(lines) && twin(lines, n) < lines) continue;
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

void listSetsUpToTurns(Balance& shares) {
  const int n = shares.n;
  auto& [evenColumns, oddColumns] = shares.columnSets;
  shares.rowSets[even] = rankTwins(shares);
  if (n % 2 == 1) {
    // The columns can be reflected without the rows, so leaders stand for their twins there too.
    evenColumns = shares.rowSets[even];
    oddColumns = allSets(shares, odd, RankedSet::unranked);
  } else {
    // A half turn exchanges the even lines with the odd ones, so both share the ranks.
    const auto add = [&shares, n](LineSet lines, int rank) {
      shares.columnSets[even].push_back({.lines = lines, .rank = rank});
      shares.columnSets[odd].push_back({.lines = reversed(lines, n / 2), .rank = rank});
    };
    for (const RankedSet& leader : shares.rowSets[even]) {
      add(leader.lines, leader.rank);
      if (2 * shares.darkQueens == n && leader.classSize == 2) {
        add(twin(leader.lines, n), leader.rank);
      }
    }
  }
  shares.rowSets[odd] = oddColumns;
}

// ---- With shifts ----

/// How far some lines lie from their own mean, which neither a shift nor a reflection changes.
int scatter(LineSet lines) {
  int sum = 0;
  int squares = 0;
  for (const int index : SetBits(lines)) {
    sum += index;
    squares += index * index;
  }
  return std::popcount(lines) * squares - sum * sum;
}

/// Twins share a rank with all those whose major lines are theirs, shifted. The order is by
/// scatter, for the same reason as in `rankTwins`.
void mergeRanksOfShifts(Balance& shares) {
  const auto classOf = [&shares](const RankedSet& set) {
    const LineSet lines = shares.linesOf(shares.majorColor(), set, even);
    return std::pair(scatter(lines), std::min(patternOf(lines), patternOf(twin(lines, shares.n))));
  };
  std::vector<RankedSet>& leaders = shares.rowSets[even];
  std::ranges::sort(leaders, {},
                    [&](const RankedSet& set) { return std::pair(classOf(set), set.lines); });
  int rank = 0;
  for (std::size_t at = 0; at < leaders.size(); ++at) {
    if (at > 0 && classOf(leaders[at]) != classOf(leaders[at - 1])) ++rank;
    leaders[at].rank = rank;
  }
  shares.columnSets[even] = leaders;
}

// ---- With slides ----

/// A class is a set's images, so that sliding changes no rank. Where rows and columns tie in rank,
/// transposition saves nothing. Most ties are at the highest ranks, so the small classes go there.
void listSetsUpToSlides(Balance& shares) {
  std::vector<std::vector<std::uint32_t>> classes;
  for (const RankedSet& set : allSets(shares, even)) {
    std::vector<std::uint32_t> images = imagesOf(set.lines, shares.n / 2);
    if (std::ranges::min(images) < set.lines) continue;
    std::ranges::sort(images);
    images.erase(std::unique(images.begin(), images.end()), images.end());
    classes.push_back(std::move(images));
  }
  std::ranges::sort(classes, {}, [](const auto& images) {
    return std::pair(-std::ssize(images), images.front());
  });

  for (int rank = 0; rank < std::ssize(classes); ++rank) {
    shares.rowSets[even].push_back({static_cast<LineSet>(classes[rank].front()), rank});
    for (const std::uint32_t lines : classes[rank]) {
      shares.rowSets[odd].push_back({static_cast<LineSet>(lines), rank});
    }
  }
  shares.columnSets = {shares.rowSets[odd], shares.rowSets[odd]};
}

// ---- The size of a group ----

constexpr std::uint64_t one = 1024;  // in fixed point, which is the same on every machine

/// The ways to put queens on so many rows and as many columns, in a quarter without gaps.
std::uint64_t placementsOf(int queens, int columns) {
  // Two queens in different rows and columns of an m x m board attack each other with probability
  // (4m - 2) / (3m(m - 1)).
  const std::uint64_t m = std::max(columns, 3);
  const std::uint64_t cases = 3 * m * (m - 1);
  std::uint64_t size = one;
  for (int queen = 1; queen <= queens; ++queen) {
    size *= queen;
    for (int other = 1; other < queen; ++other) size = size * (cases - (4 * m - 2)) / cases;
  }
  return size;
}

/// A row with one square has no choice. Each other row keeps the share of the placements that its
/// squares are of the columns left.
std::uint64_t estimateGroup(const Balance& shares, Color color, Parity rowParity) {
  const Parity parity = columnParity(color, rowParity);
  const int columns = lineCount(shares.n, parity);
  if (shares.symmetry != Symmetry::none) {
    return placementsOf(shares.rows(color, rowParity), columns) / one + 1;
  }
  const std::size_t open = std::popcount(shares.squares.columns(color, parity));
  std::uint64_t sum = 0;
  for (const RankedSet& set : shares.rowSets[rowParity]) {
    std::vector<std::size_t> choices;
    for (const int row : SetBits(shares.linesOf(color, set, rowParity))) {
      choices.push_back(std::popcount(shares.squares.inRow(color, rowParity, row)));
    }
    const std::size_t left = open - std::min(open, std::erase(choices, 1));
    std::uint64_t size = placementsOf(static_cast<int>(choices.size()), columns);
    for (const std::size_t squares : choices) size = size * squares / std::max(squares, left);
    sum += size;
  }
  return sum / shares.rowSets[rowParity].size() / one + 1;
}

}  // namespace

Balance::Balance(const Squares& board, int darkShare, Symmetry used)
    : squares(board), n(board.size()), darkQueens(darkShare), symmetry(used) {
  if (symmetry == Symmetry::none) listPermittedSets(*this);
  if (symmetry == Symmetry::turns || symmetry == Symmetry::shifts) listSetsUpToTurns(*this);
  if (symmetry == Symmetry::shifts) mergeRanksOfShifts(*this);
  if (symmetry == Symmetry::slides) listSetsUpToSlides(*this);
  if (!isPossible()) return;
  for (const Color color : {dark, light}) {
    typicalGroup[color] = {estimateGroup(*this, color, even), estimateGroup(*this, color, odd)};
  }
}

bool Balance::isPossible() const {
  return std::ranges::none_of(rowSets, std::ranges::empty) &&
         std::ranges::none_of(columnSets, std::ranges::empty);
}

}  // namespace backtrack::detail::split
