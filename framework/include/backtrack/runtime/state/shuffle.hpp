// A seeded order of each node's candidates. It depends on the path alone, as the engine requires.
#pragma once

#include <backtrack/values/random.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace backtrack::runtime {

/// Until `start`, it leaves the order as it is.
class Shuffle {
 public:
  void start(std::uint64_t seed) { path_.push_back({seed}); }

  void descend(std::size_t move) {
    if (!path_.empty()) path_.push_back({Random(path_.back().seed + move).next()});
  }
  void ascend() {
    if (!path_.empty()) path_.pop_back();
  }

  /// The candidate that has this place. Those past `mostShuffled` keep theirs.
  std::size_t candidateAt(std::size_t place, std::size_t width) {
    if (path_.empty()) return place;
    auto& [seed, order] = path_.back();
    if (order.empty()) {
      while (order.size() < std::min(width, mostShuffled))
        order.push_back(static_cast<std::uint16_t>(order.size()));
      Random(~seed).shuffle(order);
    }
    return place < order.size() ? order[place] : place;
  }

 private:
  static constexpr std::size_t mostShuffled = 1 << 16;

  struct Node {
    std::uint64_t seed;
    std::vector<std::uint16_t> order{};
  };

  std::vector<Node> path_;
};

}  // namespace backtrack::runtime
