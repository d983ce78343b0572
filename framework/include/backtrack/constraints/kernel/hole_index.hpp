// Finds the entry of the log that removed a value. It is a hash table with chains, from which the
// latest item always goes first, so that no removal needs a search.
#pragma once

#include <backtrack/constraints/kernel/variable.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace backtrack::csp {

class HoleIndex {
 public:
  void clear() {
    while (!items_.empty()) removeLatest();
  }

  void add(Variable x, Value value, std::uint32_t position) {
    std::uint32_t& head = heads_[bucketOf(x, value)];
    items_.push_back({value, x, position, head});
    head = static_cast<std::uint32_t>(items_.size() - 1);
  }

  void removeLatest() {
    const Item& item = items_.back();
    heads_[bucketOf(item.variable, item.value)] = item.next;
    items_.pop_back();
  }

  std::optional<std::uint32_t> find(Variable x, Value value) const {
    for (std::uint32_t i = heads_[bucketOf(x, value)]; i != none; i = items_[i].next) {
      if (items_[i].value == value && items_[i].variable.index == x.index)
        return items_[i].position;
    }
    return std::nullopt;
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  static constexpr std::size_t bucketCount = 65'521;  // a prime, so that round values spread too

  struct Item {
    Value value;
    Variable variable;
    std::uint32_t position;
    std::uint32_t next;
  };

  /// The values of one variable stay side by side in memory.
  static std::size_t bucketOf(Variable x, Value value) {
    constexpr std::uint64_t spacing = 40'499;  // near the golden section of the table
    return (spacing * x.index + static_cast<std::uint64_t>(value)) % bucketCount;
  }

  std::vector<std::uint32_t> heads_ = std::vector<std::uint32_t>(bucketCount, none);
  std::vector<Item> items_;
};

}  // namespace backtrack::csp
