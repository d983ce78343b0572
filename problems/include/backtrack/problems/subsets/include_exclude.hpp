// Subsets as a binary tree: leave each item out, or take it. The last item is decided first, so
// the subsets come out in binary-counting order.
//
//   backtrack::all(backtrack::BinarySubsets(std::vector{1, 2})).value;   // {}, {1}, {2}, {1 2}
#pragma once

#include <backtrack/contract/text.hpp>
#include <backtrack/problems/item_groups.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace backtrack {

/// A move says whether the next item is taken. With `size`, exactly that many are.
template <class T>
class BinarySubsets {
 public:
  explicit BinarySubsets(const std::vector<T>& items, std::optional<std::size_t> size = {})
      : size_(size) {
    const ItemGroups<T> groups(items);
    for (std::size_t group = groups.values.size(); group-- > 0;) {
      for (std::size_t copies = groups.counts[group]; copies-- > 0;) {
        items_.push_back({groups.values[group], copies});
      }
    }
  }

  std::vector<bool> candidates() const {
    return decided_.size() < items_.size() ? std::vector{false, true} : std::vector<bool>{};
  }

  bool allows(bool take) const {
    if (!take) return !mustTake() && fits(taken_.size(), taken_.size() + undecided() - 1);
    // Taking an item commits to the equal ones after it, so that each subset has one path.
    return fits(taken_.size() + 1 + next().equalAfter, taken_.size() + undecided());
  }

  void apply(bool take) {
    if (take) taken_.push_back(next().value);
    decided_.push_back(take);
  }

  void undo(bool take) {
    decided_.pop_back();
    if (take) taken_.pop_back();
  }

  bool isComplete() const { return undecided() == 0 && fits(taken_.size(), taken_.size()); }
  std::vector<T> solution() const { return {taken_.rbegin(), taken_.rend()}; }

  std::string describe(bool take) const {
    return (take ? "take " : "leave out ") + toText(next().value);
  }
  std::string explain(bool take) const {
    return !take && mustTake() ? "an equal item was taken" : "the size would be missed";
  }
  std::string view() const { return '{' + toText(solution()) + '}'; }

 private:
  struct Item {
    T value;
    std::size_t equalAfter;
  };

  const Item& next() const { return items_[decided_.size()]; }
  std::size_t undecided() const { return items_.size() - decided_.size(); }
  bool mustTake() const {
    return !decided_.empty() && decided_.back() && items_[decided_.size() - 1].equalAfter > 0;
  }
  bool fits(std::size_t least, std::size_t most) const {
    return !size_ || (least <= *size_ && *size_ <= most);
  }

  std::vector<Item> items_;  // in the order of deciding
  std::optional<std::size_t> size_;
  std::vector<bool> decided_;
  std::vector<T> taken_;
};

}  // namespace backtrack
