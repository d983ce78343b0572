// Highway compiles this file once for each instruction set, by including it again.
#include "kernel.hpp"

#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

#define HWY_WANT_AVX3_DL  // AVX-512 with an instruction for the popcount of bytes
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_DISABLED_TARGETS \
  (~(HWY_AVX3_DL | HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128 | HWY_SCALAR))
#define HWY_TARGET_INCLUDE "queens/split/join/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "bit_lists.hpp"
#include "lane_counts.hpp"
#include "partner_table.hpp"
#include "vector.hpp"

HWY_BEFORE_NAMESPACE();
namespace backtrack::detail::split::HWY_NAMESPACE {
namespace {

// ---- The dense join ----

constexpr std::size_t maxLayers = 4;

/// One pass over the stream, two placements at a time, against some layers of one strip.
template <int Pairs, std::size_t Layers>
void countInLayers(const Lanes& lanes, std::size_t firstLayer, Feed feed, std::uint32_t* cells) {
  PartnerTable<Pairs, vectorWords, Layers> table;
  table.fill(feed, lanes.avoiders, firstLayer * vectorWords);

  constexpr std::ptrdiff_t stride = Pairs + 1;
  constexpr std::ptrdiff_t placementsPerSum = LaneCounts::capacity / Layers / 2 * 2;
  const Code* records = feed.stream->records.data();
  const std::uint32_t* groupStart = feed.stream->groupStart.data();
  const std::size_t width = lanes.width;
  for (std::size_t group = 0; group < feed.groups; ++group, cells += width) {
    const Code* record = records + groupStart[group] * stride;
    const Code* groupEnd = records + groupStart[group + 1] * stride;
    while (record < groupEnd) {
      const Code* end = record + std::min(groupEnd - record, placementsPerSum * stride);
      LaneCounts counts;
      for (; record + stride < end; record += 2 * stride) {
        const Code* next = record + stride;
        for (std::size_t layer = 0; layer + 1 < Layers; layer += 2) {
          counts.add(table.partners(record, layer), table.partners(next, layer),
                     table.partners(record, layer + 1), table.partners(next, layer + 1));
        }
        if constexpr (Layers % 2 == 1) {
          counts.add(table.partners(record, Layers - 1), table.partners(next, Layers - 1));
        }
      }
      if (record < end) {
        const auto layer = [&](std::size_t index) HWY_ATTR {
          return index < Layers ? table.partners(record, index) : zero();
        };
        counts.add(layer(0), layer(1), layer(2), layer(3));
        record += stride;
      }
      counts.addTo(cells);
    }
  }
}

template <int Pairs>
constexpr std::array countByLayers{countInLayers<Pairs, 1>, countInLayers<Pairs, 2>,
                                   countInLayers<Pairs, 3>, countInLayers<Pairs, maxLayers>};

void countPartners(const Lanes& lanes, Feed feed, std::uint32_t* cells) {
  const Stream& stream = *feed.stream;
  constexpr std::array byPairs{countByLayers<1>, countByLayers<2>, countByLayers<3>,
                               countByLayers<4>};
  static_assert(2 * byPairs.size() >= Kernel::maxDenseRows);

  // A pass takes as many layers as have room for their table in the L1 cache.
  constexpr std::size_t cacheBytes = 30'000;
  const std::size_t columns = stream.shape.columns;
  const std::size_t entries = stream.shape.rows.size() / 2 * columns * columns + maxLines;
  constexpr std::size_t mostLayers =
      hasBytePopcount ? 3 : maxLayers;  // a fourth fills bytes too soon
  const auto layersPerPass =
      std::clamp<std::size_t>(cacheBytes / (entries * vectorBytes), 1, mostLayers);

  for (std::size_t strip = 0; strip < lanes.strips(); ++strip) {
    const std::size_t end = lanes.firstLayer[strip + 1];
    for (std::size_t first = lanes.firstLayer[strip]; first < end; first += layersPerPass) {
      const std::size_t layers = std::min(layersPerPass, end - first);
      byPairs[stream.pairs - 1][layers - 1](lanes, first, feed, cells + strip * vectorBytes);
    }
  }
  for (std::size_t group = 0; group < feed.groups; ++group, cells += lanes.width) {
    const std::uint32_t* spare = cells + lanes.groupOf.size();
    for (const std::uint32_t lane : lanes.ownerOfSpare) cells[lane] += *spare++;
  }
}

// ---- The sparse join ----
// It goes in stages over a batch of the stream, each a short loop without unpredictable branches.

constexpr std::size_t blockWords = Blocks::slotsPerBlock / 64;
constexpr std::size_t batchSize = 64 * Avoiders::spareWords;
constexpr std::size_t mostHits = batchSize * blockWords;
static_assert(blockWords == 8, "one byte tells which words of a block hold a partner");
static_assert(mostHits <= UINT16_MAX, "a position in a batch has 16 bits");

/// A *hit* is a selected placement of the stream, and a word of the block that holds a partner.
template <int Pairs>
class SparseJoin {
 public:
  SparseJoin(const Blocks& blocks, Feed feed) : blocks_(blocks), feed_(feed) {}

