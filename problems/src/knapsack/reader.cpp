#include "knapsack/decimals.hpp"
#include "knapsack/opening.hpp"
#include "knapsack/roles.hpp"
#include "knapsack/totals.hpp"
#include "tables/entries.hpp"
#include "tables/list.hpp"
#include "tables/summaries.hpp"

#include <backtrack/problems/knapsack/reader.hpp>

#include <algorithm>
#include <string_view>
#include <utility>

namespace backtrack {
namespace {

class ItemReader {
 public:
  ItemReader(const tables::Table& table, const tables::Choices& choices,
             const std::optional<std::string>& capacity)
      : table_(table),
        opening_(detail::readKnapsackOpening(table, choices, capacity)),
        numbers_(table, choices),
        end_(table.size()) {}

  KnapsackFile read() {
    takeClosingRows();
    tables::Row row;
    for (std::size_t index = opening_.firstItem; index < end_; ++index) {
      table_.read(index, row);
      if (!opening_.count && tables::isLabeledAsTotal(row)) refuseTotal(row.line);
      addItem(row);
    }
    requireAnnouncedCount();
    refuseSizesAsItem();

    weights_.push_back(*opening_.capacity);
    detail::dropCurrency(values_);
    detail::dropCurrency(weights_);
    for (const detail::PlacedCell& cell : values_) numbers_.observe(cell.text);
    for (const detail::PlacedCell& cell : weights_) numbers_.observe(cell.text);
    const detail::ScaledNumbers values = scaleNumbers(values_, "value", numbers_, table_);
    const detail::ScaledNumbers weights = scaleNumbers(weights_, "weight", numbers_, table_);
    KnapsackFile file{.items = {},
                      .capacity = weights.values.back(),
                      .valueDecimals = values.decimals,
                      .weightDecimals = weights.decimals,
                      .names = std::move(names_)};
    for (std::size_t item = 0; item < values.values.size(); ++item) {
      file.items.push_back({values.values[item], weights.values[item]});
    }
    refuseSums(file);
    refuseCapacityAsItem(file);
    refuseIfNothingFits(file);
    return file;
  }

 private:
  std::size_t itemRows() const { return end_ - opening_.firstItem; }

  /// Published files end with their optimum, a 0 or 1 for each item.
  bool isSelection(const tables::Cells& cells) const {
    const auto isBit = [](std::string_view cell) { return cell == "0" || cell == "1"; };
    return std::ssize(cells) == opening_.count && std::ranges::all_of(cells, isBit) &&
           (cells.size() > opening_.columns.size() || itemRows() > cells.size());
  }

  void takeClosingRows() {
    if (itemRows() > 0 && !opening_.capacity) {
      opening_.capacity = detail::labeledCapacityIn(table_.row(--end_));
    }
    if (!opening_.capacity) table_.fail("there is no capacity; give --capacity");
    if (itemRows() == 0) return;
    if (isSelection(table_.row(end_ - 1).filled())) {
      --end_;
      return;
    }
    while (itemRows() > 0 && opening_.count != static_cast<std::int64_t>(itemRows()) &&
           tables::isLabeledAsTotal(table_.row(end_ - 1))) {
      --end_;
    }
  }

  [[noreturn]] void refuseTotal(std::size_t line) const {
    table_.fail(
        "this row may be a total or an item; start it with #, or put a line `n capacity` above "
        "the items to say how many they are",
        line);
  }

  void refuseSums(const KnapsackFile& file) const {
    if (opening_.count) return;
    if (const auto item = detail::findTotalAmongItems(file)) refuseTotal(values_[*item].line);
  }

