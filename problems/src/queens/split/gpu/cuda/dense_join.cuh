// The dense join. A block of threads takes one strip of the slots and a share of the stream's
// groups. A warp reads a group a placement at a time, and each of its threads counts the partners
// in its own 32 slots.
#pragma once

#include <array>
#include <cstdint>

#include "partner_table.cuh"
#include "queens/split/join/kernel.hpp"

namespace backtrack::detail::split::gpu {

using StripTable = PartnerTable<std::uint32_t, threadsPerWarp>;
static_assert(StripTable::slots == slotsPerStrip);

struct DenseJoin {
  /// With fewer placements for each block, filling its table would take much of the time.
  static constexpr std::uint32_t placementsPerShare = 4000;

  constexpr std::uint32_t strips() const { return view.slots.avoiders.words * 64 / slotsPerStrip; }
  constexpr std::uint32_t shares() const {
    return divideUp(view.streamPlacements, placementsPerShare);
  }
  constexpr std::uint32_t blocks() const { return strips() * shares(); }

  JoinView view{};
  Cell* cells = nullptr;
};

/// Launching a kernel takes about as long as a join, so one launch runs several.
using DenseJoins = std::array<DenseJoin, 4>;

template <int Pairs>
__device__ void countInStrip(const DenseJoin& join, const StripTable& table, int strip, int share) {
  const JoinView& view = join.view;
  const std::uint32_t ownGroup = view.slots.groupOf[strip * threadsPerWarp + StripTable::word()];
  for (std::uint32_t group = StripTable::team() * join.shares() + share; group < view.streamGroups;
       group += StripTable::teams * join.shares()) {
    const std::uint32_t end = view.stream.groupStart[group + 1];
    std::uint32_t partners = 0;
#pragma unroll 8
    for (std::uint32_t index = view.stream.groupStart[group]; index < end; ++index) {
      partners += __popc(table.partners<Pairs>(__ldg(&view.stream.records[index])));
    }
    if (partners != 0) atomicAdd(&join.cells[group * view.slots.groups + ownGroup], partners);
  }
}

/// The grid has a row of blocks for each join.
__global__ void __launch_bounds__(threadsPerBlock)
    runDenseJoins(const __grid_constant__ DenseJoins joins) {
  const DenseJoin& join = joins[blockIdx.y];
  if (blockIdx.x >= join.blocks()) return;
  const int strip = blockIdx.x % join.strips();
  const int share = blockIdx.x / join.strips();
  const StripTable table(join.view, strip);

  static_assert(Kernel::maxDenseRows <= 2 * 4, "each number of pairs needs a case");
  switch (join.view.stream.pairs) {
    case 1:
      return countInStrip<1>(join, table, strip, share);
    case 2:
      return countInStrip<2>(join, table, strip, share);
    case 3:
      return countInStrip<3>(join, table, strip, share);
    default:
      return countInStrip<4>(join, table, strip, share);
  }
}

}  // namespace backtrack::detail::split::gpu
