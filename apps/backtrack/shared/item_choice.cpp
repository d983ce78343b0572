#include "item_choice.hpp"

#include <backtrack/cli/escape.hpp>
#include <backtrack/cli/items.hpp>
#include <backtrack/problems/input.hpp>
#include <backtrack/problems/item_groups.hpp>

#include <algorithm>
#include <future>
#include <stdexcept>
#include <thread>

namespace backtrack::cli {
namespace {

constexpr std::uint64_t maxItemBytes = std::uint64_t{16} << 20;

/// As JSON spells one, of any length. "007" is a word.
bool isInteger(std::string_view text) {
  if (text == "0") return true;
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && text[0] != '0' &&
         text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Big-number arithmetic cannot be interrupted, so at a limit it is left behind on its thread.
Outcome computeWithinLimits(std::function<std::string()> compute, const Options& options) {
  std::packaged_task<std::string()> task(std::move(compute));
  std::future<std::string> total = task.get_future();
  std::thread(std::move(task)).detach();
  const runtime::Deadline deadline(options);
  while (total.wait_for(Seconds(0.02)) != std::future_status::ready) {
    if (const auto status = deadline.reached()) return {*status};
  }
  return {.total = total.get()};
}

std::vector<std::string> readItems(const Request& request) {
  if (request.arguments.empty()) {
    throw std::invalid_argument("ITEMS is missing; type them as 1 2 3, or [] for none");
  }
  std::string text = request.joinedArguments();
  if (text == "-") {
    const InputFile file = request.open(text);
    LineReader lines(*file.stream, file.name, maxItemBytes);
    text = lines.rest();
    if (trim(text).empty()) lines.fail("there are no items; write [] for an empty list", 0);
  }
  if (!isUtf8(text)) throw std::invalid_argument("the items are in another encoding than UTF-8");
  std::vector<std::string> items = parseItems(text);
  if (items.size() == 1 && items[0] == text && text.size() > 1) {
    note("Note: " + quote(text) +
         " is one item. Separate items with spaces or commas, or give a "
         "range such as 1..5.");
  }
  return items;
}

}  // namespace

Option sizeOption() { return {"size", "K", "Choose exactly K of the items"}; }

ItemChoice readItemChoice(const Request& request) {
  const ItemGroups<std::string> groups(readItems(request));
  const bool allIntegers = std::ranges::all_of(groups.values, isInteger);
  auto spellings = std::make_shared<std::vector<Item::Spelling>>();
  for (const std::string& text : groups.values) {
    spellings->push_back({text, allIntegers ? text : jsonString(text)});
  }
  ItemChoice choice{spellings, {}, request.integer("size", 0, maxItems)};
  for (const std::size_t group : groups.groupOfItem) choice.items.push_back({&(*spellings)[group]});
  return choice;
}

std::string identifyItemChoice(const ItemChoice& choice) {
  std::string text = choice.size ? std::to_string(*choice.size) : "any";
  printItems(text, choice.items, Format::json);
  return text;
}

void printItems(std::string& out, const std::vector<Item>& items, Format format) {
  const bool json = isJson(format);
  if (json) out += '[';
  for (const Item& item : items) {
    if (&item != items.data()) out += json ? ',' : ' ';
    out += json ? item.spelling->json : item.spelling->text;
  }
  if (json) out += ']';
}

Definition<ItemChoice>::Strategy formulaStrategy(
    std::string (*count)(const std::vector<std::size_t>&, std::optional<std::size_t>)) {
  return {
      {.name = "formula", .summary = "Exact at any size", .node = "", .finds = Finds::onlyCounts},
      [count](const ItemChoice& choice, const Request&) {
        return direct([count, &choice](const Request& asked, Output& output) {
          output.flush();  // no older total may outlive a run that is killed
          return computeWithinLimits(
              std::bind_front(count, ItemGroups(choice.items).counts, choice.size), asked.options);
        });
      }};
}

std::function<Names(const ItemChoice&, const Request&)> formulaOr(const char* searching) {
  return [searching](const ItemChoice&, const Request&) { return Names{"formula", searching}; };
}

}  // namespace backtrack::cli
