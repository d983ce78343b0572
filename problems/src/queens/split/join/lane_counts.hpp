// The sums of the dense join.
// Like vector.hpp, this is compiled once for each instruction set.
#if defined(BACKTRACK_SPLIT_LANE_COUNTS) == defined(HWY_TARGET_TOGGLE)
#ifdef BACKTRACK_SPLIT_LANE_COUNTS
#undef BACKTRACK_SPLIT_LANE_COUNTS
#else
#define BACKTRACK_SPLIT_LANE_COUNTS
#endif

#include <cstddef>
#include <cstdint>

#include "vector.hpp"

HWY_BEFORE_NAMESPACE();
namespace backtrack::detail::split::HWY_NAMESPACE {

/// A full adder for each bit. It adds two vectors to `sum`, and returns the carries.
HWY_INLINE Vector addWithCarry(Vector& sum, Vector one, Vector other) {
  const Vector differing = one ^ other;
  const Vector carries = (one & other) | (differing & sum);
  sum = sum ^ differing;
  return carries;
}

/// Counts the set bits of many vectors, for each byte lane. Where a popcount of bytes takes several
/// instructions, carry-save adders come first, so that one popcount serves four vectors.
class LaneCounts {
 public:
  /// In vectors. One adds 2 at most to a byte of `fours_`, on average, or 8 to one of `units_`.
  static constexpr std::size_t capacity = hasBytePopcount ? 255 / 8 : 255 / 2;

  HWY_INLINE LaneCounts() : ones_(zero()), twos_(zero()), units_(zero()), fours_(zero()) {}

  HWY_INLINE void add(Vector first, Vector second, Vector third, Vector fourth) {
    if constexpr (hasBytePopcount) {
      units_ = units_ + (popcountBytes(first) + popcountBytes(second)) +
               (popcountBytes(third) + popcountBytes(fourth));
    } else {
      const Vector someTwos = addWithCarry(ones_, first, second);
      const Vector otherTwos = addWithCarry(ones_, third, fourth);
      fours_ = fours_ + popcountBytes(addWithCarry(twos_, someTwos, otherTwos));
    }
  }

  HWY_INLINE void add(Vector first, Vector second) {
    if constexpr (hasBytePopcount) {
      units_ = units_ + (popcountBytes(first) + popcountBytes(second));
    } else {
      const Vector someTwos = addWithCarry(ones_, first, second);
      fours_ = fours_ + popcountBytes(twos_ & someTwos);
      twos_ = twos_ ^ someTwos;
    }
  }

  /// Widens the bytes by masks and shifts, which puts them in the order of `Lanes::byteOf`.
  HWY_INLINE void addTo(std::uint32_t* cells) const {
    const Vector twos = popcountBytes(twos_);
    const Vector units = units_ + popcountBytes(ones_) + twos + twos;
    const Vector lowBytes = splat(0x00ff00ff00ff00ff);
    const Vector evenBytes = (units & lowBytes) + shiftLeft<2>(fours_ & lowBytes);
    const Vector oddBytes =
        (shiftRight<8>(units) & lowBytes) + shiftLeft<2>(shiftRight<8>(fours_) & lowBytes);
    const Vector lowHalves = splat(0x0000ffff0000ffff);
    constexpr std::size_t cellsPerVector = vectorBytes / 4;
    addToCells(evenBytes & lowHalves, cells);
    addToCells(oddBytes & lowHalves, cells + cellsPerVector);
    addToCells(shiftRight<16>(evenBytes) & lowHalves, cells + 2 * cellsPerVector);
    addToCells(shiftRight<16>(oddBytes) & lowHalves, cells + 3 * cellsPerVector);
  }

 private:
  Vector ones_;   // for each bit, the lowest bit of its count
  Vector twos_;   // and the next one
  Vector units_;  // for each byte, a count
  Vector fours_;  // and one whose units are worth four
};

}  // namespace backtrack::detail::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
