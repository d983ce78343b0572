// A term's value from the cells of its two colors.
#pragma once

#include <array>
#include <cstdint>

#include "partner_table.cuh"

namespace backtrack::detail::split::gpu {

/// One for each block of threads. The host adds them up.
using PartialSums = std::array<Cell, 16>;

/// A warp takes one set of even columns at a time, and its threads share the odd ones.
__global__ void __launch_bounds__(threadsPerBlock)
    runDotProduct(ColumnsView columns, const Cell* major, const Cell* minor, PartialSums* sums) {
  const std::uint32_t warp = blockIdx.x * warpsPerBlock + threadIdx.x / threadsPerWarp;
  const std::uint32_t lane = threadIdx.x % threadsPerWarp;
  Cell sum = 0;
  for (std::uint32_t evenSet = warp; evenSet < columns.sets[even];
       evenSet += gridDim.x * warpsPerBlock) {
    for (std::uint32_t oddSet = lane; oddSet < columns.sets[odd]; oddSet += threadsPerWarp) {
      const std::uint32_t sets = evenSet * columns.sets[odd] + oddSet;
      const Cell weight = min(columns.weights[even][evenSet], columns.weights[odd][oddSet]);
      sum += weight * major[columns.majorCellOf[sets]] * minor[columns.minorCellOf[sets]];
    }
  }

  constexpr unsigned wholeWarp = ~0U;
  for (int distance = threadsPerWarp / 2; distance > 0; distance /= 2) {
    sum += __shfl_down_sync(wholeWarp, sum, distance);
  }
  __shared__ Cell ofWarps[warpsPerBlock];
  if (lane == 0) ofWarps[threadIdx.x / threadsPerWarp] = sum;
  __syncthreads();
  if (threadIdx.x != 0) return;
  Cell ofBlock = 0;
  for (const Cell ofWarp : ofWarps) ofBlock += ofWarp;
  (*sums)[blockIdx.x] = ofBlock;
}

}  // namespace backtrack::detail::split::gpu
