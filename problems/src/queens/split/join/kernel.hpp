// The joins. Two placements, one from each quarter of a color, are *partners* if they share no
// diagonal.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "layout.hpp"

namespace backtrack::detail::split {

/// A view of what `Kernel::countPartners` wrote: a row of `width` cells for each group of its
/// stream, and in it a lane for each group of the other quarter.
struct Counts {
  const std::uint32_t* cells;
  std::uint32_t width;
  const std::uint32_t* laneOf;
};

/// What a join reads: the first `groups` groups of a stream, moved down by `2 * drop` rows.
struct Feed {
  const Stream* stream = nullptr;
  std::size_t groups = 0;
  int drop = 0;
};

/// Two placements that share no diagonal, by their indices in their quarters.
struct Partners {
  std::uint32_t inBlocks;
  std::uint32_t inStream;
};

/// The joins, compiled for one instruction set.
struct Kernel {
  /// The most rows that `countPartners` takes in a quarter. A group then has at most 7! placements.
  static constexpr int maxDenseRows = 7;

  std::string_view name;
  std::size_t vectorBytes;

  /// Counts in `cells[group * lanes.width + lane]` the partners between that group and that lane.
  /// The cells must start at zero.
  void (*countPartners)(const Lanes& lanes, Feed feed, std::uint32_t* cells);

  /// The sum over all partners of the weight in the row of the blocks' group and the lane of the
  /// stream's. This is the faster join where partners are rare.
  std::uint64_t (*weighPartners)(const Blocks& blocks, Feed feed, Counts weights);

  /// Appends all partners, in an order that is the same for every instruction set.
  void (*listPartners)(const Blocks& blocks, Feed feed, std::vector<Partners>& found);
};

/// The kernels that this CPU can run, from the fastest to the portable one.
std::span<const Kernel> availableKernels();

}  // namespace backtrack::detail::split
