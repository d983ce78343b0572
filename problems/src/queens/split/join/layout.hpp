// Three ways to arrange a quarter's placements for the kernel. A join reads one quarter a
// placement at a time, as a `Stream`, and tests each against many of the other at once, as `Lanes`
// or as `Blocks`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "quarter.hpp"

namespace backtrack::detail::split {

/// Where one of a color's `diagonals` goes if its squares move down by `2 * drop` rows. Beyond the
/// board, that is `diagonals` itself.
constexpr int droppedDiagonal(int diagonal, int drop, int diagonals) {
  const int half = diagonals / 2;
  const int first = diagonal < half ? 0 : half;
  const int moved = diagonal < half ? diagonal + drop : diagonal - drop;
  return moved >= first && moved < first + half ? moved : diagonals;
}

/// Placements transposed: for each diagonal, a bit vector of the slots whose placement avoids it.
class Avoiders {
 public:
  /// What to put in a slot that holds no placement: it avoids nothing.
  static constexpr Diagonals emptySlot = ~Diagonals{0};
  /// So many words may be read past the end of any vector.
  static constexpr std::size_t spareWords = 32;

  Avoiders() = default;
  Avoiders(int diagonals, std::span<const Diagonals> slots);
  explicit Avoiders(const Quarter& quarter);

  const std::uint64_t* of(int diagonal) const { return bits_.data() + diagonal * words_; }
  /// The same for where the diagonal goes if its squares move down by `2 * drop` rows.
  const std::uint64_t* of(int diagonal, int drop) const {
    return of(droppedDiagonal(diagonal, drop, diagonals_));
  }
  /// The slots that are not empty, which are the avoiders of a diagonal beyond the board.
  const std::uint64_t* occupied() const { return of(diagonals_); }
  const std::vector<std::uint64_t>& bits() const { return bits_; }
  std::size_t words() const { return words_; }
  std::size_t bytes() const { return bits_.size() * sizeof(std::uint64_t); }

 private:
  int diagonals_ = 0;
  std::size_t words_ = 0;
  std::vector<std::uint64_t> bits_;
};

/// Each placement is a record of `pairs + 1` codes: one for each pair of rows, then its group.
///
/// The code of a pair names an entry of the kernel's table, in which pair p with its queens in
/// columns a and b is entry (p * columns + b) * columns + a. A missing row counts as column 0. The
/// code is 8 times that, so that the CPU's address scaling turns it into a byte offset for free.
struct Stream {
  using Code = std::uint16_t;
  static constexpr int maxPairs = 6;
  static_assert(8 * maxPairs * maxLines * maxLines <= UINT16_MAX);

  /// Only a join with `Blocks` needs the avoiders.
  Stream(const Quarter& quarter, bool withAvoiders);

  std::size_t bytes() const;
  /// `b * columns + a` for a pair of a record.
  unsigned entryInPair(std::size_t index, std::size_t pair) const {
    const std::size_t entry = records[index * (pairs + 1) + pair] / 8U;
    return static_cast<unsigned>(entry - pair * shape.columns * shape.columns);
  }
  /// Decodes a record, as `Placement::columns`.
  std::uint64_t columnsOf(std::size_t index) const;
  std::size_t groupOf(std::size_t index) const { return records[index * (pairs + 1) + pairs]; }

  Shape shape;
  std::size_t pairs;
  std::vector<std::uint32_t> groupStart;  ///< in placements
  std::vector<Code> records;
  Avoiders avoiders;
};

/// Each group has one byte lane of a vector, so a popcount of each byte counts by group. A *strip*
/// is one vector's width of groups. It has about as many *layers* (vectors) as its largest groups
/// need, at 8 placements to a byte.
struct Lanes {
  Lanes(const Quarter& quarter, std::size_t vectorBytes);

  /// The byte of a vector that a lane has. The first bytes of all 32-bit words come first, then the
  /// second bytes, and so on, because the kernel can widen them in that order without a shuffle.
  static std::size_t byteOf(std::size_t lane, std::size_t vectorBytes) {
    const std::size_t words = vectorBytes / 4;
    return lane % words * 4 + lane % vectorBytes / words;
  }

  std::size_t strips() const { return firstLayer.size() - 1; }

  std::size_t width;                   ///< at least the lanes of all strips together
  std::vector<std::uint32_t> groupOf;  ///< for each lane in use
  std::vector<std::uint32_t> laneOf;   ///< for each group
  /// The lanes after those of the groups shorten the strips, by each taking a part of a group.
  /// This is that group's own lane, to which the join adds their counts.
  std::vector<std::uint32_t> ownerOfSpare;
  std::vector<std::uint32_t> firstLayer;  ///< for each strip, and one past the last
  Avoiders avoiders;
};

/// The placements of a block have some diagonals in common, so whatever uses one of those can skip
/// the whole block.
struct Blocks {
  static constexpr std::size_t slotsPerBlock = 512;

  explicit Blocks(const Quarter& quarter);

  std::vector<Diagonals> common;           ///< for each block
  std::vector<std::uint16_t> groupOf;      ///< for each slot
  std::vector<std::uint32_t> placementOf;  ///< for each slot, an index in the quarter
  Avoiders avoiders;
};

}  // namespace backtrack::detail::split
