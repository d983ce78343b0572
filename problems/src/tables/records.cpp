#include "tables/records.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace backtrack::tables {
namespace {

constexpr std::string_view openingBrackets = "[({";
constexpr std::string_view closingBrackets = "])}";

bool isAmong(char c, std::string_view set) { return std::ranges::find(set, c) != set.end(); }

bool hasOnly(std::string_view text, std::string_view set) {
  return std::ranges::all_of(text, [set](char c) { return isAmong(c, set); });
}

/// A spreadsheet's faulty cell, which must not pass for a comment.
bool startsWithErrorValue(std::string_view text) {
  constexpr std::array errors{"#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
  return std::ranges::any_of(errors, [text](const char* error) { return text.starts_with(error); });
}

/// The heading of a column of running numbers.
bool startsWithLoneSign(std::string_view text) {
  return text.starts_with("#,") || text.starts_with("#;");
}

/// A Markdown fence, or the line with which Excel names its separator.
bool isWrapping(std::string_view line) {
  return line.starts_with("```") || line.starts_with("sep=");
}

/// A bar starts a comment in Knuth's files, and a row in Markdown, which also ends with one.
bool isCommentLine(std::string_view line) {
  return (line.starts_with('#') && !startsWithErrorValue(line) && !startsWithLoneSign(line)) ||
         line.starts_with('%') || line.starts_with("//") ||
         (line.starts_with('|') && !line.ends_with('|'));
}

/// As in `|---|:--:|` and `+----+`.
bool isRuledLine(std::string_view line) {
  return hasOnly(line, "-=+|: ") &&
         (line.find("---") != std::string_view::npos ||
          line.find("===") != std::string_view::npos || line.find("|-") != std::string_view::npos);
}

/// Drops `# a note`, but not the end of `Room #1`; and NetworkX's attributes, `{'weight': 3}`.
std::string_view withoutRemarks(std::string_view line) {
  const CellSplitter splitter;
  for (const std::string_view start : {" #", "\t# "}) {
    for (std::size_t at = 0; at < line.size(); at += start.size()) {
      const std::size_t ahead = splitter.findUnquoted(line.substr(at), start);
      if (ahead == std::string_view::npos) break;
      at += ahead;
      const std::string_view remark = line.substr(at + 1);
      const bool isNumbered = remark.size() > 1 && isAmong(remark[1], "0123456789,;");
      if (!isNumbered && !startsWithErrorValue(remark)) line = line.substr(0, at);
    }
  }
  if (!trim(line).ends_with('}')) return line;
  const std::size_t at = splitter.findUnquoted(line, "{");
  const bool areAttributes =
      at != std::string_view::npos && at > 0 && isAmong(line[at + 1], "'\"}");
  return areAttributes ? line.substr(0, at) : line;
}

/// Where the data opens in `[1, 2]`, `int d[2][2] = {{` or `array([[`.
std::optional<std::size_t> findOpeningBracket(std::string_view line) {
  const std::size_t first = line.find_first_of(openingBrackets);
  if (first == std::string_view::npos) return std::nullopt;
  const std::string_view before = trim(line.substr(0, first));
  if (before.empty() || line.substr(first).starts_with("([") ||
      (before.ends_with(':') && line.substr(first).starts_with("[["))) {
    return first;
  }
  const std::size_t equals = line.rfind('=');
  const std::size_t assigned = line.find_first_of(openingBrackets, equals);
  return assigned == std::string_view::npos ? std::nullopt : std::optional(assigned);
}

class RecordFinder {
 public:
  RecordFinder(const LineReader& lines, const Dialect& dialect, std::string text, std::size_t line)
      : lines_(lines), dialect_(dialect), found_{std::move(text)}, line_(line) {}

  /// A vector that grew by itself would need three times the memory while it moves.
  void reserveRows(std::size_t lines) { found_.rows.reserve(std::min(lines, maxRows + 1)); }

  Records take() { return std::move(found_); }

  /// A row to a line, up to `end`.
  void scanLines(std::size_t end) {
    while (at_ < end) {
      const std::string_view line = lineAt(at_);
      const std::string_view inner = trim(line);
      if (isWrapping(inner) || (dialect_.hasComments && isRuledLine(inner))) {
        at_ += line.size() + 1;
      } else if (dialect_.hasComments && isCommentLine(inner)) {
        noteComment(inner.substr(std::min(inner.find_first_not_of("#%/|"), inner.size())));
        noteIfDoubtful(inner);
        at_ += line.size() + 1;
      } else {
        scanRow(line);
      }
      ++line_;
    }
  }

  /// Lists in brackets, below any titles. False if the file is not of that form.
  bool scanBrackets() {
    for (std::size_t titles = 0; titles < maxOpeningRows && at_ < found_.text.size(); ++titles) {
      const std::string_view line = lineAt(at_);
      const auto opening = isCommentLine(trim(line)) ? std::nullopt : findOpeningBracket(line);
      if (opening) {
        found_.label = trim(line.substr(0, *opening));
        found_.firstInBrackets = found_.rows.size();
        at_ += *opening;
        return scanLists();
      }
      scanLines(at_ + 1);
    }
    return false;
  }

 private:
  std::string_view lineAt(std::size_t at) const {
    return std::string_view(found_.text).substr(at, found_.text.find('\n', at) - at);
  }

  Record recordOf(std::string_view part, std::size_t line) const {
    return {static_cast<std::uint32_t>(part.data() - found_.text.data()),
            static_cast<std::uint32_t>(part.size()), static_cast<std::uint32_t>(line),
            static_cast<std::uint32_t>(found_.positions)};
  }

  void noteComment(std::string_view comment) {
    if (found_.comments.size() < maxOpeningRows)
      found_.comments.push_back(recordOf(comment, line_));
  }

  void noteIfDoubtful(std::string_view comment) {
    const bool mayBeName = comment[0] == '%' || (comment[0] == '#' && !comment.starts_with("# "));
    if (!mayBeName || found_.doubtfulComments.size() == maxOpeningRows) return;
    Record record = recordOf(comment, line_);
    record.position = static_cast<std::uint32_t>(found_.rows.size());
    found_.doubtfulComments.push_back(record);
  }

  void addRow(std::string_view row, std::size_t line) {
    if (!hasOnly(trim(row), ",;|\t \"")) found_.rows.push_back(recordOf(row, line));
    ++found_.positions;
    if (found_.rows.size() <= maxRows) return;
    lines_.fail("there are more rows than the limit of " + std::to_string(maxRows), line);
  }

  /// A line break in quotes becomes a space, so the row goes on.
  void joinQuotedLines(std::size_t quote) {
    const std::optional<std::size_t> end = CellSplitter::endOfQuote(found_.text, quote);
    if (!end) lines_.fail("a quotation mark is not closed", line_);
    for (at_ = quote; at_ < *end; ++at_) {
      if (found_.text[at_] != '\n') continue;
      found_.text[at_] = ' ';
      ++line_;
    }
  }

  void scanRow(std::string_view row) {
    const auto needsCare = [this](char c) {
      return c == '"' || c == '#' || c == '}' || c == dialect_.rowEnd;
    };
    if (std::ranges::none_of(row, needsCare)) {
      at_ += row.size() + 1;
      return addRow(row, line_);
    }
    const std::size_t start = at_;
    const std::size_t line = line_;
    if (dialect_.hasComments) row = withoutRemarks(row);
    const bool hasQuotes = row.find('"') != std::string_view::npos;
    while (hasQuotes && at_ < start + row.size()) {
      if (!CellSplitter().opensQuote(found_.text, at_)) {
        ++at_;
        continue;
      }
      joinQuotedLines(at_);
      if (at_ > start + row.size()) row = lineAt(start);
    }
    at_ = start + lineAt(start).size() + 1;
    for (std::size_t end = row.find(dialect_.rowEnd); end != std::string_view::npos;
         end = row.find(dialect_.rowEnd)) {
      addRow(row.substr(0, end), line);
      row.remove_prefix(end + 1);
    }
    addRow(row, line);
  }

  /// A row ends with its closing bracket. In MATLAB's one pair of brackets, it ends with a
  /// semicolon or a line. The key in `'a': [1, 2]` is part of its row.
  bool scanLists() {
    std::string& text = found_.text;
    const CellSplitter splitter(/*isCode=*/true);
    for (; at_ < text.size(); ++at_) {
      const char c = text[at_];
      if (c == '#' || text.compare(at_, 2, "//") == 0 || text.compare(at_, 3, "```") == 0) {
        const std::size_t length = lineAt(at_).size();
        std::fill_n(&text[at_], length, ' ');
        at_ += length - 1;
      } else if (isAmong(c, openingBrackets)) {
        openList();
      } else if (isAmong(c, closingBrackets) && !lists_.empty()) {
        if (rowStart_ || isListEmpty_) endRow();
        lists_.pop_back();
      } else if (isAmong(c, " \t\n,;")) {
        if (rowStart_ && lists_.size() == 1 && isAmong(c, "\n;")) endRow();
        if (c == '\n') ++line_;
        if (c == '\n' || c == '\t') text[at_] = ' ';
      } else if (lists_.empty()) {
        return false;
      } else {
        if (!rowStart_) rowStart_ = {at_, line_};
        if (splitter.opensQuote(text, at_)) {
          joinQuotedLines(at_);
          --at_;
        }
      }
    }
    if (!lists_.empty()) lines_.fail("a bracket is still open at the end of the file", 0);
    return true;
  }

  void openList() {
    if (lists_.size() == maxJsonDepth) {
      lines_.fail("the brackets nest deeper than the limit of " + std::to_string(maxJsonDepth),
                  line_);
    }
    lists_.push_back(at_ + 1);
    found_.text[at_] = ' ';
    isListEmpty_ = true;
  }

  void endRow() {
    const std::size_t parent = lists_.size() > 1 ? lists_[lists_.size() - 2] : 0;
    if (parent_.value_or(parent) != parent) {
      lines_.fail("the brackets hold more than one list of rows, such as [[1, 2], [2, 3]]", line_);
    }
    parent_ = parent;
    found_.hasOuterList = parent != 0;
    const auto [start, line] = rowStart_.value_or(std::pair(at_, line_));
    std::string_view row = trim(std::string_view(found_.text).substr(start, at_ - start));
    if (row.ends_with(',')) row.remove_suffix(1);
    addRow(row, line);
    rowStart_.reset();
    isListEmpty_ = false;
  }

  const LineReader& lines_;
  Dialect dialect_;
  Records found_;
  std::size_t at_ = 0;
  std::size_t line_;

  std::vector<std::size_t> lists_;     // where each of the open lists starts
  std::optional<std::size_t> parent_;  // the list that holds all rows, or 0
  std::optional<std::pair<std::size_t, std::size_t>> rowStart_;  // its place and its line
  bool isListEmpty_ = false;
};

}  // namespace

Records readRecords(std::string text, const LineReader& lines, const Dialect& dialect) {
  if (text.size() > std::numeric_limits<std::uint32_t>::max()) {
    lines.fail("the table is larger than the limit of 4 GiB", 0);
  }
  const std::size_t lineCount = std::ranges::count(text, '\n');
  const std::size_t firstLine = lines.lineNumber() + 1 - lineCount;
  const auto isInText = [&](char bracket) { return text.find(bracket) != std::string::npos; };
  if (std::ranges::any_of(openingBrackets, isInText)) {
    RecordFinder finder(lines, dialect, text, firstLine);
    if (finder.scanBrackets()) return finder.take();
  }
  const std::size_t size = text.size();
  RecordFinder finder(lines, dialect, std::move(text), firstLine);
  finder.reserveRows(lineCount);
  finder.scanLines(size);
  return finder.take();
}

}  // namespace backtrack::tables
