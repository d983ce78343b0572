#include "term.hpp"

#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

namespace backtrack::detail::split {
namespace {

/// The sum of some lines' numbers, and of their squares.
struct Moments {
  Moments(std::uint64_t lines, Parity parity) {
    for (const int index : SetBits(lines)) {
      sum += 2 * index + parity;
      squares += (2 * index + parity) * (2 * index + parity);
    }
  }

  int sum = 0;
  int squares = 0;
};

/// The squared distances of `count` lines from their mean, summed and multiplied by `count`.
int scatter(Moments some, Moments others, int count) {
  const int sum = some.sum + others.sum;
  return count * (some.squares + others.squares) - sum * sum;
}

/// Of all the colorings that shifts and the reflection make of each other, the least stands for the
/// rest. Its windows are the shifts, so it weighs 2 unless they include its reflection.
unsigned weightAmongShifts(const Term& term) {
  const int n = term.balance->n;
  const std::pair<std::uint64_t, std::uint64_t> own(term.evenRows->lines, term.oddRows->lines);
  const auto [first, last] = term.shifts();
  unsigned weight = 2;
  for (int window = first; window <= last; ++window) {
    const std::pair shifted(term.rows(dark, even, window), term.rows(dark, odd, window));
    const std::pair reflected(reversed(shifted.first, lineCount(n, even)),
                              reversed(shifted.second, lineCount(n, odd)));
    if (std::min(shifted, reflected) < own) return 0;
    if (reflected == own) weight = 1;
  }
  return weight;
}

}  // namespace

Sets upToRank(Sets sets, int rank) {
  return {sets.begin(), std::ranges::upper_bound(sets, rank, {}, &RankedSet::rank)};
}

Sets Term::columns(Parity parity) const { return upToRank(bands[parity], evenRows->rank); }

std::uint64_t Term::rows(Color color, Parity parity, int window) const {
  const int count = lineCount(balance->n, parity);
  if (balance->symmetry == Symmetry::shifts) {
    const LineSet major =
        balance->linesOf(balance->majorColor(), parity == even ? *evenRows : *oddRows, parity);
    const auto moved = static_cast<LineSet>(window < 0 ? major >> -window : major << window);
    return color == balance->majorColor() ? moved : complement(moved, count);
  }
  const std::uint64_t once = balance->linesOf(color, parity == even ? *evenRows : *oddRows, parity);
  const std::uint64_t repeated = once | (once << count) | (once << (2 * count));
  const int first = (window + 1 - parity) / 2;
  return repeated & (((std::uint64_t{1} << count) - 1) << first);
}

Windows Term::shifts() const {
  const int count = lineCount(balance->n, even);
  const std::uint64_t evenLines = rows(balance->majorColor(), even);
  const std::uint64_t oddLines = rows(balance->majorColor(), odd);
  // Even row 2i lies between the odd rows of bits i - 1 and i.
  const std::uint64_t reach = evenLines | oddLines | (oddLines << 1);
  return {.first = -std::countr_zero(reach),
          .last = count - static_cast<int>(std::bit_width(reach))};
}

unsigned Term::rowWeight() const {
  if (balance->symmetry == Symmetry::shifts) return weightAmongShifts(*this);
  if (balance->symmetry == Symmetry::slides) return necklace().weight();
  const bool standsForHalfTurn = balance->n % 2 == 0 && oddRows->rank < evenRows->rank;
  return evenRows->classSize * (standsForHalfTurn ? 2 : 1);
}

unsigned Term::columnWeight(const RankedSet& set) const {
  constexpr unsigned neverTheLesser = 4;
  if (set.rank == RankedSet::unranked) return neverTheLesser;
  const bool standsForTranspose = set.rank < evenRows->rank;
  return set.classSize * (standsForTranspose ? 2 : 1);
}

bool Term::isCramped() const {
  const Color color = balance->majorColor();
  const int queens = balance->queens(color);
  const Moments ofEvenRows(rows(color, even, windows.first), even);
  const Moments ofOddRows(rows(color, odd, windows.first), odd);
  const int leastOfDiagonals = queens * queens * (queens * queens - 1) / 3;
  const int needed = leastOfDiagonals - scatter(ofEvenRows, ofOddRows, queens);
  if (needed <= queens * queens * (queens * queens - 1) / 12) return false;  // adjacent columns do
  std::vector<Moments> oddColumns;
  for (const RankedSet& set : columns(odd)) {
    oddColumns.emplace_back(balance->linesOf(color, set, odd), odd);
  }
  for (const RankedSet& evenSet : columns(even)) {
    const Moments ofEvenColumns(balance->linesOf(color, evenSet, even), even);
    for (const Moments ofOddColumns : oddColumns) {
      if (scatter(ofEvenColumns, ofOddColumns, queens) >= needed) return false;
    }
  }
  return true;
}

}  // namespace backtrack::detail::split
