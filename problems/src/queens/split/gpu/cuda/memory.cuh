// The GPU's memory. Each thread of the host queues its work in a CUDA stream of its own.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>

#include "dot_product.cuh"

namespace backtrack::detail::split::gpu {

inline void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  throw std::runtime_error(std::string("the GPU failed: ") + cudaGetErrorString(status));
}

/// Hands out memory without stopping the other threads' kernels, as `cudaFree` would.
class Pool {
 public:
  Pool() {
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    check(cudaMemPoolCreate(&pool_, &properties));
    // By default a pool gives its free memory back to the driver whenever a thread waits.
    std::uint64_t bytesToKeep = std::uint64_t{1} << 30;
    check(cudaMemPoolSetAttribute(pool_, cudaMemPoolAttrReleaseThreshold, &bytesToKeep));
  }

  /// The last owner must not let go while a kernel uses the memory.
  std::shared_ptr<void> allocate(std::size_t bytes) const {
    void* memory = nullptr;
    check(cudaMallocFromPoolAsync(&memory, bytes, pool_, cudaStreamPerThread));
    return {memory, [](void* unused) { cudaFreeAsync(unused, cudaStreamPerThread); }};
  }

 private:
  cudaMemPool_t pool_ = nullptr;
};

/// Where the kernels of one host thread write.
class Workspace {
 public:
  Workspace() {
    void* sums = nullptr;
    check(cudaHostAlloc(&sums, sizeof(PartialSums), cudaHostAllocMapped));
    sums_.reset(static_cast<PartialSums*>(sums));
  }

  /// In the host's memory, which the GPU can write too.
  PartialSums* sums() const { return sums_.get(); }

  /// Valid until the next call. Clearing takes a launch, so one serves several terms.
  Cell* zeroedCells(std::size_t count) {
    if (count > capacity_) {
      const std::size_t capacity = std::max(count, usualCapacity);
      void* cells = nullptr;
      check(cudaMalloc(&cells, capacity * sizeof(Cell)));
      cells_.reset(static_cast<Cell*>(cells));
      capacity_ = used_ = capacity;
    }
    if (used_ + count > capacity_) {
      check(cudaMemsetAsync(cells_.get(), 0, used_ * sizeof(Cell), cudaStreamPerThread));
      used_ = 0;
    }
    Cell* taken = cells_.get() + used_;
    used_ += count;
    return taken;
  }

 private:
  /// The cells of a dozen threads then stay in the GPU's L2 cache.
  static constexpr std::size_t usualCapacity = 250'000;

  template <class T>
  using Owned = std::unique_ptr<T, cudaError_t (*)(void*)>;

  Owned<PartialSums> sums_{nullptr, cudaFreeHost};
  Owned<Cell> cells_{nullptr, cudaFree};
  std::size_t capacity_ = 0;
  std::size_t used_ = 0;
};

}  // namespace backtrack::detail::split::gpu
