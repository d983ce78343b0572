#include "textbook.hpp"

#include <numeric>

namespace textbook {
namespace {

std::uint64_t placeQueens(unsigned all, unsigned columns, unsigned left, unsigned right) {
  if (columns == all) return 1;
  std::uint64_t total = 0;
  for (unsigned free = all & ~(columns | left | right); free != 0;) {
    const unsigned bit = free & -free;
    free ^= bit;
    total += placeQueens(all, columns | bit, (left | bit) << 1, (right | bit) >> 1);
  }
  return total;
}

void permute(const Items& items, Items& chosen, std::vector<char>& used, const auto& visit) {
  if (chosen.size() == items.size()) return visit(chosen);
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (used[i] != 0) continue;
    used[i] = 1;
    chosen.push_back(items[i]);
    permute(items, chosen, used, visit);
    chosen.pop_back();
    used[i] = 0;
  }
}

void extend(const Items& items, Items& chosen, std::size_t first, const auto& visit) {
  visit(chosen);
  for (std::size_t i = first; i < items.size(); ++i) {
    chosen.push_back(items[i]);
    extend(items, chosen, i + 1, visit);
    chosen.pop_back();
  }
}

auto addingLastItemsTo(std::uint64_t& sum) {
  return [&sum](const Items& chosen) { sum += chosen.empty() ? 0 : chosen.back(); };
}

}  // namespace

Items upTo(std::size_t n) {
  Items items(n);
  std::iota(items.begin(), items.end(), 1);
  return items;
}

std::uint64_t countQueens(int n) { return placeQueens((1U << n) - 1, 0, 0, 0); }

std::uint64_t sumOverPermutations(const Items& items) {
  std::uint64_t sum = 0;
  Items chosen;
  std::vector<char> used(items.size());
  permute(items, chosen, used, addingLastItemsTo(sum));
  return sum;
}

std::uint64_t sumOverSubsets(const Items& items) {
  std::uint64_t sum = 0;
  Items chosen;
  extend(items, chosen, 0, addingLastItemsTo(sum));
  return sum;
}

}  // namespace textbook
