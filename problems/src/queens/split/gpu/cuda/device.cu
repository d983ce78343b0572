// Finds an NVIDIA GPU, and launches the kernels of a term on it.
#include <cuda_runtime.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "dense_join.cuh"
#include "dot_product.cuh"
#include "memory.cuh"
#include "queens/split/gpu/device.hpp"
#include "sparse_join.cuh"

namespace backtrack::detail::split::gpu {
namespace {

/// Older GPUs have too little shared memory for the tables of the largest boards.
constexpr int leastComputeCapability = 8;

const std::array sparseJoinByPairs{runSparseJoin<1>, runSparseJoin<2>, runSparseJoin<3>,
                                   runSparseJoin<4>, runSparseJoin<5>, runSparseJoin<6>};
static_assert(sparseJoinByPairs.size() == Stream::maxPairs);

void requireUsableGpu() {
  const auto refuse = [](const std::string& reason) {
    throw std::invalid_argument("no GPU can be used: " + reason);
  };
  int driverVersion = 0;
  check(cudaDriverGetVersion(&driverVersion));
  if (driverVersion == 0) refuse("this machine has no NVIDIA driver");
  cudaDeviceProp gpu{};
  const cudaError_t status = cudaGetDeviceProperties(&gpu, 0);
  if (status != cudaSuccess) refuse(cudaGetErrorString(status));
  if (gpu.major < leastComputeCapability) {
    refuse(std::string(gpu.name) + " has a compute capability below " +
           std::to_string(leastComputeCapability));
  }
}

/// A kernel must ask before it may have more than 48 KiB of shared memory.
void allowLargestTables() {
  const auto allow = [](auto kernel, std::size_t bytes) {
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               static_cast<int>(bytes)));
  };
  allow(runDenseJoins, StripTable::bytes(Kernel::maxDenseRows, maxLines));
  for (const auto kernel : sparseJoinByPairs) {
    allow(kernel, BlockTable::bytes(2 * Stream::maxPairs, maxLines));
  }
}

void launchDense(std::span<const DenseJoin> joins) {
  while (!joins.empty()) {
    DenseJoins together;
    dim3 grid(0, static_cast<unsigned>(std::min(joins.size(), together.size())));
    std::size_t tableBytes = 0;
    for (unsigned index = 0; index < grid.y; ++index) {
      const StreamView& stream = joins[index].view.stream;
      together[index] = joins[index];
      grid.x = std::max(grid.x, joins[index].blocks());
      tableBytes = std::max(tableBytes, StripTable::bytes(stream.rowCount, stream.columns));
    }
    joins = joins.subspan(grid.y);
    if (grid.x == 0) continue;
    runDenseJoins<<<grid, threadsPerBlock, tableBytes, cudaStreamPerThread>>>(together);
    check(cudaGetLastError());
  }
}

void launchSparse(const JoinView& join, Cell* cells) {
  const unsigned blocks = join.slots.avoiders.words * 64 / BlockTable::slots;
  if (blocks == 0) return;
  const std::size_t tableBytes = BlockTable::bytes(join.stream.rowCount, join.stream.columns);
  const auto kernel = sparseJoinByPairs[join.stream.pairs - 1];
  kernel<<<blocks, threadsPerBlock, tableBytes, cudaStreamPerThread>>>(join, cells);
  check(cudaGetLastError());
}

class CudaDevice final : public Device {
 public:
  CudaDevice() { allowLargestTables(); }

  std::shared_ptr<const void> copy(std::span<const std::byte> bytes) const override {
    if (bytes.empty()) return nullptr;
    const std::shared_ptr<void> memory = pool_.allocate(bytes.size());
    check(cudaMemcpyAsync(memory.get(), bytes.data(), bytes.size(), cudaMemcpyHostToDevice,
                          cudaStreamPerThread));
    check(cudaStreamSynchronize(cudaStreamPerThread));  // another thread may be the first to read
    return memory;
  }

  std::uint64_t sum(const TermView& term) const override {
    thread_local Workspace workspace;
    Cell* majorCells = workspace.zeroedCells(term.major.cells() + term.minors.front().cells());
    Cell* minorCells = majorCells + term.major.cells();

    std::vector<DenseJoin> denseJoins;
    if (term.isSparse) {
      launchSparse(term.major, majorCells);
    } else {
      denseJoins.push_back({term.major, majorCells});
    }
    for (const JoinView& minor : term.minors) denseJoins.push_back({minor, minorCells});
    launchDense(denseJoins);

    PartialSums& sums = *workspace.sums();
    runDotProduct<<<dim3(sums.size()), threadsPerBlock, 0, cudaStreamPerThread>>>(
        term.columns, majorCells, minorCells, &sums);
    check(cudaGetLastError());
    check(cudaStreamSynchronize(cudaStreamPerThread));
    return std::accumulate(sums.begin(), sums.end(), Cell{0});
  }

 private:
  Pool pool_;
};

}  // namespace

const Device& firstDevice() {
  static const CudaDevice device = [] {
    requireUsableGpu();
    return CudaDevice();
  }();
  return device;
}

}  // namespace backtrack::detail::split::gpu
