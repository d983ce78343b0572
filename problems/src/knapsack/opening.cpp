#include "knapsack/opening.hpp"

#include "knapsack/roles.hpp"
#include "tables/entries.hpp"
#include "tables/list.hpp"

#include <backtrack/problems/knapsack/reader.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <stdexcept>
#include <utility>

namespace backtrack::detail {
namespace {

constexpr tables::Role countRole{"n", "items count numberofitems"};
/// As in `The size n, and then value and weight`.
constexpr tables::Role notWeightInProse{"size", ""};
constexpr std::array sizeRoles{capacityRole, countRole};

constexpr std::string_view orderHint = "give their order, as in --columns name,weight,value";

std::size_t numbersIn(const tables::Cells& cells) {
  return std::ranges::count_if(cells, tables::isNumber);
}

/// The number in a row such as `n = 3`, if the words before it name the role.
std::optional<PlacedCell> labeledNumberIn(const tables::Row& row, const tables::Role& role) {
  constexpr std::size_t mostCells = 4;
  tables::Cells cells = row.filled();
  if (cells.size() == 1) {
    const std::size_t sign = cells[0].find_first_of(":=");
    if (sign != std::string_view::npos)
      cells = {cells[0].substr(0, sign), cells[0].substr(sign + 1)};
  }
  if (cells.size() < 2 || cells.size() > mostCells) return std::nullopt;
  if (numbersIn(cells) != 1 || !tables::isNumber(cells.back())) return std::nullopt;
  std::string label;
  for (const std::string_view word : std::span(cells).first(cells.size() - 1))
    label.append(word) += ' ';
  if (!tables::isNameFor(role, label)) return std::nullopt;
  return PlacedCell{cells.back(), row.line};
}

/// Single letters do not count, since prose has them for other things.
bool namesWeightFirst(std::string_view prose) {
  bool hasWeight = false;
  for (const std::string_view word : splitFields(prose)) {
    if (word.size() == 1) continue;
    const tables::Columns named = tables::Columns::headed({word}, itemRoles);
    if (named.has("value")) return hasWeight;
    if (named.has("weight") && !tables::isNameFor(notWeightInProse, word)) hasWeight = true;
  }
  return false;
}

class OpeningReader {
 public:
  OpeningReader(const tables::Table& table, const tables::Choices& choices)
      : table_(table), choices_(choices) {}

  KnapsackOpening read(const std::optional<std::string>& capacity) {
    if (capacity) found_.capacity = {*capacity, 0};
    if (table_.size() > 0 && !capacity)
      hasCapacityBelow_ = labeledCapacityIn(table_.row(table_.size() - 1)).has_value();
    const std::size_t end = std::min(table_.size(), tables::maxOpeningRows);
    while (found_.firstItem < end && take(table_.row(found_.firstItem))) ++found_.firstItem;
    if (!found_.capacity && !hasCapacityBelow_) {
      table_.fail("there is no line `n capacity`; put one above the items, or give --capacity");
    }
    if (found_.firstItem == table_.size() && !found_.count) table_.fail("there are no items");
    if (found_.firstItem < table_.size()) chooseColumns(table_.row(found_.firstItem));
    return std::move(found_);
  }

 private:
  /// False if the row is the first item.
  bool take(const tables::Row& row) {
    const tables::Cells cells = row.filled();
    const std::size_t numbers = numbersIn(cells);
    const bool lacksCapacity = !found_.capacity && !hasCapacityBelow_;
    if (const auto capacity = labeledCapacityIn(row);
        capacity && !(hasHeadings() && cells[0].size() == 1)) {
      if (found_.capacity) table_.fail("the capacity is given twice", row.line);
      found_.capacity = capacity;
    } else if (const auto count = labeledNumberIn(row, countRole); count && !found_.count) {
      takeCount(*count);
    } else if (numbers == 0) {
      const bool isFaultyItem = !lacksCapacity && !words_.empty() && areHeadings(words_.back()) &&
                                !areHeadings(row) && words_.back().cells.size() == row.cells.size();
      if (isFaultyItem) return false;
      words_.push_back({tables::headingsIn(row, table_.separator()), row.line});
    } else if (lacksCapacity && numbers == cells.size()) {
      takeSizes(cells, row.line);
    } else {
      // A title may have numbers, but it stands above the sizes or the headings.
      return tables::isWord(cells[0]) && !found_.count && !hasHeadings() &&
             (lacksCapacity || areHeadingsNext());
    }
    return true;
  }

