// Reads a knapsack file: `n capacity` on one line or two, and then n items. Headings may give the
// order of an item's columns, which is otherwise `value weight`, perhaps after a name.
//
//   const backtrack::KnapsackFile file = backtrack::readKnapsack(lines);
//   backtrack::best(backtrack::Knapsack(file.items, file.capacity));
#pragma once

#include <backtrack/problems/input.hpp>
#include <backtrack/problems/knapsack/shelf.hpp>
#include <backtrack/problems/tables/choices.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace backtrack {

inline constexpr std::int64_t maxKnapsackItems = 1'000'000;

/// Decimals are scaled to whole numbers: with `valueDecimals` of 2, a value of 150 stands for 1.5.
struct KnapsackFile {
  std::vector<KnapsackItem> items;
  std::int64_t capacity = 0;
  std::size_t valueDecimals = 0;
  std::size_t weightDecimals = 0;    ///< also of the capacity
  std::vector<std::string> names{};  ///< empty, or one for each item

  bool operator==(const KnapsackFile&) const = default;
};

/// `capacity` is for a file that has only the items, and is written as the file would write it.
KnapsackFile readKnapsack(LineReader& lines, const tables::Choices& choices = {},
                          const std::optional<std::string>& capacity = {});

/// A scaled number as it would be typed: 150 with 2 decimals is "1.5".
std::string unscale(std::int64_t scaled, std::size_t decimals);

}  // namespace backtrack
