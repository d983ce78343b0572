// Turns bit vectors into lists of positions, for the sparse join.
// Like vector.hpp, this is compiled once for each instruction set.
#if defined(BACKTRACK_SPLIT_BIT_LISTS) == defined(HWY_TARGET_TOGGLE)
#ifdef BACKTRACK_SPLIT_BIT_LISTS
#undef BACKTRACK_SPLIT_BIT_LISTS
#else
#define BACKTRACK_SPLIT_BIT_LISTS
#endif

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "vector.hpp"

HWY_BEFORE_NAMESPACE();
namespace backtrack::detail::split::HWY_NAMESPACE {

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

/// For each byte, the positions of its set bits, each times `Scale`.
template <std::uint16_t Scale>
constexpr auto setBitsOf = [] {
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

/// Returns the end of the positions.
template <std::uint16_t Scale>
HWY_INLINE std::uint16_t* listByte(std::size_t byte, hn::Vec<decltype(asPositions)> firstBit,
                                   std::uint16_t* positions) {
  for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(asPositions)) {
    hn::StoreU(hn::LoadU(asPositions, &setBitsOf<Scale>[byte][lane]) + firstBit, asPositions,
               positions + lane);
  }
  return positions + hwy::PopCount(byte);
}

template <std::uint16_t Scale>
HWY_INLINE std::size_t listSetBits(const std::uint8_t* bytes, std::size_t size,
                                   std::uint16_t* positions) {
  auto firstBit = hn::Zero(asPositions);
  std::uint16_t* next = positions;
  HWY_UNROLL(4)
  for (std::size_t index = 0; index < size; ++index) {
    next = listByte<Scale>(bytes[index], firstBit, next);
    firstBit = firstBit + hn::Set(asPositions, 8 * Scale);
  }
  return next - positions;
}

#endif

/// The same where many bytes are zero, which it first passes over. The bytes must be followed by a
/// vector of zeros.
template <std::size_t MostBytes>
HWY_INLINE std::size_t listFewSetBits(const std::uint8_t* bytes, std::size_t size,
                                      std::uint16_t* positions) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_SSE4
  std::array<std::uint8_t, MostBytes / 8 + sizeof(Word)> isNonzero;
  for (std::size_t at = 0; at < size; at += vectorBytes) {
    hn::StoreMaskBits(asBytes, hn::LoadU(asBytes, bytes + at) != hn::Zero(asBytes),
                      &isNonzero[at / 8]);
  }
  std::array<std::uint16_t, MostBytes + sparePositions> firstBits;
  const std::size_t nonzero = listSetBits<8>(isNonzero.data(), (size + 7) / 8, firstBits.data());
  std::uint16_t* next = positions;
  HWY_UNROLL(2)
  for (std::size_t at = 0; at < nonzero; ++at) {
    next = listByte<1>(bytes[firstBits[at] / 8], hn::Set(asPositions, firstBits[at]), next);
  }
  return next - positions;
#else
  return listSetBits<1>(bytes, size, positions);
#endif
}

}  // namespace backtrack::detail::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
