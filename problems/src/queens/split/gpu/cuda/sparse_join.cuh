// The sparse join. A block of threads takes one block of slots. For each batch of the stream, it
// selects the placements that avoid the common diagonals, and then counts their partners one by
// one.
#pragma once

#include <cstdint>

#include "partner_table.cuh"

namespace backtrack::detail::split::gpu {

using BlockTable = PartnerTable<std::uint64_t, Blocks::slotsPerBlock / 64>;

/// A bit for each of the placements that one thread selects from.
using Marks = std::uint16_t;
constexpr std::uint32_t marksPerThread = 16;
constexpr std::uint32_t placementsPerBatch = threadsPerBlock * marksPerThread;

/// Positions in a batch, in no order.
struct Selection {
  std::uint32_t size;
  std::uint16_t positions[placementsPerBatch];
};

/// Adds those of this thread's placements that avoid all the `common` diagonals.
__device__ inline void select(const JoinView& join, Diagonals common, std::uint32_t batch,
                              Selection& selection) {
  const std::uint32_t position = threadIdx.x * marksPerThread;
  const std::uint32_t first = batch + position;
  if (first >= join.streamPlacements) return;
  std::uint32_t marks = (1U << min(join.streamPlacements - first, marksPerThread)) - 1;
  for (; common != 0; common &= common - 1) {
    const int diagonal = droppedDiagonal(__ffsll(common) - 1, -join.drop, join.stream.diagonals);
    marks &= avoidersOf<Marks>(join.stream.avoiders, diagonal)[first / marksPerThread];
  }
  if (marks == 0) return;
  std::uint32_t next = atomicAdd(&selection.size, __popc(marks));
  for (; marks != 0; marks &= marks - 1) selection.positions[next++] = position + __ffs(marks) - 1;
}

template <int Pairs>
__global__ void __launch_bounds__(threadsPerBlock)
    runSparseJoin(const __grid_constant__ JoinView join, Cell* cells) {
  __shared__ Selection selection;
  const BlockTable table(join, blockIdx.x);
  const Diagonals common = join.slots.common[blockIdx.x];
  const std::uint16_t* groupOfBit =
      join.slots.groupOf + blockIdx.x * BlockTable::slots + 64 * BlockTable::word();

  for (std::uint32_t batch = 0; batch < join.streamPlacements; batch += placementsPerBatch) {
    if (threadIdx.x == 0) selection.size = 0;
    __syncthreads();
    select(join, common, batch, selection);
    __syncthreads();
    for (std::uint32_t at = BlockTable::team(); at < selection.size; at += BlockTable::teams) {
      const Record record = __ldg(&join.stream.records[batch + selection.positions[at]]);
      Cell* row = cells + (record >> recordGroupShift) * join.slots.groups;
      for (std::uint64_t rest = table.partners<Pairs>(record); rest != 0; rest &= rest - 1) {
        atomicAdd(&row[groupOfBit[__ffsll(rest) - 1]], 1);
      }
    }
    __syncthreads();
  }
}

}  // namespace backtrack::detail::split::gpu
