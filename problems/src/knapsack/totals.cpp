#include "knapsack/totals.hpp"

#include <backtrack/problems/tables/headings.hpp>
#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <cstdint>
#include <string_view>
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

/// Like `B` and `C`, or `item 2` and `item 3`.
bool areInSeries(std::string_view one, std::string_view other) {
  if (tables::isNumber(one) || tables::isNumber(other))
    return tables::isNumber(one) && tables::isNumber(other);
  return one.substr(0, one.size() - 1) == other.substr(0, other.size() - 1);
}

}  // namespace

/// Small numbers often add up by chance. So a sum counts only under a telling name, or where a
/// total would stand: in the last row, or in a table with names beside the first group.
std::optional<std::size_t> findTotalAmongItems(const KnapsackFile& file) {
  constexpr std::size_t smallestGroup = 2;
  const RunningTotals totals(file.items);
  const bool hasNames = !file.names.empty();
  for (std::size_t item = 0; item < file.items.size(); ++item) {
    const std::size_t above = totals.rowsAbove(item);
    const std::size_t below = totals.rowsBelow(item);
    const bool sumsAllAbove = above == item && above >= smallestGroup;
    const bool headsFirstGroup = item == 0 && below >= smallestGroup;
    if (sumsAllAbove && item + 1 == file.items.size()) return item;
    if (!hasNames || above + below == 0) continue;
    const bool hasTwoNumbers = file.items[item].value != file.items[item].weight;
    const bool isInSeries = areInSeries(file.names[item], file.names[item == 0 ? 1 : item - 1]);
    if (hasTwoNumbers && !isInSeries && (sumsAllAbove || headsFirstGroup)) return item;
    if (tables::mentionsTotal(file.names[item])) return item;
  }
  return std::nullopt;
}

}  // namespace backtrack::detail
