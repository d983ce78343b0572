#include "knapsack/totals.hpp"

#include <backtrack/problems/tables/headings.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace backtrack::detail {
namespace {

/// The sums of the values and of the weights before each item. They never fall, so they are sorted.
class RunningTotals {
 public:
  explicit RunningTotals(const std::vector<KnapsackItem>& items) : items_(items), totals_(1) {
    for (const KnapsackItem& item : items) totals_.push_back(plus(totals_.back(), item, 1));
  }

  /// Returns how many rows right above the item add up to it, or 0.
  std::size_t rowsAbove(std::size_t item) const {
    const std::size_t first = placeOf(plus(totals_[item], items_[item], -1));
    return first < item ? item - first : 0;
  }

  std::size_t rowsBelow(std::size_t item) const {
    const std::size_t end = placeOf(plus(totals_[item + 1], items_[item], 1));
    return end > item && end < totals_.size() ? end - item - 1 : 0;
  }

 private:
  using Totals = std::pair<std::int64_t, std::int64_t>;

  static Totals plus(Totals totals, const KnapsackItem& item, std::int64_t times) {
    return {totals.first + times * item.value, totals.second + times * item.weight};
  }

  /// Returns the number of places if these totals have none.
  std::size_t placeOf(Totals totals) const {
    const auto found = std::ranges::lower_bound(totals_, totals);
    return found != totals_.end() && *found == totals ? found - totals_.begin() : totals_.size();
  }

  const std::vector<KnapsackItem>& items_;
  std::vector<Totals> totals_;
};

/// Returns the first subtotal, if all rows form groups that each end in one.
std::optional<std::size_t> subtotalBelowGroups(const RunningTotals& totals, std::size_t items) {
  std::optional<std::size_t> subtotal;
  for (std::size_t end = items; end > 0;) {
    const std::size_t rows = totals.rowsAbove(end - 1);
    if (rows == 0) return std::nullopt;
    if (rows > 1) subtotal = end - 1;
    end -= rows + 1;
  }
  return subtotal;
}

/// A pivot table puts each subtotal above its group. Three rows may add up by chance.
bool hasSubtotalsAboveGroups(const RunningTotals& totals, std::size_t items) {
  constexpr std::size_t leastToTell = 4;
  bool hasSum = false;
  for (std::size_t start = 0; start < items;) {
    const std::size_t rows = totals.rowsBelow(start);
    if (rows == 0) return false;
    hasSum = hasSum || rows > 1;
    start += rows + 1;
  }
  return hasSum && items >= leastToTell;
}

}  // namespace

/// Round numbers often add up by chance. So a sum counts only under a telling name, or if all rows
/// fall into groups with their sums.
std::optional<std::size_t> findTotalAmongItems(const KnapsackFile& file) {
  const RunningTotals totals(file.items);
  for (std::size_t item = 0; item < file.names.size(); ++item) {
    const bool isSum = totals.rowsAbove(item) > 0 || totals.rowsBelow(item) > 0;
    if (isSum && tables::mentionsTotal(file.names[item])) return item;
  }
  if (!file.names.empty() && hasSubtotalsAboveGroups(totals, file.items.size())) return 0;
  return subtotalBelowGroups(totals, file.items.size());
}

}  // namespace backtrack::detail
