// Counts the solutions of a term, and keeps the lists of placements that its neighbors will reuse.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "kernel.hpp"
#include "plan.hpp"

namespace backtrack::detail::split {

/// The streams of a tile's odd rows. Threads that work in the same tile share them.
class Tile;

/// The even rows' quarters, laid out for the kernel. Each thread keeps the last ones it used, and
/// through them its tile.
struct EvenRows;

/// Safe to use from many threads, for the terms of one plan.
class Counter {
 public:
  /// A tile that reaches `tileBytes` lists the rest of its streams again for each use.
  explicit Counter(const Kernel& kernel = availableKernels().front(),
                   std::size_t tileBytes = std::size_t{96} << 20)
      : kernel_(kernel), tileBytes_(tileBytes) {}

  /// The term's solutions, each times its weight. `kept` is the caller's cache and may be null.
  std::uint64_t count(const Term& term, std::shared_ptr<const EvenRows>& kept);

 private:
  std::shared_ptr<Tile> tileOf(const Term& term);

  Kernel kernel_;
  std::size_t tileBytes_;
  std::mutex mutex_;
  std::vector<std::weak_ptr<Tile>> tilesInUse_;
};

}  // namespace backtrack::detail::split