  std::uint64_t weigh(Counts weights) {
    std::uint64_t total = 0;
    std::array<std::uint32_t, Blocks::slotsPerBlock> rowOf;
    for (std::size_t block = 0; block < blocks_.common.size(); ++block) {
      for (std::size_t slot = 0; slot < rowOf.size(); ++slot) {
        rowOf[slot] = blocks_.groupOf[block * rowOf.size() + slot] * weights.width;
      }
      visitPartners(block, [&total, &rowOf, weights, this](std::size_t slot, std::size_t hit) {
        total += weights.cells[rowOf[slot] + weights.laneOf[groups_[hit]]];
      });
    }
    return total;
  }

  void list(std::vector<Partners>& found) {
    for (std::size_t block = 0; block < blocks_.common.size(); ++block) {
      visitPartners(block, [&](std::size_t slot, std::size_t hit) {
        const auto code = recordOf(hits_[hit]) - feed_.stream->records.data();
        found.push_back({blocks_.placementOf[block * Blocks::slotsPerBlock + slot],
                         static_cast<std::uint32_t>(code / stride)});
      });
    }
  }

 private:
  static constexpr std::uint16_t stride = Pairs + 1;

  HWY_INLINE void visitPartners(std::size_t block, const auto& visit) {
    table_.fill(feed_, blocks_.avoiders, block * blockWords);
    const std::size_t end = feed_.stream->groupStart[feed_.groups];
    for (std::size_t first = 0; first < end; first += batchSize) {
      batch_ = &feed_.stream->records[first * stride];
      const std::size_t hits =
          findHits(select(blocks_.common[block], first, std::min(batchSize, end - first)));
      if (hits == 0) continue;
      const std::size_t richHits = readHits(hits);
      const auto visitLowest = [&](std::size_t hit, Word partners) {
        visit(64 * (hits_[hit] % blockWords) + hwy::Num0BitsBelowLS1Bit_Nonzero64(partners), hit);
      };
      for (std::size_t hit = 0; hit < hits; ++hit) visitLowest(hit, partners_[hit]);
      for (const std::size_t hit : std::span(richHits_).first(richHits)) {
        Word rest = partners_[hit] & (partners_[hit] - 1);
        for (; rest != 0; rest &= rest - 1) visitLowest(hit, rest);
      }
    }
  }

  /// Selects those of `size` placements, from `first` on, that avoid all the `common` diagonals.
  HWY_INLINE std::size_t select(Diagonals common, std::size_t first, std::size_t size) {
    // The members of std::array are compiled for the base instruction set, which has no Vector.
    constexpr std::size_t vectors = batchSize / 64 / vectorWords;
    Vector avoiding[vectors];
    for (Vector& vector : avoiding) vector = ones();
    for (const int diagonal : SetBits(common)) {
      const Word* bits = feed_.stream->avoiders.of(diagonal, -feed_.drop) + first / 64;
      for (std::size_t at = 0; at < vectors; ++at) {
        avoiding[at] = avoiding[at] & load(bits + at * vectorWords);
      }
    }
    alignas(64) std::array<Word, batchSize / 64> marks;
    for (std::size_t at = 0; at < vectors; ++at) {
      storeAligned(avoiding[at], &marks[at * vectorWords]);
    }
    if (size % 64 != 0) marks[size / 64] &= (Word{1} << (size % 64)) - 1;
    static_assert(std::endian::native == std::endian::little, "a word's bytes are read in order");
    return listSetBits<stride>(reinterpret_cast<const std::uint8_t*>(marks.data()),
                               divideUp<std::size_t>(size, 8), selected_.data());
  }

