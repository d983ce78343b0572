// Permutations by swapping: fill each position with one of the items at or after it.
//
//   backtrack::all(backtrack::SwapPermutations(std::vector{1, 2, 3})).value;   // 123, 132, 213,
//   ...
#pragma once

#include <backtrack/contract/text.hpp>
#include <backtrack/problems/item_groups.hpp>

#include <cstddef>
#include <optional>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

namespace backtrack {

/// A move is the position to swap with. With `size`, only that many items are arranged.
template <class T>
class SwapPermutations {
 public:
  explicit SwapPermutations(const std::vector<T>& items, std::optional<std::size_t> size = {})
      : groups_(items), order_(groups_.groupOfItem), size_(size.value_or(items.size())) {}

  auto candidates() const {
    return std::views::iota(chosen_.size(), size_ <= order_.size() ? order_.size() : 0);
  }

  /// An equal item earlier in the unfilled part has had its turn at this position.
  bool allows(std::size_t from) const {
    if (groups_.counts[order_[from]] == 1) return true;
    for (std::size_t earlier = from; earlier-- > chosen_.size();) {
      if (order_[earlier] == order_[from]) return false;
    }
    return true;
  }

  void apply(std::size_t from) {
    std::swap(order_[chosen_.size()], order_[from]);
    chosen_.push_back(groups_.values[order_[chosen_.size()]]);
  }

  void undo(std::size_t from) {
    chosen_.pop_back();
    std::swap(order_[chosen_.size()], order_[from]);
  }

  bool isComplete() const { return chosen_.size() == size_; }
  const std::vector<T>& solution() const { return chosen_; }

  std::string describe(std::size_t from) const {
    return "swap in " + toText(groups_.values[order_[from]]);
  }
  static std::string explain(std::size_t /*from*/) { return "an equal item has stood here"; }
  std::string view() const {
    std::string text = toText(chosen_, true);
    for (std::size_t i = chosen_.size(); i < order_.size(); ++i) {
      text += ' ' + toText(groups_.values[order_[i]]);
    }
    return text;
  }

 private:
  ItemGroups<T> groups_;
  std::vector<std::size_t> order_;  // the group of the item at each position
  std::size_t size_;
  std::vector<T> chosen_;
};

}  // namespace backtrack
