#include <backtrack/problems/formulas.hpp>

#include <algorithm>
#include <numeric>

namespace backtrack {
namespace {

/// The product of `first` to `last`, by halves so that the factors stay of a size.
BigCount product(std::size_t first, std::size_t last) {
  if (first >= last) return first == last ? BigCount(first) : BigCount(1);
  const std::size_t middle = std::midpoint(first, last);
  return product(first, middle) * product(middle + 1, last);
}

BigCount binomial(std::size_t n, std::size_t k) {
  if (k > n) return 0;
  k = std::min(k, n - k);
  return product(n - k + 1, n) / product(1, k);
}

/// Items that occur once have a closed form, so only the repeated ones need a table.
struct Items {
  explicit Items(const std::vector<std::size_t>& counts) {
    for (const std::size_t count : counts) {
      if (count > 1) repeated.push_back(count);
      singles += count == 1 ? 1 : 0;
      total += count;
    }
  }

  std::vector<std::size_t> repeated;
  std::size_t singles = 0;
  std::size_t total = 0;
};

/// Entry k is the number of sequences of k items, for k up to `size`.
std::vector<BigCount> sequencesByLength(const std::vector<std::size_t>& counts, std::size_t size) {
  std::vector<BigCount> ways{1};
  for (const std::size_t count : counts) {
    std::vector<BigCount> more(std::min(size, ways.size() - 1 + count) + 1);
    for (std::size_t length = 0; length < ways.size(); ++length) {
      BigCount mixed = ways[length];  // times the ways to slip in the new copies
      for (std::size_t copies = 0; copies <= count && length + copies <= size; ++copies) {
        more[length + copies] += mixed;
        mixed = mixed * (length + copies + 1) / (copies + 1);
      }
    }
    ways = std::move(more);
  }
  return ways;
}

/// Entry k is the number of subsets of k items, for k up to `size`.
std::vector<BigCount> subsetsBySize(const std::vector<std::size_t>& counts, std::size_t size) {
  std::vector<BigCount> ways{1};
  for (const std::size_t count : counts) {
    // Multiply the generating function by (1 - x^(count + 1)) / (1 - x).
    ways.resize(std::min(size, ways.size() - 1 + count) + 1);
    for (std::size_t k = ways.size(); k-- > count + 1;) ways[k] -= ways[k - count - 1];
    for (std::size_t k = 1; k < ways.size(); ++k) ways[k] += ways[k - 1];
  }
  return ways;
}

}  // namespace

BigCount countPermutations(const std::vector<std::size_t>& counts,
                           std::optional<std::size_t> size) {
  const Items items(counts);
  const std::size_t length = size.value_or(items.total);
  if (length > items.total) return 0;
  if (length == items.total) {
    BigCount repeats = 1;
    for (const std::size_t count : items.repeated) repeats *= product(1, count);
    return product(1, length) / repeats;
  }
  const std::vector<BigCount> ways = sequencesByLength(items.repeated, length);
  BigCount total = 0;
  for (std::size_t k = length - std::min(length, items.singles); k < ways.size(); ++k) {
    const std::size_t singles = length - k;
    total += ways[k] * binomial(length, k) * product(items.singles - singles + 1, items.singles);
  }
  return total;
}

BigCount countSubsets(const std::vector<std::size_t>& counts, std::optional<std::size_t> size) {
  const Items items(counts);
  BigCount total = 0;
  if (!size) {
    bit_set(total, static_cast<unsigned>(items.singles));
    for (const std::size_t count : items.repeated) total *= count + 1;
  } else if (*size <= items.total) {
    const std::size_t smaller = std::min(*size, items.total - *size);  // a subset or its complement
    const std::vector<BigCount> ways = subsetsBySize(items.repeated, smaller);
    for (std::size_t k = 0; k < ways.size(); ++k) {
      total += ways[k] * binomial(items.singles, smaller - k);
    }
  }
  return total;
}

}  // namespace backtrack
