#include <backtrack/problems/combination_sum/stock.hpp>

#include <iterator>
#include <stdexcept>
#include <string>

namespace backtrack {
namespace {

void requireSummable(const std::vector<std::int64_t>& sorted, std::int64_t target, bool reuse) {
  const auto isTooLarge = [](std::int64_t n) { return n < -maxSummand || n > maxSummand; };
  if (isTooLarge(target) || std::ranges::any_of(sorted, isTooLarge)) {
    throw std::invalid_argument("items and target must be within the limit of +/-" +
                                std::to_string(maxSummand));
  }
  const bool repeats = reuse && !sorted.empty();
  if (repeats && sorted.front() < 1) {
    throw std::invalid_argument("an item that may be reused must be at least 1, not " +
                                std::to_string(sorted.front()) + ", or the sums never end");
  }
  if (std::ssize(sorted) > maxSummands || (repeats && target / sorted.front() > maxSummands)) {
    throw std::invalid_argument("a sum could have more items than the limit of " +
                                std::to_string(maxSummands));
  }
}

}  // namespace

std::vector<Pile> stockPiles(std::vector<std::int64_t> items, std::int64_t target, bool reuse) {
  std::ranges::sort(items);
  requireSummable(items, target, reuse);

  std::vector<Pile> piles;
  for (const std::int64_t item : items) {
    if (piles.empty() || piles.back().value != item) piles.push_back({.value = item});
    piles.back().left = reuse ? std::max<std::int64_t>(target / item, 0) : piles.back().left + 1;
  }
  for (std::size_t i = piles.size(); i-- > 1;) {
    const std::int64_t all = piles[i].value * piles[i].left;
    piles[i - 1].leastLater = piles[i].leastLater + std::min<std::int64_t>(all, 0);
    piles[i - 1].mostLater = piles[i].mostLater + std::max<std::int64_t>(all, 0);
  }
  return piles;
}

}  // namespace backtrack
