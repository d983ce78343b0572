// Permutations, one position at a time, from the items that are not used yet. They come out in
// lexicographic order, where items rank by their first appearance.
//
//   backtrack::all(backtrack::Permutations(std::vector{1, 1, 2})).value;   // 112, 121, 211
#pragma once

#include <backtrack/contract/text.hpp>
#include <backtrack/problems/item_groups.hpp>
#include <backtrack/problems/permutations/index_set.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace backtrack {

/// A move is a group of equal items. With `size`, only that many items are arranged.
template <class T>
class Permutations {
 public:
  explicit Permutations(const std::vector<T>& items, std::optional<std::size_t> size = {})
      : groups_(items),
        size_(size.value_or(items.size())),
        unused_(size_ <= items.size() ? groups_.values.size() : 0) {}

  auto candidates() const { return unused_.members(); }

  [[gnu::always_inline]] void apply(std::size_t group) {
    if (--groups_.counts[group] == 0) unused_.erase(group);
    chosen_.push_back(groups_.values[group]);
  }

  void undo(std::size_t group) {
    chosen_.pop_back();
    if (groups_.counts[group]++ == 0) unused_.insert(group);
  }

  bool isComplete() const { return chosen_.size() == size_; }
  const std::vector<T>& solution() const { return chosen_; }

  std::string describe(std::size_t group) const { return toText(groups_.values[group]); }
  std::string view() const { return toText(chosen_, true); }

 private:
  ItemGroups<T> groups_;  // counts what is left of each group
  std::size_t size_;
  detail::IndexSet unused_;  // the groups with items left
  std::vector<T> chosen_;
};

}  // namespace backtrack
