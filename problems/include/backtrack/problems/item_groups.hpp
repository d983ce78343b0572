// Equal items gathered into groups, in the order of their first appearance. A search that chooses
// groups instead of items gives each result once, however items repeat.
//
//   backtrack::ItemGroups groups(std::vector{7, 3, 7});   // values 7 3, counts 2 1
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <map>
#include <vector>

namespace backtrack {

template <class T>
struct ItemGroups {
  explicit ItemGroups(const std::vector<T>& items) {
    if constexpr (std::totally_ordered<T>) {
      std::map<T, std::size_t> known;
      for (const T& item : items) add(item, known.try_emplace(item, values.size()).first->second);
    } else {
      for (const T& item : items) {
        add(item, static_cast<std::size_t>(std::ranges::find(values, item) - values.begin()));
      }
    }
  }

  bool operator==(const ItemGroups&) const = default;

  std::vector<T> values;
  std::vector<std::size_t> counts;
  std::vector<std::size_t> groupOfItem;

 private:
  void add(const T& item, std::size_t group) {
    if (group == values.size()) {
      values.push_back(item);
      counts.push_back(0);
    }
    ++counts[group];
    groupOfItem.push_back(group);
  }
};

}  // namespace backtrack
