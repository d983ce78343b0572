// A matrix of zeros and ones, with a column for each item and a row for each option. A first line
// may name the columns, or give the size.
#include "exact_cover/formats.hpp"
#include "real_number.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <stdexcept>

namespace backtrack::detail {
namespace {

using MatrixCells = std::vector<std::string>;

bool isBit(std::string_view cell) { return cell == "0" || cell == "1"; }

bool isRowOfBits(std::span<const std::string> cells) {
  return !cells.empty() && std::ranges::all_of(cells, isBit);
}

/// NumPy writes 1 as 1.000000000000000000e+00.
std::string plainCell(std::string_view field) {
  const std::optional<double> value = toReal(field);
  return std::string(value == 0.0 ? "0" : value == 1.0 ? "1" : field);
}

/// A comment needs a space after its #, because #N/A is a spreadsheet's faulty cell.
std::string_view withoutMatrixComment(std::string_view line) {
  return line == "#" ? "" : line.substr(0, line.find("# "));
}

std::vector<std::string_view> splitWithoutEmptyEnd(std::string_view row) {
  std::vector<std::string_view> cells = splitCells(row);
  while (!cells.empty() && unquote(cells.back()).empty()) cells.pop_back();
  return cells;
}

/// As in `1 0 1`, `"1","0","1"`, `[1, 0, 1],` or `101`. Only at the end is an empty cell dropped.
MatrixCells splitMatrixRow(std::string_view line, const LineReader& lines) {
  std::string plain(line);
  std::erase_if(plain, [](char c) { return c == '[' || c == ']'; });
  std::vector<std::string_view> fields = splitWithoutEmptyEnd(plain);
  if (fields.size() == 1) {  // a spreadsheet's one cell may hold the whole row
    plain = unquote(fields[0]);
    fields = splitWithoutEmptyEnd(plain);
  }
  const bool isPacked =
      fields.size() == 1 && fields[0].find_first_not_of("01") == std::string::npos;
  if ((isPacked ? fields[0].size() : fields.size()) > CoverTable::maxItems) {
    lines.fail("there are more items than the limit of " + std::to_string(CoverTable::maxItems));
  }
  MatrixCells cells;
  if (isPacked) {
    for (const char bit : fields[0]) cells.emplace_back(1, bit);
  } else {
    for (const std::string_view field : fields) cells.push_back(plainCell(unquote(field)));
  }
  return cells;
}

/// A row ends with its line, or sooner in `[[1, 0], [0, 1]]` and `[1 0; 0 1]`.
class MatrixRows {
 public:
  explicit MatrixRows(LineReader& lines) : lines_(lines) {}

  /// Of the next row that has any outside a comment; none at the end.
  MatrixCells next() {
    while (!rest_.empty() || readLine()) {
      const std::string_view row = rest_.substr(0, rest_.find(rowEnd_));
      rest_.remove_prefix(std::min(rest_.find_first_not_of("],; \t", row.size()), rest_.size()));
      if (MatrixCells cells = splitMatrixRow(row, lines_); !cells.empty()) return cells;
    }
    return {};
  }

 private:
  bool readLine() {
    const auto line = lines_.next();
    if (!line) return false;
    if (line->starts_with('|') || line->starts_with("sep=") || line->starts_with("```"))
      return true;
    rest_ = withoutMatrixComment(*line);
    rowEnd_ = rest_.starts_with("[[") ? ']' : rest_.starts_with('[') ? ';' : '\n';
    return true;
  }

