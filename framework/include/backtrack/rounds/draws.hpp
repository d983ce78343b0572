// The solutions that `nth` or `sample` wants, by their numbers from 1.
#pragma once

#include <backtrack/values/random.hpp>
#include <backtrack/values/wide_count.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <vector>

namespace backtrack::detail {

/// A uniform number from 1 to `total`. It draws as many bits as that has, until they are less.
inline WideCount drawUpTo(const WideCount& total, Random& random) {
  WideCount::Words words = total.words();
  const int unusedBits = std::countl_zero(words.back());
  while (true) {
    for (std::uint64_t& word : words) word = random.next();
    words.back() >>= unusedBits;
    WideCount number(words);
    if (!(number < total)) continue;
    number += 1;
    return number;
  }
}

/// It is a template only so that a program that draws nothing does not compile it.
template <class Number = WideCount>
class Draws {
 public:
  Draws() = default;

  explicit Draws(const Number& only) : drawn_{only}, ascending_{only} {
    if (only == 0) throw std::invalid_argument("solutions are numbered from 1");
  }

  Draws(const Number& total, std::size_t count, std::uint64_t seed) {
    Random random(seed);
    while (total != 0 && drawn_.size() < count) drawn_.push_back(drawUpTo(total, random));
    ascending_ = drawn_;
    std::sort(ascending_.begin(), ascending_.end());
    ascending_.erase(std::unique(ascending_.begin(), ascending_.end()), ascending_.end());
  }

  /// Each number once, in the order in which one walk meets them.
  const std::vector<Number>& ascending() const { return ascending_; }

  /// Takes something for each of those, and returns it for each draw; or nothing if any is missing.
  template <class T>
  std::vector<T> asDrawn(const std::vector<T>& found) const {
    std::vector<T> result;
    if (found.size() < ascending_.size()) return result;
    for (const Number& number : drawn_) {
      const auto place = std::lower_bound(ascending_.begin(), ascending_.end(), number);
      result.push_back(found[static_cast<std::size_t>(place - ascending_.begin())]);
    }
    return result;
  }

 private:
  std::vector<Number> drawn_;
  std::vector<Number> ascending_;
};

}  // namespace backtrack::detail
