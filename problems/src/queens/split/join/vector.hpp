// The few operations on bit vectors that the kernel needs: on Highway's vectors or, where the CPU
// has none, on 64-bit words. Like the kernel, this is compiled once for each instruction set, and
// the guard below lets it in once for each.
#if defined(BACKTRACK_SPLIT_VECTOR) == defined(HWY_TARGET_TOGGLE)
#ifdef BACKTRACK_SPLIT_VECTOR
#undef BACKTRACK_SPLIT_VECTOR
#else
#define BACKTRACK_SPLIT_VECTOR
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace backtrack::detail::split::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Word = std::uint64_t;

/// Whether `popcountBytes` is one instruction.
constexpr bool hasBytePopcount = HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_NEON;

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

using Vector = Word;
constexpr std::size_t vectorWords = 1;

HWY_INLINE Vector zero() { return 0; }
HWY_INLINE Vector ones() { return ~Word{0}; }
HWY_INLINE Vector splat(Word word) { return word; }
template <int Bits>
HWY_INLINE Vector shiftLeft(Vector words) { return words << Bits; }
template <int Bits>
HWY_INLINE Vector shiftRight(Vector words) { return words >> Bits; }
HWY_INLINE Vector load(const Word* from) { return *from; }
HWY_INLINE Vector loadAligned(const Word* from) { return *from; }
HWY_INLINE void storeAligned(Vector bits, Word* to) { *to = bits; }
HWY_INLINE unsigned nonzeroWords(Vector bits) { return bits != 0 ? 1 : 0; }

HWY_INLINE Vector popcountBytes(Vector bits) {
  bits -= (bits >> 1) & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + ((bits >> 2) & 0x3333333333333333);
  return (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f;
}

HWY_INLINE void addToCells(Vector pairs, std::uint32_t* cells) {
  cells[0] += static_cast<std::uint32_t>(pairs);
  cells[1] += static_cast<std::uint32_t>(pairs >> 32);
}

#else

constexpr hn::ScalableTag<std::uint8_t> asBytes;
constexpr hn::ScalableTag<Word> asWords;
using Vector = hn::Vec<hn::ScalableTag<Word>>;
constexpr std::size_t vectorWords = hn::MaxLanes(asWords);

HWY_INLINE Vector zero() { return hn::Zero(asWords); }
HWY_INLINE Vector ones() { return hn::Not(zero()); }
HWY_INLINE Vector splat(Word word) { return hn::Set(asWords, word); }
template <int Bits>
HWY_INLINE Vector shiftLeft(Vector words) { return hn::ShiftLeft<Bits>(words); }
template <int Bits>
HWY_INLINE Vector shiftRight(Vector words) { return hn::ShiftRight<Bits>(words); }
HWY_INLINE Vector load(const Word* from) { return hn::LoadU(asWords, from); }
HWY_INLINE Vector loadAligned(const Word* from) { return hn::Load(asWords, from); }
HWY_INLINE void storeAligned(Vector bits, Word* to) { hn::Store(bits, asWords, to); }

/// One bit for each word of the vector, set unless the word is zero.
HWY_INLINE unsigned nonzeroWords(Vector bits) {
  std::array<std::uint8_t, 8> mask{};
  hn::StoreMaskBits(asWords, bits != zero(), mask.data());
  return mask[0];
}

HWY_INLINE Vector popcountBytes(Vector bits) {
  return hn::BitCast(asWords, hn::PopulationCount(hn::BitCast(asBytes, bits)));
}

/// Adds each 32 bits of the vector to a cell of their own.
HWY_INLINE void addToCells(Vector counts, std::uint32_t* cells) {
  constexpr hn::ScalableTag<std::uint32_t> asCells;
  hn::StoreU(hn::LoadU(asCells, cells) + hn::BitCast(asCells, counts), asCells, cells);
}

#endif

/// `listSetBits` writes the positions of the set bits in order, each times `Scale`, and returns how
/// many there are. It has no branch to mispredict, but it may write this many positions past the
/// last. The bytes must be followed by zeros up to a multiple of four.
constexpr std::size_t sparePositions = 32;

#if HWY_TARGET == HWY_AVX3_DL

template <std::uint16_t Scale>
HWY_INLINE std::size_t listSetBits(const std::uint8_t* bytes, std::size_t size,
                                   std::uint16_t* positions) {
  constexpr hn::ScalableTag<std::uint16_t> asPositions;
  auto all = hn::Iota(asPositions, 0) * hn::Set(asPositions, Scale);
  std::uint16_t* next = positions;
  HWY_UNROLL(4)
  for (std::size_t index = 0; index < size; index += 4) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, bytes + index, sizeof(bits));
    hn::StoreU(hn::Compress(all, hn::LoadMaskBits(asPositions, bytes + index)), asPositions, next);
    next += hwy::PopCount(bits);
    all = all + hn::Set(asPositions, 32 * Scale);
  }
  return next - positions;
}

#else

template <std::uint16_t Scale>
HWY_INLINE std::size_t listSetBits(const std::uint8_t* bytes, std::size_t size,
                                   std::uint16_t* positions) {
  static constexpr auto setBitsOf = [] {
    std::array<std::array<std::uint16_t, 8>, 256> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte) {
      std::size_t count = 0;
      for (std::uint16_t bit = 0; bit < 8; ++bit) {
        if ((byte & (1U << bit)) != 0) table[byte][count++] = bit * Scale;
      }
    }
    return table;
  }();
  constexpr hn::CappedTag<std::uint16_t, 8> asPositions;
  auto firstBit = hn::Zero(asPositions);
  std::uint16_t* next = positions;
  HWY_UNROLL(4)
  for (std::size_t index = 0; index < size; ++index) {
    const std::size_t byte = bytes[index];
    for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(asPositions)) {
      hn::StoreU(hn::LoadU(asPositions, &setBitsOf[byte][lane]) + firstBit, asPositions,
                 next + lane);
    }
    next += hwy::PopCount(byte);
    firstBit = firstBit + hn::Set(asPositions, 8 * Scale);
  }
  return next - positions;
}

#endif

}  // namespace backtrack::detail::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
