#include "commands.hpp"
#include "shared/graph_input.hpp"
#include "shared/table_options.hpp"

#include <backtrack/problems/knapsack.hpp>
#include <backtrack/problems/knapsack/reader.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace backtrack::cli {
namespace {

/// Its name, or else its number from 1.
std::string itemName(const KnapsackFile& file, std::size_t item) {
  return file.names.empty() ? toText(item + 1) : file.names[item];
}

struct PackingPrinter {
  const KnapsackFile* file;
  NameList names{static_cast<int>(file->items.size()),
                 [this](int item) { return itemName(*file, item); }};

  void operator()(std::string& out, const std::vector<std::size_t>& items, Format format) const {
    KnapsackItem total;
    for (const std::size_t item : items) {
      total.value += file->items[item].value;
      total.weight += file->items[item].weight;
    }
    const std::string value = unscale(total.value, file->valueDecimals);
    const std::string weight = unscale(total.weight, file->weightDecimals);
    if (isJson(format)) {
      out += fmt::format(R"({{"value":{},"weight":{},"items":)", value, weight);
    } else if (format != Format::compact) {
      out += fmt::format("value: {}\nweight: {}\nitems: {}", value, weight,
                         items.empty() ? "none" : "");
    }
    names(out, {items.begin(), items.end()}, format);
    if (isJson(format)) out += '}';
  }
};

/// With a picture of the items around the next one, in the file's own units.
class DrawnKnapsack {
 public:
  using Move = Knapsack::Move;
  static constexpr bool maximizesValue = Knapsack::maximizesValue;
  static constexpr bool neverCycles = Knapsack::neverCycles;

  DrawnKnapsack(const KnapsackFile& file, Shelf::Ties ties)
      : knapsack_(file.items, file.capacity, ties), file_(&file) {}

  auto candidates() const { return knapsack_.candidates(); }
  bool allows(Move move) const { return knapsack_.allows(move); }
  void apply(Move move) { knapsack_.apply(move); }
  void undo(Move move) { knapsack_.undo(move); }
  bool isComplete() const { return knapsack_.isComplete(); }
  std::int64_t cost() const { return knapsack_.cost(); }
  std::int64_t bound() const { return knapsack_.bound(); }
  auto stateKey() const { return knapsack_.stateKey(); }
  std::int64_t costSoFar() const { return knapsack_.costSoFar(); }
  std::vector<std::size_t> solution() const { return knapsack_.solution(); }
  std::string explain(Move move) const { return knapsack_.explain(move); }
  bool operator==(const DrawnKnapsack&) const = default;

  std::string describe(Move move) const {
    if (file_->names.empty()) return knapsack_.describe(move);
    const std::size_t item = knapsack_.shelf().inputIndex(stateKey().first);
    return (move == Move::take ? "take " : "leave ") + file_->names[item];
  }

  NodeFacts nodeFacts() const {
    const auto [next, room] = stateKey();
    NodeFacts facts{.key = fmt::format("items decided: {}, room: {}", next, weight(room))};
    const Shelf::Filling filling = knapsack_.shelf().fill(next, room);
    if (filling.isRounded()) {
      facts.note = fmt::format("bound: rounded down from {} + {}/{} of {}",
                               value(filling.wholeValue - cost()), weight(filling.partWeight),
                               weight(filling.cut.weight), value(filling.cut.value));
    }
    return facts;
  }

  Grid view() const {
    constexpr std::size_t page = 12;
    const auto [next, room] = stateKey();
    const std::size_t first = (std::max<std::size_t>(next, 1) - 1) / page * page;
    const std::vector<std::size_t> taken = solution();
    Grid grid(std::min(page, knapsack_.shelf().size() - first), 2);
    grid.columnNames = {"weight", "value"};
    for (std::size_t row = 0; row < grid.rows; ++row) {
      const std::size_t index = knapsack_.shelf().inputIndex(first + row);
      const Mark mark = first + row >= next                        ? Mark::none
                        : std::ranges::binary_search(taken, index) ? Mark::placed
                                                                   : Mark::excluded;
      grid.rowNames.push_back((file_->names.empty() ? "item " : "") + itemName(*file_, index));
      grid.at(row, 0) = {weight(file_->items[index].weight), mark};
      grid.at(row, 1) = {value(file_->items[index].value), mark};
    }
    const auto share = [](std::int64_t part, std::int64_t whole) {
      return static_cast<double>(part) / std::max(static_cast<double>(whole), 1.0);
    };
    const std::int64_t load = file_->capacity - room;
    grid.gauges = {
        {"load " + weight(load) + " of " + weight(file_->capacity), share(load, file_->capacity)},
        {"value " + value(-cost()) + " of at most " + value(-bound()), share(-cost(), -bound())}};
    return grid;
  }

 private:
  std::string weight(std::int64_t scaled) const { return unscale(scaled, file_->weightDecimals); }
  std::string value(std::int64_t scaled) const { return unscale(scaled, file_->valueDecimals); }

  Knapsack knapsack_;
  const KnapsackFile* file_;
};

KnapsackFile readKnapsackArgument(const Request& request) {
  const InputFile file = request.open(request.onlyArgument("FILE"));
  LineReader lines(*file.stream, file.name);
  return readKnapsack(lines, readChoices(request), request.value("capacity"));
}

std::string identifyKnapsack(const KnapsackFile& file) {
  std::string text = unscale(file.capacity, file.weightDecimals);
  for (const auto& [value, weight] : file.items) {
    text += ' ' + unscale(value, file.valueDecimals) + '/' + unscale(weight, file.weightDecimals);
  }
  return text;
}

Definition<KnapsackFile>::Strategy branchAndBound(int revision, Shelf::Ties ties) {
  const auto make = [ties](const KnapsackFile& file, const Request& /*request*/) {
    Method method = search(DrawnKnapsack(file, ties), PackingPrinter{&file}, {.blocks = true});
    method.costDecimals = file.valueDecimals;
    return method;
  };
  return {{"branch-and-bound", "Take or leave each item, best value per weight first",
           "a decision on each of the first few items", revision},
          make};
}

}  // namespace

Command knapsackCommand() {
  return Definition<KnapsackFile>{
      .about = {.name = "knapsack",
                .arguments = "FILE",
                .summary = "Pack the most valuable items that fit a capacity",
                .examples = {"items.txt", "items.txt --format json", "items.txt --time-limit 10s"},
                .options = {{"capacity", "C", "The capacity, if FILE has only the items"},
                            columnsOption("name,weight,value"),
                            decimalMarkOption()}},
      .read = readKnapsackArgument,
      .strategies = {branchAndBound(2, Shelf::Ties::heaviestFirst),
                     branchAndBound(1, Shelf::Ties::asGiven)},
      .identify = identifyKnapsack};
}

}  // namespace backtrack::cli
