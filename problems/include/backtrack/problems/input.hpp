// The one way to read text: by lines with their numbers, and by fields within a line. Bad input
// throws std::invalid_argument, whose message names the file, the line and the cause. Rows of cells
// are the work of tables/table.hpp.
//
//   backtrack::LineReader lines(stream, "items.txt");
//   while (auto line = lines.next())
//     for (auto field : backtrack::splitFields(*line)) sum += lines.integer(field, "an item", 0,
//     9);
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstddef>
#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack {

inline constexpr std::size_t maxLineBytes = std::size_t{32} << 20;
inline constexpr std::uint64_t maxFileBytes = std::uint64_t{256} << 20;
inline constexpr int maxJsonDepth = 16;

/// Takes UTF-8, with or without a byte-order mark, and any line ends.
class LineReader {
 public:
  /// A reader that streams in constant memory may raise the limits.
  LineReader(std::istream& stream, std::string name, std::uint64_t maxBytes = maxFileBytes,
             std::size_t maxLine = maxLineBytes);

  /// The next line that is not blank, without the space around it; valid until the next call.
  std::optional<std::string_view> next();

  /// The current line with the space around it, in which a tab may stand for an empty cell.
  std::string_view untrimmed() const { return line_; }

  /// Makes `next` return the same line again.
  void putBack() { repeats_ = true; }

  /// From now on a line of more than a megabyte comes in pieces, each ending in `mark`. They all
  /// have that line's number, and only they are held to the limit.
  void breakLongLinesAfter(char mark) { breakAfter_ = mark; }

  /// All that is left, with a line feed after each line.
  std::string rest();

  const std::string& name() const { return name_; }
  std::size_t lineNumber() const { return lineNumber_; }

  /// "name:line: message", for the current line or the given one; line 0 means the whole file.
  std::string locate(std::string_view message, std::optional<std::size_t> line = {}) const;
  [[noreturn]] void fail(std::string_view message, std::optional<std::size_t> line = {}) const;

  /// `parseInteger`, failing at the current line.
  std::int64_t integer(std::string_view text, std::string_view what, std::int64_t least,
                       std::int64_t most) const;

 private:
  bool readLine();

  std::istream& stream_;
  std::string name_;
  std::uint64_t maxBytes_;
  std::size_t maxLine_;
  std::uint64_t bytes_ = 0;
  std::size_t lineNumber_ = 0;
  std::string line_;
  std::string_view trimmed_;
  bool repeats_ = false;
  bool afterReturn_ = false;
  char breakAfter_ = '\n';  // which no line holds
  bool isMidLine_ = false;
};

bool isUtf8(std::string_view text);

/// The bytes of the space with which the text starts, ASCII, no-break or full-width; or 0.
std::size_t spaceLength(std::string_view text);

std::string_view trim(std::string_view text);
std::string toLower(std::string_view text);

/// The user's text in quotes for a message: shortened, and without control characters.
std::string quote(std::string_view text);

/// The pieces between spaces, tabs, commas and semicolons, ASCII or full-width. None is empty.
std::vector<std::string_view> splitFields(std::string_view text);

/// None unless all of the text is one whole number that fits.
std::optional<std::int64_t> toInteger(std::string_view text);

/// Throws "`what` must be a whole number from ... to ..., not '...'".
std::int64_t parseInteger(std::string_view text, std::string_view what, std::int64_t least,
                          std::int64_t most);

/// What follows `name =` in pasted text such as `n = 4`, in either case; or else all of the text.
std::string_view withoutName(std::string_view text, std::string_view name);

/// Throws "`name`: ..." for a syntax error, or for nesting deeper than `maxJsonDepth`.
nlohmann::json parseJson(std::string_view text, std::string_view name);

}  // namespace backtrack
