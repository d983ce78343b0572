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
HWY_INLINE Vector shiftLeft(Vector words) {
  return words << Bits;
}
template <int Bits>
HWY_INLINE Vector shiftRight(Vector words) {
  return words >> Bits;
}
HWY_INLINE Vector load(const Word* from) { return *from; }
HWY_INLINE Vector loadAligned(const Word* from) { return *from; }
HWY_INLINE void storeAligned(Vector bits, Word* to) { *to = bits; }
HWY_INLINE unsigned nonzeroWordsOf(Vector bits) { return bits != 0 ? 1 : 0; }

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
HWY_INLINE Vector shiftLeft(Vector words) {
  return hn::ShiftLeft<Bits>(words);
}
template <int Bits>
HWY_INLINE Vector shiftRight(Vector words) {
  return hn::ShiftRight<Bits>(words);
}
HWY_INLINE Vector load(const Word* from) { return hn::LoadU(asWords, from); }
HWY_INLINE Vector loadAligned(const Word* from) { return hn::Load(asWords, from); }
HWY_INLINE void storeAligned(Vector bits, Word* to) { hn::Store(bits, asWords, to); }

/// One bit for each word of the vector, set unless the word is zero.
HWY_INLINE unsigned nonzeroWordsOf(Vector bits) {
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

constexpr std::size_t vectorBytes = 8 * vectorWords;

/// One bit for each of eight words, set unless it is zero. `vectorAt` gives them from a word on.
HWY_INLINE std::uint8_t nonzeroWords(const auto& vectorAt) {
#if HWY_TARGET == HWY_AVX2
  // Half of each word's verdict is enough, so one instruction can read those of two vectors.
  constexpr hn::ScalableTag<std::uint32_t> asHalves;
  const auto low = hn::BitCast(asHalves, hn::VecFromMask(asWords, vectorAt(0) == zero()));
  const auto high =
      hn::BitCast(asHalves, hn::VecFromMask(asWords, vectorAt(vectorWords) == zero()));
  std::array<std::uint8_t, 8> isZero{};
  hn::StoreMaskBits(asHalves, hn::MaskFromVec(hn::ConcatEven(asHalves, high, low)), isZero.data());
  return static_cast<std::uint8_t>(~isZero[0]);
#else
  unsigned words = 0;
  for (std::size_t word = 0; word < 8; word += vectorWords)
    words |= nonzeroWordsOf(vectorAt(word)) << word;
  return static_cast<std::uint8_t>(words);
#endif
}

}  // namespace backtrack::detail::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