  HWY_INLINE std::size_t findHits(std::size_t selected) {
    const Code* batch = batch_;
    HWY_UNROLL(4)
    for (std::size_t index = 0; index < selected; ++index) {
      const Code* record = batch + selected_[index];
      marks_[index] =
          nonzeroWords([&](std::size_t word) HWY_ATTR { return table_.partners(record, 0, word); });
    }
    std::fill_n(&marks_[selected], vectorBytes, 0);
    return listFewSetBits<batchSize>(marks_.data(), selected, hits_.data());
  }

  /// Notes each hit's partners and group. Lists the few *rich* hits, which have several partners.
  HWY_NOINLINE std::size_t readHits(std::size_t hits) {
    for (std::size_t hit = 0; hit < hits; ++hit) {
      const Code* record = recordOf(hits_[hit]);
      partners_[hit] = table_.partnersInWord(record, hits_[hit] % blockWords);
      groups_[hit] = record[Pairs];
    }
    std::fill_n(&partners_[hits], 32, 0);
    const std::size_t bytes = 4 * divideUp<std::size_t>(hits, 32);
    for (std::size_t byte = 0; byte < bytes; ++byte) {
      marks_[byte] = nonzeroWords([&](std::size_t word) HWY_ATTR {
        const Vector partners = loadAligned(&partners_[8 * byte + word]);
        return partners & (partners + ones());
      });
    }
    return listSetBits<1>(marks_.data(), bytes, richHits_.data());
  }

  HWY_INLINE const Code* recordOf(std::size_t hit) const {
    return batch_ + selected_[hit / blockWords];
  }

  PartnerTable<Pairs, blockWords> table_;
  alignas(64) std::array<Word, mostHits + 32> partners_;
  const Blocks& blocks_;
  Feed feed_;
  const Code* batch_ = nullptr;
  std::array<std::uint16_t, batchSize + sparePositions> selected_;  // where their records begin
  alignas(64) std::array<std::uint8_t, batchSize + vectorBytes> marks_;
  std::array<std::uint16_t, mostHits + sparePositions> hits_;
  std::array<std::uint16_t, mostHits + sparePositions> richHits_;
  std::array<Code, mostHits> groups_;
};

template <int Pairs>
std::uint64_t weighWith(const Blocks& blocks, Feed feed, Counts weights) {
  return SparseJoin<Pairs>(blocks, feed).weigh(weights);
}

template <int Pairs>
void listWith(const Blocks& blocks, Feed feed, std::vector<Partners>& found) {
  SparseJoin<Pairs>(blocks, feed).list(found);
}

std::uint64_t weighPartners(const Blocks& blocks, Feed feed, Counts weights) {
  constexpr std::array byPairs{weighWith<1>, weighWith<2>, weighWith<3>,
                               weighWith<4>, weighWith<5>, weighWith<6>};
  static_assert(byPairs.size() == Stream::maxPairs);
  return byPairs[feed.stream->pairs - 1](blocks, feed, weights);
}

void listPartners(const Blocks& blocks, Feed feed, std::vector<Partners>& found) {
  constexpr std::array byPairs{listWith<1>, listWith<2>, listWith<3>,
                               listWith<4>, listWith<5>, listWith<6>};
  byPairs[feed.stream->pairs - 1](blocks, feed, found);
}

Kernel kernel() {
  return {.name = vectorWords == 1 ? "portable" : hwy::TargetName(HWY_TARGET),
          .vectorBytes = vectorBytes,
          .countPartners = countPartners,
          .weighPartners = weighPartners,
          .listPartners = listPartners};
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
