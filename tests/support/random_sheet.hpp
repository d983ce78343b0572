// Writes rows of cells as one of the many programs and people that save tables might.
#pragma once

#include <backtrack/values/random.hpp>

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <vector>

namespace support {

using SheetRow = std::vector<std::string>;
using Sheet = std::vector<SheetRow>;

/// One random choice of separator, quoting, line ends and spelling of numbers.
class SheetStyle {
 public:
  explicit SheetStyle(backtrack::Random& random)
      : random_(random),
        separator_(pick({" ", "  ", ",", ", ", ";", "\t", " | ", "，"})),
        lineEnd_(pick({"\n", "\r\n", "\n\n"})),
        wholeEnding_(pick({"", "", ".0", ".00"})),
        quotesAll_(oneIn(4) && separator_ != "，"),
        hasDecimalComma_((separator_ == ";" || separator_ == "\t") && oneIn(2)),
        padsRows_(keepsEmptyCells() && oneIn(2)) {}

  bool oneIn(std::size_t count) const { return random_.below(count) == 0; }

  std::string pick(std::initializer_list<const char*> choices) const {
    return choices.begin()[random_.below(choices.size())];
  }

  bool keepsEmptyCells() const { return separator_.find_first_not_of(' ') != std::string::npos; }

  /// From a number such as `12` or `3.5`.
  std::string number(std::string plain) const {
    if (plain.find('.') == std::string::npos) plain += wholeEnding_;
    if (hasDecimalComma_) std::ranges::replace(plain, '.', ',');
    return plain;
  }

  /// In any of the spellings that look the same.
  std::string name(std::string plain) const {
    const std::size_t accent = plain.find("é");
    if (accent != std::string::npos && oneIn(2)) plain.replace(accent, 2, "e\u0301");
    const std::size_t space = plain.find(' ');
    if (space != std::string::npos && oneIn(2)) plain.replace(space, 1, "\u00A0");
    return plain;
  }

  std::string write(Sheet sheet) const {
    std::size_t width = 0;
    for (const SheetRow& row : sheet) width = std::max(width, row.size());
    std::string text = pick({"", "", "\uFEFF", "# saved today\n"});
    for (SheetRow& row : sheet) {
      if (padsRows_) row.resize(width);
      text += lineOf(row) + lineEnd_;
    }
    return text;
  }

 private:
  std::string lineOf(SheetRow row) const {
    if (!keepsEmptyCells()) std::erase(row, "");
    std::string line;
    for (const std::string& cell : row) {
      const bool hasSpace =
          cell.find(' ') != std::string::npos || cell.find("\u00A0") != std::string::npos;
      const bool needsQuotes = quotesAll_ || (hasSpace && !keepsEmptyCells());
      if (&cell != row.data()) line += separator_;
      line += needsQuotes ? '"' + cell + '"' : cell;
    }
    return separator_ == " | " ? "| " + line + " |" : line;
  }

  backtrack::Random& random_;
  std::string separator_;
  std::string lineEnd_;
  std::string wholeEnding_;
  bool quotesAll_;
  bool hasDecimalComma_;
  bool padsRows_;
};

}  // namespace support