  LineReader& lines_;
  std::string_view rest_;
  char rowEnd_ = '\n';
};

MatrixCells filledCells(MatrixCells cells) {
  std::erase(cells, "");
  return cells;
}

/// `a,b,c` and `0,1,2` are headings, but `0,n/a,1` and `,1,0` are rows with a faulty cell.
bool isMatrixHeading(const MatrixCells& line) {
  const MatrixCells cells = filledCells(line);
  const auto isNumber = [](std::string_view cell) { return toInteger(cell).has_value(); };
  return std::ranges::none_of(cells, isBit) ||
         (std::ranges::all_of(cells, isNumber) && !isRowOfBits(cells));
}

/// pandas and R put a label before each row, and leave the heading's cell above it empty.
std::size_t labelColumnsUnder(const MatrixCells& heading) {
  return !heading.empty() && heading.front().empty() ? 1 : 0;
}

MatrixCells numberedColumns(std::size_t count) {
  MatrixCells names(count);
  for (std::size_t column = 0; column < count; ++column) names[column] = std::to_string(column + 1);
  return names;
}

/// The number of rows, if the heading is `ROWS COLUMNS`.
std::optional<std::int64_t> rowsPromisedBy(const MatrixCells& heading, std::size_t columns) {
  const bool givesSize = heading.size() == 2 && heading[1] == std::to_string(columns);
  return givesSize && heading != numberedColumns(2) ? toInteger(heading[0]) : std::nullopt;
}

CoverTable tableOfColumns(std::span<const std::string> names, const LineReader& lines) {
  if (std::ranges::count(names, "") > 0) lines.fail("a column of the matrix has no name", 0);
  try {
    return CoverTable({names.begin(), names.end()});
  } catch (const std::invalid_argument& error) {
    lines.fail(error.what(), 0);
  }
}

void addMatrixRow(std::span<const std::string> row, OptionCollector& options,
                  const LineReader& lines) {
  const CoverTable& table = options.table();
  if (row.size() != table.itemCount()) {
    lines.fail("expected a row of the matrix: " + std::to_string(table.itemCount()) +
               " zeros and ones, one for each column of the first line; start a title with '# '");
  }
  std::vector<std::string_view> items;
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (!isBit(row[column])) {
      lines.fail("expected 0 or 1 in column " + quote(table.itemName(column)) +
                 " of the matrix, not " +
                 (row[column].empty() ? "an empty cell" : quote(row[column])));
    }
    if (row[column] == "1") items.emplace_back(table.itemName(column));
  }
  try {
    options.add(items);
  } catch (const std::invalid_argument& error) {
    lines.fail(error.what());
  }
}

}  // namespace

bool startsLikeCoverMatrix(LineReader& lines) {
  constexpr int linesToTry = 5;
  MatrixRows matrix(lines);
  const MatrixCells first = matrix.next();
  if (isRowOfBits(filledCells(first))) return true;
  for (int tried = 1; tried < linesToTry; ++tried) {
    const MatrixCells row = matrix.next();
    if (row.empty()) break;
    const bool fitsFirst = row.size() == first.size() || rowsPromisedBy(first, row.size());
    // No option of DLX has three items that are called 0 or 1.
    const bool hasThreeBits = std::ranges::count_if(row, isBit) > 2;
    const bool hasOnlyBits = isRowOfBits(std::span(row).subspan(labelColumnsUnder(first)));
    if (hasOnlyBits ? fitsFirst || hasThreeBits : fitsFirst && hasThreeBits) return true;
  }
  return false;
}

CoverFile readCoverMatrix(LineReader& lines) {
  MatrixRows matrix(lines);
  MatrixCells row = matrix.next();
  const MatrixCells heading = isMatrixHeading(row) ? row : MatrixCells{};
  if (!heading.empty()) row = matrix.next();
  const std::optional<std::int64_t> promised = rowsPromisedBy(heading, row.size());
  const MatrixCells names = heading.empty() || promised ? numberedColumns(row.size()) : heading;
  const std::size_t labels = labelColumnsUnder(heading);

  OptionCollector options(tableOfColumns(std::span(names).subspan(labels), lines), lines);
  std::int64_t rows = 0;
  for (; !row.empty(); row = matrix.next(), ++rows) {
    addMatrixRow(std::span(row).subspan(labels), options, lines);
  }
  if (promised && *promised != rows) {
    lines.fail("the first line promises " + heading[0] + " rows, but the matrix has " +
                   std::to_string(rows),
               0);
  }
  return options.finish();
}

}  // namespace backtrack::detail
