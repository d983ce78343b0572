// A set of the numbers below some size, which only shrinks as the search goes down. It is a bit set
// in slots, so the search restores it.
#pragma once

#include <backtrack/constraints/kernel/wiring.hpp>
#include <backtrack/set_bits.hpp>

#include <cstddef>
#include <cstdint>

namespace backtrack::csp {

class ShrinkingSet {
 public:
  ShrinkingSet() = default;

  /// The set starts with all the numbers below `size`.
  ShrinkingSet(Wiring& wiring, std::size_t size)
      : wordCount_(static_cast<std::uint32_t>(size + 63) / 64) {
    constexpr std::int64_t fullWord = -1;
    first_ = wiring.addSlots(size / 64, fullWord);
    const auto rest = static_cast<std::int64_t>(size % 64);
    if (rest != 0) wiring.addSlots(1, static_cast<std::int64_t>(bitsBetween(0, rest - 1)));
  }

  std::uint64_t word(const Domains& domains, std::size_t index) const {
    return domains.get(first_ + index);
  }

  bool contains(const Domains& domains, std::size_t number) const {
    return (word(domains, number / 64) >> number % 64 & 1) != 0;
  }

  /// Keeps only these bits of one word, and returns whether it has lost any.
  bool keep(Domains& domains, std::size_t index, std::uint64_t bits) const {
    const std::uint64_t before = word(domains, index);
    if ((before & ~bits) == 0) return false;
    domains.set(first_ + index, static_cast<std::int64_t>(before & bits));
    return true;
  }

  void erase(Domains& domains, std::size_t number) const {
    keep(domains, number / 64, ~(std::uint64_t{1} << number % 64));
  }

  [[gnu::always_inline]] void forEach(const Domains& domains, const auto& visit) const {
    for (std::size_t index = 0; index < wordCount_; ++index) {
      for (const int bit : SetBits(word(domains, index))) visit(64 * index + bit);
    }
  }

  /// Returns the bits of one word whose numbers pass the test.
  [[gnu::always_inline]] std::uint64_t select(const Domains& domains, std::size_t index,
                                              const auto& test) const {
    std::uint64_t passed = 0;
    for (const int bit : SetBits(word(domains, index)))
      passed |= std::uint64_t{test(64 * index + bit)} << bit;
    return passed;
  }

  void keepIf(Domains& domains, const auto& stays) const {
    for (std::size_t index = 0; index < wordCount_; ++index)
      keep(domains, index, select(domains, index, stays));
  }

 private:
  Slot first_;
  std::uint32_t wordCount_ = 0;
};

}  // namespace backtrack::csp
