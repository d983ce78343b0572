// The table of join/partner_table.hpp, in the shared memory of a block of threads.
#pragma once

#include <cstddef>
#include <cstdint>

#include "queens/split/gpu/device.hpp"

namespace backtrack::detail::split::gpu {

constexpr int threadsPerWarp = 32;
constexpr int threadsPerBlock = 512;
constexpr int warpsPerBlock = threadsPerBlock / threadsPerWarp;

/// The type that CUDA's `atomicAdd` takes. No number of partners can overflow it.
using Cell = unsigned long long;

/// A diagonal's avoiders, in words of any size. All GPUs are little-endian.
template <class Word>
__device__ const Word* avoidersOf(AvoidersView avoiders, int diagonal) {
  return reinterpret_cast<const Word*>(avoiders.bits + diagonal * avoiders.words);
}

/// For each way to fill each pair of the stream's rows: the slots of one slice that those two
/// queens do not attack. An entry has `Words` words. Each thread works on the same word of every
/// entry, so a *team* of `Words` threads reads a whole entry at once.
template <class Word, int Words>
class PartnerTable {
 public:
  static constexpr int slots = 8 * sizeof(Word) * Words;
  static constexpr int teams = threadsPerBlock / Words;

  /// The shared memory that a kernel must be launched with.
  static constexpr std::size_t bytes(int rows, int columns) {
    const int entries = rows / 2 * columns * columns + columns;
    return entries * Words * sizeof(Word);
  }

  static __device__ int word() { return threadIdx.x % Words; }
  static __device__ int team() { return threadIdx.x / Words; }

  /// All threads of the block fill it together.
  __device__ PartnerTable(const JoinView& join, int slice)
      : wordsPerPair_(join.stream.columns * join.stream.columns * Words) {
    extern __shared__ std::uint64_t launchedWith[];
    entries_ = reinterpret_cast<Word*>(launchedWith) + word();

    // After those of the diagonals come the slots that are occupied.
    __shared__ Word avoiders[2 * maxDiagonalsOfDirection + 1][Words];
    const StreamView& stream = join.stream;
    for (int diagonal = team(); diagonal <= stream.diagonals; diagonal += teams) {
      const int moved = diagonal < stream.diagonals
                            ? droppedDiagonal(diagonal, join.drop, stream.diagonals)
                            : stream.diagonals;
      avoiders[diagonal][word()] =
          avoidersOf<Word>(join.slots.avoiders, moved)[slice * Words + word()];
    }
    __syncthreads();

    // A missing row has one square, which attacks nothing.
    const auto squaresOf = [&](int row) { return row < stream.rowCount ? stream.columns : 1; };
    const auto sparedBy = [&](int row, int column) {
      if (row >= stream.rowCount) return avoiders[stream.diagonals][word()];
      const StreamView::Row diagonals = stream.rows[row];
      return avoiders[diagonals.rising + column][word()] &
             avoiders[diagonals.falling + column][word()];
    };
    for (int line = team(); line < stream.pairs * stream.columns; line += teams) {
      const int pair = line / stream.columns;
      const int second = line % stream.columns;
      if (second >= squaresOf(2 * pair + 1)) continue;
      const Word spared = sparedBy(2 * pair + 1, second);
      for (int first = 0; first < squaresOf(2 * pair); ++first) {
        entries_[(line * stream.columns + first) * Words] = spared & sparedBy(2 * pair, first);
      }
    }
    __syncthreads();
  }

  /// The placement's partners in this thread's word.
  template <int Pairs>
  __device__ Word partners(Record record) const {
    Word result = ~Word{0};
    for (int pair = 0; pair < Pairs; ++pair) {
      const auto entry = static_cast<std::uint8_t>(record >> (8 * pair));
      result &= entries_[pair * wordsPerPair_ + entry * Words];
    }
    return result;
  }

 private:
  static constexpr int maxDiagonalsOfDirection = 2 * maxLines;

  Word* entries_;
  int wordsPerPair_;
};

}  // namespace backtrack::detail::split::gpu
