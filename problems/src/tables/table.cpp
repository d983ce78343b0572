#include "tables/comments.hpp"
#include "tables/records.hpp"

#include <backtrack/problems/tables/numbers.hpp>
#include <backtrack/problems/tables/table.hpp>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace backtrack::tables {

Cells Row::filled() const {
  Cells kept = cells;
  std::erase(kept, "");
  return kept;
}

Table::Table(LineReader& lines, const Dialect& dialect) : Table(lines.rest(), lines, dialect) {}

Table::Table(std::string text, const LineReader& lines, const Dialect& dialect)
    : name_(lines.name()),
      dialect_(dialect),
      records_(readRecords(std::move(text), lines, dialect)),
      splitter_(records_.firstInBrackets.has_value()),
      separator_(chooseSeparator()) {
  refuseRowsAsComments(*this);
}

/// Each row votes, and a tie goes to the later row, because titles come first.
Separator Table::chooseSeparator() const {
  struct Candidate {
    Separator separator;
    std::size_t votes = 0;
    std::size_t lastVoter = 0;
  };
  std::vector<Candidate> candidates;
  Separator last = spaces;
  std::size_t rowsWithTab = 0;
  for (std::size_t index = records_.firstInBrackets.value_or(0); index < size(); ++index) {
    if (text(index).find('\t') != std::string_view::npos) ++rowsWithTab;
    const std::optional<Separator> own = splitter_.separatorOf(text(index));
    if (!own) continue;
    last = *own;
    auto found = std::ranges::find(candidates, last, &Candidate::separator);
    if (found == candidates.end()) found = candidates.insert(found, {last});
    ++found->votes;
    found->lastVoter = index;
  }
  for (Candidate& candidate : candidates) {
    // A few rows with spaces above the others are titles, however short the table is.
    constexpr std::size_t mostTitles = 5;
    if (candidate.separator == spaces && last != spaces && candidate.votes <= mostTitles)
      candidate.votes = 0;
    // A tab at the end of a row cannot vote alone, but beside others it is an empty cell.
    if (candidate.separator == "\t" && rowsWithTab > candidate.votes)
      candidate = {"\t", rowsWithTab, size()};
  }
  const auto standing = [](const Candidate& candidate) {
    return std::pair(candidate.votes, candidate.lastVoter);
  };
  return candidates.empty() ? spaces : std::ranges::max(candidates, {}, standing).separator;
}

std::string_view Table::textOf(const Record& record) const {
  return std::string_view(records_.text).substr(record.start, record.length);
}

void Table::split(std::string_view text, Separator separator, std::size_t line, Cells& cells) const
    try {
  splitter_.split(text, separator, cells);
} catch (const std::invalid_argument& error) {
  fail(error.what(), line);
}

void Table::read(std::size_t index, Row& row) const {
  row.line = line(index);
  split(text(index), separator_, row.line, row.cells);
  if (dialect_.loneCells != LoneCells::kept) splitLoneCell(row);
}

void Table::splitLoneCell(Row& row) const {
  if (std::ranges::count_if(row.cells, [](std::string_view cell) { return cell.empty(); }) + 1 !=
      std::ssize(row.cells))
    return;
  const std::string_view cell = row.filled().front();
  const bool startsWithNumber =
      cell.find_first_of("0123456789") == 0 || cell.find('=') != std::string_view::npos;
  if (dialect_.loneCells == LoneCells::splitIfNumbers && !startsWithNumber) return;
  const std::optional<Separator> own = splitter_.separatorOf(cell);
  const bool isDecimal = own == "," && isNumber(cell);
  if (own && !isDecimal) split(cell, *own, row.line, row.cells);
}

Row Table::row(std::size_t index) const {
  Row result;
  read(index, result);
  return result;
}

std::vector<Row> Table::rows(std::size_t mostCells) const {
  std::vector<Row> all;
  std::size_t cells = 0;
  for (std::size_t index = 0; index < size(); ++index) {
    cells += all.emplace_back(row(index)).cells.size();
    if (cells <= mostCells) continue;
    fail("there are more cells than the limit of " + std::to_string(mostCells), line(index));
  }
  return all;
}

std::string Table::locate(std::string_view message, std::size_t line) const {
  return name_ + (line > 0 ? ':' + std::to_string(line) : "") + ": " + std::string(message);
}

void Table::fail(std::string_view message, std::size_t line) const {
  throw std::invalid_argument(locate(message, line));
}

std::int64_t Table::integer(std::string_view cell, std::string_view what, std::int64_t least,
                            std::int64_t most, std::size_t line) const try {
  const std::optional<std::int64_t> whole = toWhole(cell);
  if (whole && *whole >= least && *whole <= most) return *whole;
  return parseInteger(cell, what, least, most);  // for its message
} catch (const std::invalid_argument& error) {
  fail(error.what(), line);
}

void dropEmptyColumns(std::vector<Row>& rows) {
  std::vector<bool> isUsed;
  for (const Row& row : rows) {
    isUsed.resize(std::max(isUsed.size(), row.cells.size()));
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (!row.cells[column].empty()) isUsed[column] = true;
    }
  }
  for (Row& row : rows) {
    std::size_t kept = 0;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (isUsed[column]) row.cells[kept++] = row.cells[column];
    }
    row.cells.resize(kept);
  }
}

}  // namespace backtrack::tables
