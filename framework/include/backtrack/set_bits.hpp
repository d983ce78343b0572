// The set bits of a word as a range of indices, lowest first: the fastest `candidates()` there is.
//
//   backtrack::SetBits candidates() const { return backtrack::SetBits(freeColumns); }
//   for (int index : backtrack::SetBits(0b1010)) print(index);   // 1, then 3
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>

namespace backtrack {

/// Its own iterator: a position in the range is the bits that are left.
class SetBits {
 public:
  using value_type = int;
  using difference_type = std::ptrdiff_t;
  static constexpr bool selfContained = true;

  constexpr SetBits() = default;
  constexpr explicit SetBits(std::uint64_t word) : word_(word) {}

  constexpr SetBits begin() const { return *this; }
  static constexpr SetBits end() { return {}; }
  constexpr bool empty() const { return word_ == 0; }
  constexpr std::size_t size() const { return static_cast<std::size_t>(std::popcount(word_)); }
  constexpr std::uint64_t word() const { return word_; }

#ifdef __GNUC__
  constexpr int operator*() const { return __builtin_ctzll(word_); }  // no test for zero
#else
  constexpr int operator*() const { return std::countr_zero(word_); }
#endif
  constexpr SetBits& operator++() {
    word_ &= word_ - 1;
    return *this;
  }
  constexpr SetBits operator++(int) {
    const SetBits before = *this;
    ++*this;
    return before;
  }
  constexpr bool operator==(const SetBits&) const = default;

 private:
  std::uint64_t word_ = 0;
};

}  // namespace backtrack
