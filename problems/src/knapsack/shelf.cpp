#include <backtrack/problems/knapsack/shelf.hpp>

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace backtrack {
namespace {

bool isMoreEfficient(const KnapsackItem& one, const KnapsackItem& other) {
  if (one.weight == 0 || other.weight == 0) return one.weight < other.weight;
  return __int128_t{one.value} * other.weight > __int128_t{other.value} * one.weight;
}

}  // namespace

Shelf::Shelf(const std::vector<KnapsackItem>& items, Ties ties)
    : inputIndices_(items.size()), totals_(1) {
  if (std::ranges::any_of(items, [](auto item) { return item.value < 0 || item.weight < 0; })) {
    throw std::invalid_argument("values and weights must not be negative");
  }
  std::iota(inputIndices_.begin(), inputIndices_.end(), 0);
  std::ranges::sort(inputIndices_, [&](std::size_t i, std::size_t j) {
    if (isMoreEfficient(items[i], items[j])) return true;
    if (isMoreEfficient(items[j], items[i])) return false;
    if (ties == Ties::heaviestFirst && items[i].weight != items[j].weight)
      return items[i].weight > items[j].weight;
    return i < j;
  });
  for (const std::size_t index : inputIndices_) {
    const auto [value, weight] = items_.emplace_back(items[index]);
    const KnapsackItem before = totals_.back();
    if (value > maxKnapsackTotal - before.value || weight > maxKnapsackTotal - before.weight) {
      throw std::invalid_argument("the values or weights add up to more than the limit of 10^18");
    }
    totals_.push_back({before.value + value, before.weight + weight});
  }
}

Shelf::Filling Shelf::fill(std::size_t first, std::int64_t room) const {
  const std::int64_t reach = totals_[first].weight + std::min(room, maxKnapsackTotal);
  const auto whole = std::ranges::upper_bound(totals_.begin() + first, totals_.end(), reach, {},
                                              &KnapsackItem::weight) -
                     1;
  const std::int64_t value = whole->value - totals_[first].value;
  if (whole + 1 == totals_.end()) return {value};
  return {value, reach - whole->weight, items_[whole - totals_.begin()]};
}

std::int64_t Shelf::mostValue(std::size_t first, std::int64_t room) const {
  const Filling filling = fill(first, room);
  return filling.wholeValue + filling.partValue();
}

}  // namespace backtrack
