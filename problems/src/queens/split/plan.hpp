// The tree of `SplitQueens`: which colorings of the rows and columns are counted, with what
// weight, and how they are cut into terms of bounded cost. It uses integers only, so it is the
// same on every machine. Any change to it must raise `SplitQueens::revision`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lines.hpp"

namespace backtrack::detail::split {

/// Whether this many queens of one color can have diagonals of their own. Their rows and columns
/// fix the sum of their diagonals' squared distances from the center. Distinct diagonals need at
/// least the left side below, and the outermost lines supply at most the right side.
constexpr bool fitOnOneColor(int queens, int n) {
  const auto spread = [](int lines) { return lines * (lines * lines - 1); };
  return 2 * spread(queens) <= spread(n) - spread(n - queens);
}

/// Whether, with this many queens on a color, so few placements of its two quarters fit together
/// that finding those pairs one by one beats counting them in bulk. The threshold is measured.
constexpr bool isCrowded(int queens, int n) {
  return 2 * queens > n + 1 && 3 * queens * queens > 20 * n;
}

/// The lines of one parity that hold dark queens, and their class under reflection.
struct RankedSet {
  static constexpr int unranked = -1;

  LineSet lines = 0;
  int rank = unranked;
  unsigned classSize = 1;
};

using Sets = std::span<const RankedSet>;

/// One way to share the queens between the colors. The *major* color has at least half of them.
struct Balance {
  Color majorColor() const { return 2 * darkQueens >= n ? dark : light; }
  Color minorColor() const { return majorColor() == dark ? light : dark; }
  int queens(Color color) const { return color == dark ? darkQueens : n - darkQueens; }
  /// How many rows of this parity hold a queen of this color.
  int rows(Color color, Parity parity) const {
    const int darkRows = (darkQueens + 1 - parity) / 2;
    return color == dark ? darkRows : lineCount(n, parity) - darkRows;
  }
  /// The lines that a set gives to this color.
  LineSet linesOf(Color color, const RankedSet& set, Parity parity) const {
    return color == dark ? set.lines : complement(set.lines, lineCount(n, parity));
  }
  /// Whether the major color takes the sparse join.
  bool isSparse() const { return isCrowded(queens(majorColor()), n); }

  int n = 0;
  int darkQueens = 0;
  std::vector<RankedSet> leaders{};              ///< one set of even lines from each class
  std::array<std::vector<RankedSet>, 2> sets{};  ///< by parity, in order of rank
  std::array<std::size_t, 2> bandSize{};         ///< in sets of columns, by parity
  std::size_t tileSize = 0;                      ///< in sets of odd rows
  /// By color and row parity: about how many placements use one set of rows and one of columns.
  std::array<std::array<std::uint64_t, 2>, 2> typicalGroup{};
};

/// A part of the sum: one coloring of the rows, with a band of colorings of the columns of each
/// parity. At an inner node of the tree, only the members that its moves chose are set.
struct Term {
  /// The part of a band that symmetry leaves: nothing that outranks the even rows.
  Sets columns(Parity parity) const;

  /// A solution counts `rowWeight()` times the lesser `columnWeight` of its two column sets.
  unsigned rowWeight() const;
  unsigned columnWeight(const RankedSet& set) const;

  const Balance* balance = nullptr;
  std::array<Sets, 2> bands{};
  Sets tile{};  ///< the sets of odd rows whose placements are cached together
  const RankedSet* evenRows = nullptr;
  const RankedSet* oddRows = nullptr;
};

/// Typical numbers of placements. Those of a band bound a term's time, and those of a tile bound
/// the memory.
struct Grain {
  std::uint64_t denseBand = 24'000;
  std::uint64_t sparseBand = 56'000;
  std::uint64_t tile = 3'500'000;
};

class Plan {
 public:
  /// What the move from each depth chooses.
  enum Level : std::uint8_t { balance, evenBand, oddBand, tile, evenRows, oddRows, levels };
  using Path = std::span<const int>;

  explicit Plan(int n, Grain grain = {});

  int size() const { return n_; }

  /// The number of children of a node above the leaves. Only the root can have none.
  int children(Path path) const;
  Term term(Path path) const;

 private:
  int n_;
  std::vector<Balance> balances_;
};

}  // namespace backtrack::detail::split
