// Highway compiles this file once for each instruction set, by including it again.
#include "kernel.hpp"

#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

#define HWY_WANT_AVX3_DL  // AVX-512 with an instruction for the popcount of bytes
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_DISABLED_TARGETS \
  (~(HWY_AVX3_DL | HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128 | HWY_SCALAR))
#define HWY_TARGET_INCLUDE "queens/split/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "vector.hpp"

HWY_BEFORE_NAMESPACE();
namespace backtrack::detail::split::HWY_NAMESPACE {
namespace {

using Code = Stream::Code;

/// For `Words` words of slots, and each way to fill each pair of a stream's rows: the slots that
/// those two queens do not attack. A placement's partners are the AND of one entry for each pair.
template <std::size_t Words>
class PartnerTable {
 public:
  HWY_NOINLINE void fill(const Stream& stream, const Avoiders& slots, std::size_t firstWord) {
    Word* entry = entries_.data();
    for (std::size_t pair = 0; pair < stream.pairs; ++pair) {
      alignas(64) Row first;
      alignas(64) Row second;
      const std::size_t lows = fillRow(first, stream.shape, 2 * pair, slots, firstWord);
      const std::size_t highs = fillRow(second, stream.shape, 2 * pair + 1, slots, firstWord);
      for (std::size_t high = 0; high < highs; ++high) {
        for (std::size_t low = 0; low < lows; ++low, entry += Words) {
          intersect(first[low].data(), second[high].data(), entry);
        }
      }
    }
  }

  template <int Pairs>
  HWY_INLINE Vector partners(const Code* record, std::size_t word = 0) const {
    Vector result = loadAligned(entry(record[0]) + word);
    for (int pair = 1; pair < Pairs; ++pair)
      result = result & loadAligned(entry(record[pair]) + word);
    return result;
  }

  template <int Pairs>
  HWY_INLINE Word partnersInWord(const Code* record, std::size_t word) const {
    Word result = entry(record[0])[word];
    for (int pair = 1; pair < Pairs; ++pair) result &= entry(record[pair])[word];
    return result;
  }

 private:
  using Row = std::array<std::array<Word, Words>, maxLines>;

  HWY_INLINE const Word* entry(std::size_t code) const {
    const auto* bytes = reinterpret_cast<const std::byte*>(entries_.data());
    return reinterpret_cast<const Word*>(bytes + code * Words);
  }

  static HWY_INLINE void intersect(const Word* some, const Word* others, Word* both) {
    for (std::size_t word = 0; word < Words; word += vectorWords) {
      storeAligned(load(some + word) & load(others + word), both + word);
    }
  }

  /// Finds the slots that each square of a row leaves alone, and returns the number of squares.
  /// A missing row has one square, which attacks nothing.
  static HWY_INLINE std::size_t fillRow(Row& squares, const Shape& shape, std::size_t row,
                                        const Avoiders& slots, std::size_t firstWord) {
    if (row >= shape.rows.size()) {
      std::copy_n(slots.occupied() + firstWord, Words, squares[0].begin());
      return 1;
    }
    for (int column = 0; column < shape.columns; ++column) {
      intersect(slots.of(shape.rows[row].rising + column) + firstWord,
                slots.of(shape.rows[row].falling + column) + firstWord, squares[column].data());
    }
    return shape.columns;
  }

