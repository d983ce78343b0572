// What the user says about a file that can be read in two ways. A reader refuses such a file, and
// names the option of the program that stands for the member to set.
//
//   backtrack::readKnapsack(lines, {.columns = "weight,value"});
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace backtrack::tables {

enum class DecimalMark : std::uint8_t { point, comma };

struct Choices {
  std::optional<std::string> format{};       ///< --input-format, in lower case
  std::optional<std::string> columns{};      ///< --columns
  std::optional<DecimalMark> decimalMark{};  ///< --decimal-mark
  std::optional<bool> hasHeader{};           ///< --header
  std::optional<bool> caseMatters{};         ///< --letter-case
};

}  // namespace backtrack::tables