  void takeCount(PlacedCell count) {
    found_.count =
        table_.integer(count.text, "the number of items", 0, maxKnapsackItems, count.line);
    found_.countLine = count.line;
  }

  void takeSizes(tables::Cells cells, std::size_t line) {
    if (found_.count && cells.size() != 1) {
      table_.fail("line " + std::to_string(found_.countLine) + " gives the number of items as " +
                      std::to_string(*found_.count) +
                      ", so expected the capacity alone on this line",
                  line);
    }
    if (cells.size() > 2) {
      table_.fail("expected `n capacity`, but found " + std::to_string(cells.size()) +
                      " numbers; without that line, give --capacity",
                  line);
    }
    if (!words_.empty() && cells.size() == 2) {
      const tables::Columns headings = tables::Columns::headed(words_.back().filled(), sizeRoles);
      if (headings.size() == 2 && headings.has("n") && headings.has("capacity")) {
        if (headings.of("n") == 1U) std::swap(cells[0], cells[1]);
        words_.pop_back();
      }
    }
    if (found_.count || cells.size() == 2) found_.capacity = {cells.back(), line};
    if (!found_.count) takeCount({cells.front(), line});
  }

  static bool areHeadings(const tables::Row& row) {
    const tables::Columns columns = tables::Columns::headed(row.cells, itemRoles);
    return columns.size() > 1 && (columns.has("value") || columns.has("weight"));
  }

  bool hasHeadings() const { return std::ranges::any_of(words_, areHeadings); }

  bool areHeadingsNext() const {
    if (found_.firstItem + 1 == table_.size()) return false;
    const tables::Row next = table_.row(found_.firstItem + 1);
    return numbersIn(next.cells) == 0 && areHeadings(next);
  }

  /// The headings for an item such as `first`. NumPy writes them as a comment.
  std::optional<tables::Row> findHeadings(const tables::Row& first) const {
    const std::size_t width = tables::filledLength(first.cells);
    const std::size_t numbers = numbersIn(first.cells);
    const auto fitsItems = [&](const tables::Row& row) {
      const std::size_t length = tables::filledLength(row.cells);
      const bool mayBeWider = table_.separator() != tables::spaces || length <= width;
      return areHeadings(row) && length >= numbers && mayBeWider;
    };
    const auto found = std::find_if(words_.rbegin(), words_.rend(), fitsItems);
    if (found != words_.rend()) return *found;
    std::optional<tables::Row> comment = tables::headingsInComment(table_, first, itemRoles);
    return comment && areHeadings(*comment) ? comment : std::nullopt;
  }

  void chooseColumns(const tables::Row& first) {
    const std::optional<tables::Row> headings =
        choices_.columns ? std::nullopt : findHeadings(first);
    found_.isOrderStated = choices_.columns || headings;
    if (choices_.columns) {
      found_.columns = tables::Columns::listed(*choices_.columns, itemRoles);
      settleCost();
      if (!found_.columns.has("value") || !found_.columns.has("weight") ||
          found_.columns.has("quantity")) {
        throw std::invalid_argument("--columns needs a weight and a value, and takes no quantity");
      }
    } else if (headings) {
      useHeadings(*headings, first);
    } else {
      useDocumentedOrder(first);
    }
    findNames(first);
  }

  void useHeadings(const tables::Row& headings, const tables::Row& first) {
    found_.columns = tables::Columns::headed(headings.cells, itemRoles);
    std::vector<std::string_view>& roles = found_.columns.roles();
    if (found_.columns.has("quantity")) {
      table_.fail(
          "each item is taken once or not at all, so give each copy a row; to ignore the "
          "quantities, list the columns, as in --columns name,weight,value,-",
          headings.line);
    }
    const bool namesHaveNoHeading = first.cells.size() > roles.size() &&
                                    tables::isWord(first.cells[0]) && !roles[0].empty() &&
                                    !found_.columns.has("name");
    if (namesHaveNoHeading) roles.insert(roles.begin(), "name");

    settleCost();
    if (found_.columns.of("value") && found_.columns.of("weight")) return;
    table_.fail("these headings do not name one weight and one value; " + std::string(orderHint),
                headings.line);
  }

