// What the count asks of a GPU. The files in `cuda` answer it, and nothing else includes CUDA.
// Every pointer in this file is into the GPU's memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "queens/split/join/layout.hpp"

namespace backtrack::detail::split::gpu {

/// A placement of the stream. From its low end, it has a byte for each pair of rows, which is
/// `second * columns + first` for the columns of their queens. Its group is above those.
using Record = std::uint64_t;
constexpr int recordGroupShift = 8 * Stream::maxPairs;

/// A thread of a dense join counts the partners among so many slots, which are all of one group.
constexpr std::size_t slotsPerThread = 32;
/// The slots of the 32 threads of a warp.
constexpr std::size_t slotsPerStrip = 32 * slotsPerThread;

/// The bits of `Avoiders`.
struct AvoidersView {
  const std::uint64_t* bits = nullptr;
  std::uint32_t words = 0;  ///< for each diagonal
};

/// A quarter on the even rows.
struct SlotsView {
  AvoidersView avoiders{};
  const std::uint16_t* groupOf = nullptr;  ///< for each thread if dense, and each slot if sparse
  const Diagonals* common = nullptr;       ///< for each block of a sparse join
  std::uint32_t groups = 0;
};

/// A quarter on the odd rows.
struct StreamView {
  /// As in `Shape::Row`.
  struct Row {
    std::uint8_t rising = 0;
    std::uint8_t falling = 0;
  };

  const Record* records = nullptr;
  const std::uint32_t* groupStart = nullptr;
  AvoidersView avoiders{};  ///< for a sparse join
  int diagonals = 0;
  int columns = 0;
  int pairs = 0;
  int rowCount = 0;
  std::array<Row, 2 * Stream::maxPairs> rows{};
};

/// A join counts the partners between two groups in cell `ofStream * slots.groups + ofSlots`.
struct JoinView {
  std::size_t cells() const { return std::size_t{slots.groups} * streamGroups; }

  SlotsView slots{};
  StreamView stream{};
  std::uint32_t streamGroups = 0;      ///< the join reads only the first so many,
  std::uint32_t streamPlacements = 0;  ///< which hold so many placements
  int drop = 0;                        ///< as in `Feed`
};

/// The term's sets of columns. Its value is the sum, over an even set and an odd one, of the lesser
/// of their weights times the two colors' cells.
struct ColumnsView {
  std::array<std::uint32_t, 2> sets{};           ///< how many, by parity
  std::array<const std::uint8_t*, 2> weights{};  ///< for each set, by parity
  const std::uint32_t* majorCellOf = nullptr;    ///< as `EvenQuarter::cellOf`
  const std::uint32_t* minorCellOf = nullptr;
};

struct TermView {
  JoinView major{};
  bool isSparse = false;           ///< whether the major color's join is
  std::vector<JoinView> minors{};  ///< a dense join for each window; they add to the same cells
  ColumnsView columns{};
};

/// Any number of threads may call it at once. A failure of the GPU throws std::runtime_error.
class Device {
 public:
  virtual ~Device() = default;

  /// A copy in the GPU's memory, which lasts as long as the pointer.
  virtual std::shared_ptr<const void> copy(std::span<const std::byte> bytes) const = 0;

  /// Runs the term's joins, and waits for its value.
  virtual std::uint64_t sum(const TermView& term) const = 0;
};

/// The machine's first GPU. Throws std::invalid_argument, with the reason, if none can be used.
const Device& firstDevice();

}  // namespace backtrack::detail::split::gpu
