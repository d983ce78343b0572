// Subsets in preorder: every node is a subset, and its children add one later item.
//
//   backtrack::all(backtrack::Subsets(std::vector{1, 2})).value;   // {}, {1}, {1 2}, {2}
#pragma once

#include <backtrack/contract/text.hpp>
#include <backtrack/problems/item_groups.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

namespace backtrack {

/// Items are laid out with equal ones side by side. A move is a group of equal items, and takes
/// the first of them that lies after the last item taken. With `size`, exactly that many are taken.
template <class T>
class Subsets {
 public:
  static constexpr bool extendsComplete = true;

  explicit Subsets(const std::vector<T>& items, std::optional<std::size_t> size = {})
      : groups_(items),
        fewest_(size.value_or(0)),
        repeats_(groups_.values.size() < items.size()),
        levels_(items.size() + 1) {
    std::vector<std::uint32_t> groupAt;
    for (std::uint32_t group = 0; group < groups_.counts.size(); ++group) {
      groupAt.insert(groupAt.end(), groups_.counts[group], group);
    }
    // Offer no group after which too few items are left to reach the size.
    for (std::size_t taken = 0; taken < size.value_or(items.size() + 1); ++taken) {
      const std::size_t needed = size ? *size - taken : 1;
      if (needed > items.size()) break;
      levels_[taken].end = groupAt[items.size() - needed] + 1;
    }
  }

  auto candidates() const {
    const Level& level = levels_[chosen_.size()];
    return std::views::iota(std::min(level.first, level.end), level.end);
  }

  [[gnu::always_inline]] void apply(std::uint32_t group) {
    chosen_.emplace_back(groups_.values[group]);  // GCC inlines this, and not push_back
    levels_[chosen_.size()].first = group + 1;
    if (repeats_ && --groups_.counts[group] > 0) [[unlikely]]
      levels_[chosen_.size()].first = group;
  }

  void undo(std::uint32_t group) {
    if (repeats_) [[unlikely]]
      ++groups_.counts[group];
    chosen_.pop_back();
  }

  bool isComplete() const { return chosen_.size() >= fewest_; }
  const std::vector<T>& solution() const { return chosen_; }

  std::string describe(std::uint32_t group) const { return "add " + toText(groups_.values[group]); }
  std::string view() const { return '{' + toText(chosen_) + '}'; }

 private:
  /// The groups on offer once a certain number of items is taken.
  struct Level {
    std::uint32_t first = 0;
    std::uint32_t end = 0;  // stays 0 where the size is reached
  };

  ItemGroups<T> groups_;  // counts what is left of each group
  std::size_t fewest_;    // items in a solution
  bool repeats_;
  std::vector<Level> levels_;
  std::vector<T> chosen_;
};

}  // namespace backtrack
