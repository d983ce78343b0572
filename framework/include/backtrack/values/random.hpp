// A seeded generator that gives the same numbers with every compiler and standard library, which
// the distributions of <random> do not.
//
//   backtrack::Random random(seed);
//   auto column = random.below(8);
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace backtrack {

/// This is SplitMix64, with its published constants.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// As a seed, it gives a generator that goes on from here.
  std::uint64_t state() const { return state_; }

  std::uint64_t next() {
    state_ += 0x9e3779b97f4a7c15U;
    std::uint64_t mixed = state_;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebU;
    return mixed ^ (mixed >> 31);
  }

  /// A number from 0 to `limit` - 1.
  std::size_t below(std::size_t limit) { return static_cast<std::size_t>(next() % limit); }

  template <class Items>
  void shuffle(Items& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace backtrack
