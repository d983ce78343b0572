// A part of the sum: one coloring of the rows, with a band of colorings of the columns of each
// parity. With slides or shifts, it takes in a run of windows, in which the major color has the
// same rows.
#pragma once

#include <array>
#include <cstdint>

#include "balance.hpp"
#include "necklace.hpp"

namespace backtrack::detail::split {

/// At an inner node of the tree, only the members that its moves chose are set.
struct Term {
  /// The part of a band that symmetry leaves: nothing that outranks the even rows.
  Sets columns(Parity parity) const;
  /// The rows of one color in a window. Bit i stands for row 2i + parity.
  std::uint64_t rows(Color color, Parity parity, int window = 0) const;
  Necklace necklace() const { return {balance->n, evenRows->lines, oddRows->lines}; }
  /// With shifts, window w has the major color's rows 2w further down. These are all that fit.
  Windows shifts() const;

  /// A solution counts `rowWeight()` times the lesser `columnWeight` of its two column sets.
  unsigned rowWeight() const;
  unsigned columnWeight(const RankedSet& set) const;

  /// Whether the major color's lines lie too close together for its queens to have diagonals of
  /// their own, whichever columns it gets.
  bool isCramped() const;

  const Balance* balance = nullptr;
  std::array<Sets, 2> bands{};
  Sets tile{};    ///< the sets of odd rows whose placements are cached together
  Sets stripe{};  ///< those of them that the path leaves to choose from
  const RankedSet* evenRows = nullptr;
  const RankedSet* oddRows = nullptr;
  Windows windows{};
};

/// The first sets of a list that is in order of rank.
Sets upToRank(Sets sets, int rank);

}  // namespace backtrack::detail::split