  /// A row such as `Limit,10,0`. With other numbers, `cap` or `C` is as likely to name an item.
  void refuseCapacityAsItem(const KnapsackFile& file) const {
    if (opening_.count) return;
    for (std::size_t item = 0; item < file.names.size(); ++item) {
      const std::string& name = file.names[item];
      if (name.size() == 1 || !tables::isNameFor(detail::capacityRole, name)) continue;
      const auto [value, weight] = file.items[item];
      if (value != 0 && weight != 0 && weight != file.capacity) continue;
      table_.fail(
          "this row may be the capacity or an item; start it with #, or put a line `n capacity` "
          "above the items to say how many they are",
          values_[item].line);
    }
  }

  void addItem(tables::Row& row) {
    if (std::ssize(values_) == maxKnapsackItems) {
      table_.fail("there are more items than the limit of " + std::to_string(maxKnapsackItems),
                  row.line);
    }
    const tables::Columns& columns = opening_.columns;
    if (!opening_.isOrderStated) row.cells = row.filled();
    if (columns.of("name") == 0U) tables::joinName(row, columns.size(), table_.separator());
    const std::size_t length = tables::filledLength(row.cells);
    const bool mayBeShort = opening_.isOrderStated && table_.separator() != tables::spaces;
    if (length > columns.size() || (length < columns.size() && !mayBeShort)) {
      table_.fail("expected an item in " + std::to_string(columns.size()) + " cells, but found " +
                      std::to_string(length) +
                      "; separate all items in the same way, and put a "
                      "cell that holds the separator in double quotes",
                  row.line);
    }
    row.cells.resize(columns.size());
    values_.push_back({row.cells[*columns.of("value")], row.line});
    weights_.push_back({row.cells[*columns.of("weight")], row.line});
    if (const std::optional<std::size_t> column = columns.of("name")) {
      const std::string_view name = row.cells[*column];
      names_.push_back(name.empty() ? std::to_string(values_.size()) : std::string(name));
    }
  }

  void requireAnnouncedCount() const {
    if (!opening_.count || opening_.count == std::ssize(values_)) return;
    std::string message = "this line gives the number of items as " +
                          std::to_string(*opening_.count) + ", but there are " +
                          std::to_string(values_.size());
    if (tables::toWhole(opening_.capacity->text) == std::ssize(values_)) {
      message += "; its order is `n capacity`, so swap the numbers if the capacity comes first";
    } else {
      message += "; if the line is an item, give --capacity";
    }
    table_.fail(message, opening_.countLine);
  }

  /// With --capacity, a line `n capacity` would pass for an item.
  void refuseSizesAsItem() const {
    if (opening_.count || values_.size() < 2 || opening_.columns.size() != 2) return;
    const tables::Cells first = table_.row(opening_.firstItem).filled();
    const bool isBelowHeadings = opening_.firstItem > 0 && opening_.isOrderStated;
    if (tables::toWhole(first[0]) != std::ssize(values_) - 1) return;
    if (isBelowHeadings && first.back() != opening_.capacity->text) return;
    table_.fail(
        "this line may be `n capacity` or an item; leave out --capacity, or put a line "
        "`n capacity` above it",
        values_[0].line);
  }

  void refuseIfNothingFits(const KnapsackFile& file) const {
    const auto fits = [&](const KnapsackItem& item) { return item.weight <= file.capacity; };
    if (opening_.isOrderStated || file.items.empty() || std::ranges::any_of(file.items, fits))
      return;
    table_.fail(
        "no item fits if the columns are `value weight`; choose --columns weight,value or "
        "--columns value,weight",
        values_[0].line);
  }

  const tables::Table& table_;
  detail::KnapsackOpening opening_;
  tables::NumberReader numbers_;
  std::size_t end_;  // of the items, among the rows of the table
  std::vector<detail::PlacedCell> values_;
  std::vector<detail::PlacedCell> weights_;
  std::vector<std::string> names_;
};

}  // namespace

KnapsackFile readKnapsack(LineReader& lines, const tables::Choices& choices,
                          const std::optional<std::string>& capacity) {
  const tables::Table table(lines);
  return ItemReader(table, choices, capacity).read();
}

}  // namespace backtrack
