// Lists the quarters of a term, and keeps the lists that its neighbors will reuse.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "gpu/copies.hpp"
#include "join/kernel.hpp"
#include "plan/term.hpp"

namespace backtrack::detail::split {

/// A *spelled* join is a sparse one whose partners are wanted one by one.
enum class JoinKind : std::uint8_t { dense, sparse, spelled };

/// A quarter on the even rows, with only what one kind of join reads.
struct EvenQuarter {
  std::optional<Lanes> lanes;
  std::optional<Blocks> blocks;
  std::vector<Placement> placements;
  std::optional<gpu::EvenQuarterCopy> onGpu;

  /// Where the join's result is for each pair of the term's sets of columns, the even set's pairs
  /// together. A dense join has a row of lanes for each group of the stream, and a sparse one a row
  /// of the stream's groups for each group of the blocks. Only in a tile that has a folding.
  std::vector<std::uint32_t> cellOf;
};

/// A quarter on the odd rows.
struct OddQuarter {
  Stream stream;
  std::optional<gpu::StreamCopy> onGpu{};
};

/// The two quarters of one color. Equal joins have equal results.
struct Join {
  Feed feed() const {
    return {.stream = &oddQuarter->stream, .groups = columns[odd].size(), .drop = drop};
  }
  bool operator==(const Join& other) const {
    return evenQuarter == other.evenQuarter && oddQuarter == other.oddQuarter && drop == other.drop;
  }

  std::shared_ptr<const EvenQuarter> evenQuarter{};
  std::shared_ptr<const OddQuarter> oddQuarter{};
  std::array<Sets, 2> columns{};  ///< those of each quarter's groups, by the parity of its rows
  int drop = 0;
  bool isFolded = false;
};

/// For the terms of one plan. Each thread needs a copy of its own. A copy keeps the quarters of the
/// even rows that it met last, and copies that work in the same tile share its streams.
class Lists {
 public:
  /// A tile that reaches this size lists the rest of its streams again for each use.
  static constexpr std::size_t usualTileBytes = std::size_t{96} << 20;

  explicit Lists(const Kernel& kernel = availableKernels().front(),
                 std::size_t tileBytes = usualTileBytes);
  /// Lists for the joins of a GPU, which has no spelled ones.
  explicit Lists(const gpu::Device& device, std::size_t tileBytes = usualTileBytes);
  Lists(const Lists& other)
      : kernel_(other.kernel_), device_(other.device_), tiles_(other.tiles_) {}
  Lists(Lists&&) = default;
  Lists& operator=(const Lists&) = delete;

  const Kernel& kernel() const { return kernel_; }
  const gpu::Device* device() const { return device_; }
  Join join(const Term& term, Color color, JoinKind kind, int window = 0);

 private:
  using Key = std::tuple<Color, LineSet, JoinKind, bool>;  // the rows, and whether it is folded
  class Tile;
  class TilesInUse;

  EvenQuarter listEvenQuarter(const Term& term, Color color, JoinKind kind, LineSet rows,
                              const Join& join) const;

  Kernel kernel_;
  const gpu::Device* device_ = nullptr;
  std::shared_ptr<TilesInUse> tiles_;
  std::shared_ptr<Tile> tile_;
  const RankedSet* evenRows_ = nullptr;
  std::map<Key, std::shared_ptr<const EvenQuarter>> evenQuarters_;
};

}  // namespace backtrack::detail::split
