#include "tables/list.hpp"

#include "tables/entries.hpp"
#include "tables/summaries.hpp"

#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <utility>

namespace backtrack::tables {

Cells headingsIn(const Row& row, Separator separator) {
  Cells headings = row.cells;
  const auto isUnit = [](std::string_view cell) {
    return cell.starts_with('(') || cell.starts_with('[');
  };
  if (separator == spaces) std::erase_if(headings, isUnit);
  return headings;
}

std::optional<Row> headingsInComment(const Table& table, const Row& first,
                                     std::span<const Role> roles) {
  for (const Record& comment : table.records().comments) {
    Row row{headingsIn({splitFields(table.textOf(comment))}, spaces), comment.line};
    if (row.line >= first.line || row.cells.size() != filledLength(first.cells)) continue;
    Columns columns = Columns::headed(row.cells, roles);
    const std::ptrdiff_t named = std::ssize(columns) - std::ranges::count(columns.roles(), "");
    if (named >= 2) return row;
  }
  return std::nullopt;
}

List readList(const Table& table, std::vector<Row> rows, std::span<const Role> roles) {
  dropEmptyColumns(rows);
  std::erase_if(rows, [](const Row& row) { return filledLength(row.cells) == 0; });
  while (rows.size() > 1 && isLabeledAsTotal(rows.back())) rows.pop_back();
  const auto numbersIn = [](const Row& row) { return std::ranges::count_if(row.cells, isNumber); };
  if (rows.empty() || numbersIn(rows.back()) == 0) {
    table.fail("expected a row with numbers", rows.empty() ? 0 : rows.back().line);
  }

  const auto givesSizes = [&](const Row& row) {
    const std::size_t filled = row.filled().size();
    const bool isShorter = filled <= 2 && filled < rows.back().filled().size();
    return announcedCount(row) || (isShorter && std::cmp_equal(numbersIn(row), filled));
  };
  const auto isClearlyRecord = [&](const Row& row) {
    return !givesSizes(row) && numbersIn(row) >= numbersIn(rows.back()) &&
           (numbersIn(row) > 1 || row.filled().size() >= rows.back().filled().size());
  };
  auto start = std::find_if(rows.begin(), rows.end() - 1, isClearlyRecord);
  if (std::cmp_greater(start - rows.begin(), maxOpeningRows)) {
    table.fail("expected rows like this last one to begin within the first " +
                   std::to_string(maxOpeningRows),
               rows.back().line);
  }

  // A record with a faulty cell must not pass for a title.
  const auto areHeadings = [&](const Row& row) {
    Columns columns = Columns::headed(row.cells, roles);
    return numbersIn(row) == 0 &&
           std::ranges::count(columns.roles(), "") + 2 <= std::ssize(columns);
  };
  const auto hasNameOfRecord = [&](const Row& row) {
    const Cells words = row.filled();
    return std::any_of(start, rows.end(), [&](const Row& record) {
      return std::ranges::find_first_of(record.cells, words) != record.cells.end();
    });
  };
  const bool isHeaded = std::any_of(rows.begin(), start, areHeadings);
  while (start != rows.begin() && !givesSizes(start[-1]) && !areHeadings(start[-1]) &&
         (isHeaded || numbersIn(start[-1]) > 0 || hasNameOfRecord(start[-1]))) {
    --start;
  }

  List list;
  for (const Row& row : std::span(rows.begin(), start)) {
    if (givesSizes(row)) {
      list.sizes = row;
    } else {
      list.header = {headingsIn(row, table.separator()), row.line};
    }
  }
  rows.erase(rows.begin(), start);
  list.records = std::move(rows);
  if (!list.header) list.header = headingsInComment(table, list.records[0], roles);
  return list;
}

std::optional<Columns> columnsOf(const List& list, const Choices& choices,
                                 std::span<const Role> roles) {
  if (choices.columns) return Columns::listed(*choices.columns, roles);
  if (list.header) return Columns::headed(list.header->cells, roles);
  return std::nullopt;
}

void joinName(Row& row, std::size_t width, Separator separator) {
  if (separator == spaces && row.cells.size() > width && !isNumber(row.cells[0])) {
    const std::size_t words = row.cells.size() - width + 1;
    // A number among them may as well be a column too many.
    if (std::none_of(row.cells.begin(), row.cells.begin() + words, isNumber)) {
      joinLeadingWords(row.cells, words);
    }
  }
}

}  // namespace backtrack::tables
