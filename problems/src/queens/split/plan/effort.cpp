// A model of the kernel's loops, with constants fitted by least squares to the timed terms of
// 18 to 21 queens, on AVX2 and AVX-512.
#include "effort.hpp"

#include <backtrack/set_bits.hpp>

#include <cmath>

namespace backtrack::detail::split {
namespace {

// The default strategy depends on this model, so it must give the same bits on every machine. The
// basic operations and the square root do, and the C library's other functions need not.

double roughExp(double exponent) {
  double result = 1 + exponent / 1024;
  for (int step = 0; step < 10; ++step) result *= result;
  return result;
}

double roughLog(double value) {
  for (int step = 0; step < 10; ++step) value = std::sqrt(value);
  return (value - 1) * 1024;
}

/// Zero if the major color's lines in this set lie as far from the center as lines do on average,
/// and greater if they lie further out, where queens meet less often.
double outwardness(const Balance& shares, const RankedSet& set, Parity parity) {
  const double n = shares.n;
  double sum = 0;
  for (const int index : SetBits(shares.linesOf(shares.majorColor(), set, parity))) {
    const double offset = 2 * (2 * index + parity) - (n - 1);
    sum += 3 * offset * offset / (n * n) - 1;
  }
  return sum;
}

double outwardness(const Term& term) {
  const Balance& shares = *term.balance;
  double sum = outwardness(shares, *term.evenRows, even) + outwardness(shares, *term.oddRows, odd);
  for (const Parity parity : {even, odd}) {
    // Ranked sets are in order of outwardness, so the middle one speaks for the rest.
    const Sets columns = term.columns(parity);
    const RankedSet& middle = columns[columns.size() / 2];
    if (middle.rank != RankedSet::unranked) sum += outwardness(shares, middle, parity);
  }
  return sum;
}

struct QuarterSize {
  QuarterSize(const Term& term, Color color, Parity rows)
      : groups(static_cast<double>(term.columns(columnParity(color, rows)).size())),
        perGroup(static_cast<double>(term.balance->typicalGroup[color][rows])) {}

  double placements() const { return groups * perGroup; }

  double groups;
  double perGroup;
};

double denseJoinTime(const Term& term, Color color) {
  const QuarterSize lanes(term, color, even);
  const QuarterSize stream(term, color, odd);
  const double layers = std::ceil(lanes.groups / 32) * (lanes.perGroup / 8 + 0.7);
  return 1.0 * stream.placements() * layers + 0.8 * stream.groups * lanes.groups;
}

double sparseJoinTime(const Term& term, Color color) {
  const double inBlocks = QuarterSize(term, color, even).placements();
  const double inStream = QuarterSize(term, color, odd).placements();
  const double queens = term.balance->queens(color);
  const double share = queens / term.balance->n;
  const double outward = outwardness(term);

  const double blocks = 1 + inBlocks / 400;
  const double selected = inStream * roughExp(-1.33 * share * roughLog(blocks));
  const double testing = blocks * (900 + 0.15 * inStream + 5.4 * selected);
  const double weighing = 11 * inBlocks * inStream * roughExp(-2.28 * queens * share * share);
  return testing * roughExp(0.11 * outward) + weighing * roughExp(0.5 * outward);
}

}  // namespace

double predictedNanoseconds(const Term& term) {
  const Balance& shares = *term.balance;
  const Color color = shares.majorColor();
  if (term.isCramped()) return 200;
  // With slides, the first window is the last of the run before.
  const int newWindows =
      term.windows.last - term.windows.first + (shares.symmetry == Symmetry::slides ? 0 : 1);
  return newWindows * denseJoinTime(term, shares.minorColor()) +
         (shares.isSparse() ? sparseJoinTime(term, color) : denseJoinTime(term, color));
}

}  // namespace backtrack::detail::split
