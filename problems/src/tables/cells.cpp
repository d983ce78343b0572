#include <backtrack/problems/input.hpp>
#include <backtrack/problems/tables/cells.hpp>

#include <boost/spirit/home/x3/auxiliary.hpp>
#include <boost/spirit/home/x3/char.hpp>
#include <boost/spirit/home/x3/core.hpp>
#include <boost/spirit/home/x3/operator.hpp>

#include <algorithm>
#include <stdexcept>

namespace backtrack::tables {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool isDigitAt(std::string_view text, std::size_t at) {
  return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

bool isBetweenDigits(std::string_view text, std::size_t at) {
  return at > 0 && isDigitAt(text, at - 1) && isDigitAt(text, at + 1);
}

/// Reads the quotation with which the text starts, and returns its length.
std::optional<std::size_t> parseQuotation(std::string_view text, std::string& contents) {
  namespace x3 = boost::spirit::x3;
  const char mark = text[0];
  const auto doubledMark = x3::lit(mark) >> x3::char_(mark);
  const auto quotation = x3::lit(mark) >> *(~x3::char_(mark) | doubledMark) >> x3::lit(mark);
  const char* end = text.data();
  if (!x3::parse(end, text.data() + text.size(), quotation, contents)) return std::nullopt;
  return end - text.data();
}

/// Passes over the space before or after a cell, but not over a tab that separates.
void skipPadding(std::string_view& row, Separator separator) {
  while (const std::size_t length = spaceLength(row)) {
    if (separator == "\t" && row[0] == '\t') return;
    row.remove_prefix(length);
  }
}

std::size_t wordLength(std::string_view text) {
  std::size_t length = 0;
  const auto isInWord = [text](std::size_t at) {
    return isDigitAt(text, at) || spaceLength(text.substr(at)) == 0;
  };
  while (length < text.size() && isInWord(length)) ++length;
  return length;
}

/// What a row has outside of its quotations.
struct Punctuation {
  bool tab = false;
  bool semicolon = false;
  bool comma = false;
  bool commaBetweenDigits = false;  ///< which may be a decimal comma
  bool bar = false;
  bool space = false;
  bool spaceBetweenDigits = false;
  std::optional<Separator> fullWidth;

  void note(std::string_view row, std::size_t at) {
    switch (row[at]) {
      case '\t':  // after a comma or a semicolon, it only aligns the columns
        tab = tab || at == 0 || (row[at - 1] != ',' && row[at - 1] != ';' && row[at - 1] != '\t');
        return;
      case ';':
        semicolon = true;
        return;
      case ',':
        (isBetweenDigits(row, at) ? commaBetweenDigits : comma) = true;
        return;
      case '|':
        bar = true;
        return;
      case ' ':
        space = true;
        spaceBetweenDigits = spaceBetweenDigits || isBetweenDigits(row, at);
        return;
      default:
        if (static_cast<signed char>(row[at]) < 0) noteBeyondAscii(row.substr(at));
    }
  }

  void noteBeyondAscii(std::string_view text) {
    space = space || spaceLength(text) > 0;
    for (const Separator separator : {"，", "；", "、"}) {
      if (!fullWidth && text.starts_with(separator)) fullWidth = separator;
    }
  }
};

}  // namespace

bool CellSplitter::opensQuote(std::string_view text, std::size_t at) const {
  if (text[at] != '"' && !(isCode_ && text[at] == '\'')) return false;
  return at == 0 || std::string_view(" \t\n,;|:>[({").find(text[at - 1]) != nowhere;
}

std::optional<std::size_t> CellSplitter::endOfQuote(std::string_view text, std::size_t at) {
  std::string contents;
  const std::optional<std::size_t> length = parseQuotation(text.substr(at), contents);
  return length ? std::optional(at + *length) : std::nullopt;
}

std::size_t CellSplitter::findUnquoted(std::string_view text, std::string_view wanted) const {
  if (text.find(wanted) == nowhere) return nowhere;
  for (std::size_t at = 0; at < text.size();) {
    if (text.substr(at).starts_with(wanted)) return at;
    at = opensQuote(text, at) ? endOfQuote(text, at).value_or(text.size()) : at + 1;
  }
  return nowhere;
}

/// A spreadsheet does not quote the commas in `Paris, TX;1,5`, so the rarer sign comes first.
std::optional<Separator> CellSplitter::separatorOf(std::string_view row) const {
  const std::string_view inner = trim(row);
  if (inner.starts_with('|') && inner.ends_with('|')) return "|";
  Punctuation has;
  for (std::size_t at = 0; at < inner.size();) {
    if (!isDigitAt(inner, at)) has.note(inner, at);
    at = opensQuote(inner, at) ? endOfQuote(inner, at).value_or(inner.size()) : at + 1;
  }
  if (has.tab) return "\t";
  if (has.semicolon) return ";";
  if (has.comma || (has.commaBetweenDigits && !has.spaceBetweenDigits)) return ",";
  if (has.fullWidth) return has.fullWidth;
  if (has.bar) return "|";
  return has.space ? std::optional(spaces) : std::nullopt;
}

std::string_view CellSplitter::takeQuoted(std::string_view& row) const {
  std::string contents;
  const std::optional<std::size_t> length = parseQuotation(row, contents);
  if (!length) throw std::invalid_argument("a quotation mark is not closed");
  std::string_view cell = row.substr(1, *length - 2);
  if (cell != contents) cell = *unescaped_.insert(std::move(contents)).first;
  row.remove_prefix(*length);
  return trim(cell);
}

void CellSplitter::split(std::string_view row, Separator separator, Cells& cells) const {
  cells.clear();
  const bool bySpaces = separator == spaces;
  if (const std::string_view inner = separator == "|" ? trim(row) : "";
      inner.size() > 1 && inner.starts_with('|') && inner.ends_with('|')) {
    row = inner.substr(1, inner.size() - 2);  // the frame of a Markdown table
  }
  while (true) {
    skipPadding(row, separator);
    if (bySpaces && row.empty()) return;
    if (cells.size() == maxCellsInRow) {
      throw std::invalid_argument("the row has more cells than the limit of " +
                                  std::to_string(maxCellsInRow));
    }
    if (!row.empty() && opensQuote(row, 0)) {
      cells.push_back(takeQuoted(row));
      if (!bySpaces) skipPadding(row, separator);
    } else {
      const std::size_t length = bySpaces ? wordLength(row) : row.find(separator);
      cells.push_back(bySpaces ? row.substr(0, length) : trim(row.substr(0, length)));
      row.remove_prefix(std::min(length, row.size()));
    }
    if (row.empty()) return;
    if (bySpaces ? spaceLength(row) == 0 : !row.starts_with(separator)) {
      throw std::invalid_argument(quote(row) +
                                  " follows a closing quotation mark; put all of the cell in "
                                  "quotes, and separate the cells of all rows in the same way");
    }
    if (!bySpaces) row.remove_prefix(separator.size());
  }
}

}  // namespace backtrack::tables