  alignas(64) std::array<Word, Words * Stream::maxPairs * maxLines * maxLines> entries_;
};

// ---- The dense join ----

constexpr std::size_t vectorBytes = 8 * vectorWords;
constexpr std::size_t maxLayers = 3;
using LayerTables = std::array<PartnerTable<vectorWords>, maxLayers>;

/// One pass over the stream, against some layers of one strip.
template <int Pairs, std::size_t Layers>
void countInLayers(const LayerTables& tables, const Stream& stream, std::size_t groups,
                   std::uint32_t* cells, std::size_t width) {
  // A placement adds at most 8 to a byte in each layer, so this many cannot overflow one.
  constexpr std::ptrdiff_t placementsPerSum = 255 / (8 * Layers);
  constexpr std::ptrdiff_t stride = Pairs + 1;
  const Code* record = stream.records.data();
  for (std::size_t group = 0; group < groups; ++group, cells += width) {
    const Code* groupEnd = stream.records.data() + stream.groupStart[group + 1] * stride;
    while (record != groupEnd) {
      const Code* end = record + std::min(groupEnd - record, placementsPerSum * stride);
      Vector sums = zero();
      for (; record != end; record += stride) {
        for (std::size_t layer = 0; layer < Layers; ++layer) {
          sums = sums + popcountBytes(tables[layer].partners<Pairs>(record));
        }
      }
      addBytes(sums, cells);
    }
  }
}

template <int Pairs>
constexpr std::array countByLayers{countInLayers<Pairs, 1>, countInLayers<Pairs, 2>,
                                   countInLayers<Pairs, maxLayers>};

void countPartners(const Lanes& lanes, const Stream& stream, std::size_t groups,
                   std::uint32_t* cells) {
  constexpr std::array byPairs{countByLayers<1>, countByLayers<2>, countByLayers<3>,
                               countByLayers<4>};
  static_assert(2 * byPairs.size() >= Kernel::maxDenseRows);

  // A pass takes as many layers as have room for their tables in the L1 cache.
  constexpr std::size_t cacheBytes = 30'000;
  const std::size_t columns = stream.shape.columns;
  const std::size_t entries = stream.shape.rows.size() / 2 * columns * columns + maxLines;
  const auto layersPerPass =
      std::clamp<std::size_t>(cacheBytes / (entries * vectorBytes), 1, maxLayers);

  LayerTables tables;
  for (std::size_t strip = 0; strip < lanes.strips(); ++strip, cells += vectorBytes) {
    const std::size_t end = lanes.firstLayer[strip + 1];
    for (std::size_t first = lanes.firstLayer[strip]; first < end; first += layersPerPass) {
      const std::size_t layers = std::min(layersPerPass, end - first);
      for (std::size_t layer = 0; layer < layers; ++layer) {
        tables[layer].fill(stream, lanes.avoiders, (first + layer) * vectorWords);
      }
      byPairs[stream.pairs - 1][layers - 1](tables, stream, groups, cells, lanes.width);
    }
  }
}

// ---- The sparse join ----
// It goes in stages over a batch of the stream, each a short loop without unpredictable branches.

constexpr std::size_t blockWords = Blocks::slotsPerBlock / 64;
constexpr std::size_t batchSize = 2048;
static_assert(blockWords == 8, "one byte tells which words of a block hold a partner");
static_assert(batchSize * blockWords <= UINT16_MAX, "a position in a batch has 16 bits");
using BlockTable = PartnerTable<blockWords>;

/// Lists those of `size` placements, from `first` on, that avoid all the `common` diagonals.
std::size_t selectAvoiders(const Avoiders& avoiders, Diagonals common, std::size_t first,
                           std::size_t size, std::uint16_t* selected) {
  const auto words = divideUp<std::size_t>(size, 64);
  std::array<Word, batchSize / 64> bits;
  bits.fill(~Word{0});
  bits[words - 1] >>= 64 * words - size;
  for (const int diagonal : SetBits(common)) {
    const Word* avoiding = avoiders.of(diagonal) + first / 64;
    for (std::size_t word = 0; word < words; ++word) bits[word] &= avoiding[word];
  }
  static_assert(std::endian::native == std::endian::little, "a word's bytes are read in order");
  return listSetBits(reinterpret_cast<const std::uint8_t*>(bits.data()), 8 * words, selected);
}

template <int Pairs>
std::uint64_t weighInBlock(const BlockTable& table, const std::uint16_t* groupOfSlot,
                           const Code* batch, std::span<const std::uint16_t> selected,
                           Counts weights) {
  constexpr std::size_t stride = Pairs + 1;
  const std::size_t count = selected.size();
  std::array<Code, batchSize * stride> records;
  HWY_UNROLL(4)
  for (std::size_t index = 0; index < count; ++index) {
    std::memcpy(&records[index * stride], batch + selected[index] * stride, stride * sizeof(Code));
  }

  std::array<std::uint8_t, batchSize> wordsWithPartners;
  HWY_UNROLL(2)
  for (std::size_t index = 0; index < count; ++index) {
    unsigned empty = 0;
    for (std::size_t word = 0; word < blockWords; word += vectorWords) {
      empty |= zeroWords(table.partners<Pairs>(&records[index * stride], word)) << word;
    }
    wordsWithPartners[index] = static_cast<std::uint8_t>(~empty);
  }

  std::array<std::uint16_t, batchSize * blockWords + 8> hits;
  const std::size_t hitCount = listSetBits(wordsWithPartners.data(), count, hits.data());
  std::uint64_t total = 0;
  for (const std::size_t hit : std::span(hits).first(hitCount)) {
    const Code* record = &records[hit / blockWords * stride];
    const std::size_t word = hit % blockWords;
    for (const int bit : SetBits(table.partnersInWord<Pairs>(record, word))) {
      total += weights.at(groupOfSlot[64 * word + bit], record[Pairs]);
    }
  }
  return total;
}

std::uint64_t weighPartners(const Blocks& blocks, const Stream& stream, std::size_t groups,
                            Counts weights) {
  constexpr std::array byPairs{weighInBlock<1>, weighInBlock<2>, weighInBlock<3>,
                               weighInBlock<4>, weighInBlock<5>, weighInBlock<6>};
  static_assert(byPairs.size() == Stream::maxPairs);

  BlockTable table;
  std::array<std::uint16_t, batchSize + 8> selected;
  const std::size_t end = stream.groupStart[groups];
  std::uint64_t total = 0;
  for (std::size_t block = 0; block < blocks.common.size(); ++block) {
    table.fill(stream, blocks.avoiders, block * blockWords);
    for (std::size_t first = 0; first < end; first += batchSize) {
      const std::size_t count = selectAvoiders(stream.avoiders, blocks.common[block], first,
                                               std::min(batchSize, end - first), selected.data());
      total += byPairs[stream.pairs - 1](table, &blocks.groupOf[block * Blocks::slotsPerBlock],
                                         &stream.records[first * (stream.pairs + 1)],
                                         std::span(selected).first(count), weights);
    }
  }
  return total;
}

Kernel kernel() {
  return {.name = vectorWords == 1 ? "portable" : hwy::TargetName(HWY_TARGET),
          .vectorBytes = vectorBytes,
          .countPartners = countPartners,
          .weighPartners = weighPartners};
}

}  // namespace
}  // namespace backtrack::detail::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace backtrack::detail::split {

