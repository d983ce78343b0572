// Numbers as people write them: 1.5 or 1,5; 1,500 or 1.500 or 1 500; 1.5e3.
//
//   backtrack::tables::NumberReader numbers(table, choices);
//   for (auto cell : cells) numbers.observe(cell);
//   numbers.real("1.184", line);   // 1184 if another cell is 2,5
#pragma once

#include <backtrack/problems/tables/choices.hpp>
#include <backtrack/problems/tables/table.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace backtrack::tables {

/// With either decimal mark.
bool isNumber(std::string_view cell);

/// The value of 2, 2.0, 2,0 or 2e0. None for any other cell, and for one that may have thousands.
std::optional<std::int64_t> toWhole(std::string_view cell);

/// Settles whether `1.184` has decimals or thousands, by the other numbers of its table.
class NumberReader {
 public:
  NumberReader(const Table& table, const Choices& choices);

  /// To be called for every number before the first is read.
  void observe(std::string_view cell);

  /// The number as a program would write it, such as `-1184.5e3`. None if the cell is no number.
  /// Refuses one that the table leaves in doubt.
  std::optional<std::string> plain(std::string_view cell, std::size_t line) const;
  std::optional<double> real(std::string_view cell, std::size_t line) const;

 private:
  std::optional<DecimalMark> markFor(std::string_view cell) const;

  const Table& table_;
  std::optional<DecimalMark> chosen_;
  bool needsPoint_ = false;
  bool needsComma_ = false;
  bool hasWholeNumbers_ = false;
};

}  // namespace backtrack::tables