  void settleCost() {
    const std::string_view missing = found_.columns.has("value") ? "weight" : "value";
    if (found_.columns.has(missing)) return;
    std::ranges::replace(found_.columns.roles(), std::string_view("cost"), missing);
  }

  /// A title or a comment such as `Each line has weight and value`.
  void refuseOrderInProse(const tables::Row& first) const {
    const auto check = [&](std::string_view text, std::size_t line) {
      if (line > first.line || !namesWeightFirst(text)) return;
      table_.fail(
          "this line names the weight first; choose --columns weight,value or --columns "
          "value,weight",
          line);
    };
    for (std::size_t index = 0; index < found_.firstItem; ++index)
      check(table_.text(index), table_.line(index));
    for (const tables::Record& comment : table_.records().comments)
      check(table_.textOf(comment), comment.line);
  }

  /// Any words below the sizes are headings. Above them, so may be a word for each column.
  void refuseUnknownHeadings(const tables::Row& first) const {
    if (words_.empty()) return;
    const tables::Row& above = words_.back();
    const std::size_t words = above.filled().size();
    const bool followsSizes =
        above.line > std::max(found_.countLine, found_.capacity ? found_.capacity->line : 0);
    if (followsSizes && words > 1) {
      table_.fail("these headings do not name a weight and a value; " + std::string(orderHint),
                  above.line);
    }
    if (words > 1 && (words == numbersIn(first.cells) || words == first.filled().size())) {
      table_.fail(
          "this may be a title, or headings in unknown words; start a title with #, or else " +
              std::string(orderHint),
          above.line);
    }
  }

  /// A row of weights and a row of values. One item alone may well be called `v` or `w`.
  bool isTransposed(const tables::Cells& first) const {
    if (first.empty()) return false;
    const bool startsWithValues = tables::isNameFor(valueRole, first[0]);
    if (!startsWithValues && !tables::isNameFor(weightRole, first[0])) return false;
    if (first[0].size() > 1) return true;
    if (found_.firstItem + 2 != table_.size()) return false;
    const tables::Cells second = table_.row(found_.firstItem + 1).filled();
    return !second.empty() &&
           tables::isNameFor(startsWithValues ? weightRole : valueRole, second[0]);
  }

  void useDocumentedOrder(const tables::Row& first) {
    refuseUnknownHeadings(first);
    refuseOrderInProse(first);
    const tables::Cells cells = first.filled();
    if (isTransposed(cells)) {
      table_.fail("this row has all of the weights or values; give each item a row of its own",
                  first.line);
    }
    if (numbersIn(cells) > 2) {
      table_.fail("expected the 2 numbers `value weight`, but found " +
                      std::to_string(numbersIn(cells)) + "; " + std::string(orderHint),
                  first.line);
    }
    std::string_view order = "value,weight";
    if (cells.size() > 2)
      order = tables::isNumber(cells[0]) ? "value,weight,name" : "name,value,weight";
    found_.columns = tables::Columns::listed(order, itemRoles);
  }

  /// Of several columns that might name the items, the first with words does.
  void findNames(const tables::Row& first) {
    std::vector<std::string_view>& roles = found_.columns.roles();
    if (choices_.columns || !found_.isOrderStated) return;
    std::optional<std::size_t> chosen = found_.columns.of("name");
    const auto hasWord = [&](std::size_t column) {
      return column < first.cells.size() && tables::isWord(first.cells[column]);
    };
    for (std::size_t column = 0; column < roles.size(); ++column) {
      const bool mayName = roles[column] == "name" || (column == 0 && roles[0].empty());
      if (!chosen && mayName && hasWord(column)) chosen = column;
      if (roles[column] == "name") roles[column] = {};
    }
    if (chosen) roles[*chosen] = "name";
  }

  const tables::Table& table_;
  const tables::Choices& choices_;
  KnapsackOpening found_;
  std::vector<tables::Row> words_;  // the rows without a number: titles and headings
  bool hasCapacityBelow_ = false;
};

}  // namespace

std::optional<PlacedCell> labeledCapacityIn(const tables::Row& row) {
  return labeledNumberIn(row, capacityRole);
}

KnapsackOpening readKnapsackOpening(const tables::Table& table, const tables::Choices& choices,
                                    const std::optional<std::string>& capacity) {
  return OpeningReader(table, choices).read(capacity);
}

}  // namespace backtrack::detail
