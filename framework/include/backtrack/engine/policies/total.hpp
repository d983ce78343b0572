// Adds up the solutions in a type of the caller's choice.
#pragma once

#include <backtrack/engine/policy.hpp>
#include <backtrack/values/heap_bytes.hpp>
#include <backtrack/values/wide_count.hpp>

#include <concepts>
#include <cstdint>

namespace backtrack::detail {

template <class T>
struct Total : Observer {
  static constexpr bool addsUpSolutions = true;

  void countedSolutions(std::uint64_t solutions) const { *total += T(solutions); }
  bool found(const auto& /*problem*/, const auto& /*solution*/) const { return hasRoomFor(T(0)); }

  /// Whether the total would still be below the limit.
  bool hasRoomFor([[maybe_unused]] const T& more) const {
    if constexpr (std::same_as<T, WideCount>) return limit == nullptr || *total + more < *limit;
    return true;
  }

  T* total = nullptr;
  const WideCount* limit = nullptr;  ///< pauses at the solution of this number
};

/// Doubles and adds, since T need offer no more than `+=`.
template <class T>
T convertCount(const WideCount& count) {
  if constexpr (std::same_as<T, WideCount>) {
    return count;
  } else {
    constexpr std::size_t bitsPerWord = 64;
    T value(0);
    const WideCount::Words words = count.words();
    for (std::size_t bitsLeft = bitsPerWord * words.size(); bitsLeft > 0; --bitsLeft) {
      const std::size_t bit = bitsLeft - 1;
      value += T(value);
      if ((words[bit / bitsPerWord] >> (bit % bitsPerWord) & 1) != 0) value += T(1);
    }
    return value;
  }
}

/// A count in a user's type, and beside it the one for the statistics, which stops at 64 bits.
template <class T>
struct CountIn {
  explicit CountIn(std::uint64_t count)
      : value(count < 2 ? T(count == 0 ? 0 : 1) : convertCount<T>(count)), saturated(count) {}

  void operator+=(const CountIn& more) {
    value += more.value;
    if (addCarries(saturated, more.saturated)) saturated = UINT64_MAX;
  }

  std::size_t heapBytes() const { return detail::heapBytes(value); }

  T value;
  std::uint64_t saturated;
};

}  // namespace backtrack::detail