namespace {

/// Asks the compiler and not hwy::SupportedTargets, whose shared library spends 5 ms on a timer in
/// every program that loads it.
std::int64_t supportedTargets() {
#if HWY_ARCH_X86
  if (!__builtin_cpu_supports("sse4.2")) return 0;
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return HWY_SSE4;
  if (!__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512vl"))
    return HWY_SSE4 | HWY_AVX2;
  const bool countsBytes =
      __builtin_cpu_supports("avx512bitalg") && __builtin_cpu_supports("avx512vbmi2");
  return HWY_SSE4 | HWY_AVX2 | HWY_AVX3 | (countsBytes ? HWY_AVX3_DL : 0);
#else
  return HWY_ARCH_ARM_A64 ? HWY_NEON : 0;
#endif
}

}  // namespace

std::span<const Kernel> availableKernels() {
  static const std::vector<Kernel> kernels = [] {
    // Highway gives a null pointer for an instruction set that this build has no code for.
    const std::array<std::pair<std::int64_t, Kernel (*)()>, 5> vectorKernels{{
        {HWY_AVX3_DL, HWY_CHOOSE_AVX3_DL(kernel)},
        {HWY_AVX3, HWY_CHOOSE_AVX3(kernel)},
        {HWY_AVX2, HWY_CHOOSE_AVX2(kernel)},
        {HWY_SSE4, HWY_CHOOSE_SSE4(kernel)},
        {HWY_NEON, HWY_CHOOSE_NEON(kernel)},
    }};
    std::vector<Kernel> found;
    for (const auto& [target, make] : vectorKernels) {
      if (make != nullptr && (supportedTargets() & target) != 0) found.push_back(make());
    }
    found.push_back((HWY_CHOOSE_FALLBACK(kernel))());
    return found;
  }();
  return kernels;
}

}  // namespace backtrack::detail::split
#endif
