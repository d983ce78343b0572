// The joins. Two placements, one from each quarter of a color, are *partners* if they share no
// diagonal.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "layout.hpp"

namespace backtrack::detail::split {

/// A view of what `Kernel::countPartners` wrote: a number for each pair of groups.
struct Counts {
  std::uint32_t at(std::size_t streamGroup, std::size_t laneGroup) const {
    return cells[streamGroup * width + laneOf[laneGroup]];
  }

  const std::uint32_t* cells;
  std::size_t width;
  const std::uint32_t* laneOf;
};

/// The joins, compiled for one instruction set. Both read the stream's first `groups` groups.
struct Kernel {
  /// The most rows that `countPartners` takes in a quarter. A group then has at most 7! placements.
  static constexpr int maxDenseRows = 7;

  std::string_view name;
  std::size_t vectorBytes;

  /// Adds to `cells[group * lanes.width + lane]` the partners between that group and that lane.
  void (*countPartners)(const Lanes& lanes, const Stream& stream, std::size_t groups,
                        std::uint32_t* cells);

  /// The sum of `weights.at(group in the blocks, group in the stream)` over all partners. This is
  /// the faster join where partners are rare.
  std::uint64_t (*weighPartners)(const Blocks& blocks, const Stream& stream, std::size_t groups,
                                 Counts weights);
};

/// The kernels that this CPU can run, from the fastest to the portable one.
std::span<const Kernel> availableKernels();

}  // namespace backtrack::detail::split
