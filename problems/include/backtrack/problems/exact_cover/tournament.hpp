// Numbers that change, and at any time the first place of the least one.
//
//   backtrack::detail::Tournament sizes({3, 1, 1});
//   sizes.set(1, 2);
//   sizes.winner();   // 2
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace backtrack::detail {

/// A binary tree in an array, whose node i has the lesser of its children 2i and 2i + 1.
class Tournament {
 public:
  explicit Tournament(const std::vector<std::uint32_t>& numbers)
      : leaves_(std::bit_ceil(numbers.size())),
        nodes_(2 * leaves_, std::numeric_limits<std::uint32_t>::max()) {
    for (std::size_t place = 0; place < numbers.size(); ++place) set(place, numbers[place]);
  }

  std::uint32_t operator[](std::size_t place) const { return nodes_[leaves_ + place]; }
  std::uint32_t least() const { return nodes_[1]; }

  void set(std::size_t place, std::uint32_t number) {
    for (std::size_t i = leaves_ + place; i > 0 && nodes_[i] != number; i /= 2) {
      nodes_[i] = number;
      number = std::min(number, nodes_[i ^ 1]);
    }
  }

  std::size_t winner() const {
    std::size_t i = 1;
    while (i < leaves_) i = nodes_[2 * i] == nodes_[i] ? 2 * i : 2 * i + 1;
    return i - leaves_;
  }

 private:
  std::size_t leaves_;
  std::vector<std::uint32_t> nodes_;
};

}  // namespace backtrack::detail
