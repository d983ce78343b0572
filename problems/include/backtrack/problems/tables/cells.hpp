// Cuts one row into its cells. Quoting is that of CSV (RFC 4180).
//
//   backtrack::tables::CellSplitter splitter;
//   splitter.split(R"("Paris, TX",,4)", ",", cells);   // `Paris, TX`, an empty cell, and `4`
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::tables {

using Cells = std::vector<std::string_view>;

/// What stands between two cells: a tab, a comma and so on, or `spaces`.
using Separator = std::string_view;

/// Any run of spaces and tabs. It is the one separator that leaves no empty cell.
inline constexpr Separator spaces = " ";

inline constexpr std::size_t maxCellsInRow = 2'000'000;

class CellSplitter {
 public:
  /// Program code also has names in single quotes.
  explicit CellSplitter(bool isCode = false) : isCode_(isCode) {}

  /// The cells have no quotes or space around them, and last as long as the row and the splitter.
  /// Throws std::invalid_argument for a faulty quotation, and for more cells than the limit.
  void split(std::string_view row, Separator separator, Cells& cells) const;

  /// The one that the row would have on its own. None if it is a single word.
  std::optional<Separator> separatorOf(std::string_view row) const;

  /// Like `find`, but passes over what is in quotes.
  std::size_t findUnquoted(std::string_view text, std::string_view wanted) const;

  /// Whether the character is a quotation mark that opens a cell. The one in `5"` is not.
  bool opensQuote(std::string_view text, std::size_t at) const;

  /// The place after the quotation that opens at `at`. None if it is not closed.
  static std::optional<std::size_t> endOfQuote(std::string_view text, std::size_t at);

 private:
  std::string_view takeQuoted(std::string_view& row) const;

  bool isCode_;
  mutable std::set<std::string> unescaped_;  // the cells that are no part of their row's text
};

}  // namespace backtrack::tables
