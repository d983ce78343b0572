// A count of any size. One that fits 64 bits takes no allocation.
//
//   backtrack::WideCount total = UINT64_MAX;
//   total += 1;   // words() is {0, 1}
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace backtrack {

namespace detail {

/// Returns whether the sum has wrapped around.
inline bool addCarries(std::uint64_t& sum, std::uint64_t more) {
  sum += more;
  return sum < more;
}

}  // namespace detail

class WideCount {
 public:
  using Words = std::vector<std::uint64_t>;  ///< the least significant first

  WideCount(std::uint64_t value = 0) : low_(value) {}  // NOLINT(google-explicit-constructor)
  explicit WideCount(Words words) : low_(words.empty() ? 0 : words.front()) {
    while (!words.empty() && words.back() == 0) words.pop_back();
    if (words.size() > 1) high_ = new Words(words.begin() + 1, words.end());
  }
  WideCount(const WideCount& other)
      : low_(other.low_), high_(other.fits64Bits() ? nullptr : new Words(*other.high_)) {}
  WideCount(WideCount&& other) noexcept
      : low_(other.low_), high_(std::exchange(other.high_, nullptr)) {}
  WideCount& operator=(WideCount other) noexcept {
    low_ = other.low_;
    std::swap(high_, other.high_);
    return *this;
  }
  ~WideCount() { delete high_; }

  bool fits64Bits() const { return high_ == nullptr; }
  std::uint64_t saturated() const { return fits64Bits() ? low_ : UINT64_MAX; }
  std::size_t size() const { return fits64Bits() ? 1 : 1 + high_->size(); }

  std::size_t heapBytes() const {
    constexpr std::size_t ofVector = 48;  // itself, and two allocations
    return fits64Bits() ? 0 : ofVector + sizeof low_ * high_->capacity();
  }

  Words words() const {
    Words all(size());
    for (std::size_t place = 0; place < size(); ++place) all[place] = word(place);
    return all;
  }

  WideCount& operator+=(const WideCount& more) {
    const bool carries = detail::addCarries(low_, more.low_);
    if (carries || !more.fits64Bits()) [[unlikely]]
      addHigh(more, carries);
    return *this;
  }

  [[gnu::noinline]] WideCount operator+(const WideCount& more) const {
    WideCount sum = *this;
    sum += more;
    return sum;
  }

  /// `less` must not be greater.
  WideCount& operator-=(const WideCount& less) {
    Words all = words();
    bool borrows = false;
    for (std::size_t place = 0; place < all.size(); ++place) {
      std::uint64_t owed = place < less.size() ? less.word(place) : 0;
      borrows = detail::addCarries(owed, borrows ? 1 : 0) || all[place] < owed;
      all[place] -= owed;
    }
    *this = WideCount(std::move(all));
    return *this;
  }

  bool operator<(const WideCount& other) const {
    if (size() != other.size()) return size() < other.size();
    std::size_t place = size() - 1;
    while (place > 0 && word(place) == other.word(place)) --place;
    return word(place) < other.word(place);
  }
  bool operator==(const WideCount& other) const { return !(*this < other) && !(other < *this); }

 private:
  std::uint64_t word(std::size_t place) const { return place == 0 ? low_ : (*high_)[place - 1]; }

  void addHigh(const WideCount& more, bool carries) {
    const std::size_t places = more.size();
    if (fits64Bits()) high_ = new Words;
    for (std::size_t place = 1; carries || place < places; ++place) {
      if (place == size()) high_->resize(place);
      std::uint64_t& sum = (*high_)[place - 1];
      const std::uint64_t carry = carries ? 1 : 0;
      carries = detail::addCarries(sum, place < places ? more.word(place) : 0);
      if (detail::addCarries(sum, carry)) carries = true;
    }
  }

  std::uint64_t low_;
  Words* high_ = nullptr;  // owned; <memory> would slow the compilation of a small program
};

}  // namespace backtrack
