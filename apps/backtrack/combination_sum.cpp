#include "commands.hpp"

#include <backtrack/cli/items.hpp>
#include <backtrack/problems/combination_sum.hpp>
#include <backtrack/problems/input.hpp>

#include <algorithm>
#include <stdexcept>

namespace backtrack::cli {
namespace {

struct WantedSum {
  std::vector<std::int64_t> items;
  std::int64_t target = 0;
  bool reuse = false;
};

WantedSum readWantedSum(const Request& request) {
  if (request.arguments.empty()) {
    throw std::invalid_argument("ITEMS is missing; type them as 2 3 6 7, or [] for none");
  }
  std::string text = request.joinedArguments();
  if (text == "-") {
    const InputFile file = request.open(text);
    text = LineReader(*file.stream, file.name).rest();
  }

  auto target = request.integer("target", -maxSummand, maxSummand);
  if (const std::size_t pasted = toLower(text).find("target"); pasted != std::string::npos) {
    if (target) throw std::invalid_argument("the target is given twice; leave out --target");
    target = parseInteger(withoutName(std::string_view(text).substr(pasted), "target"),
                          "the target", -maxSummand, maxSummand);
    text = trim(text.substr(0, pasted));
    if (text.ends_with(',')) text.pop_back();
  }
  if (!target) throw std::invalid_argument("the target is missing; add --target T");

  WantedSum sum{.items = {}, .target = *target, .reuse = request.has("reuse")};
  for (const std::string& item : parseItems(text)) {
    sum.items.push_back(parseInteger(item, "an item", -maxSummand, maxSummand));
  }
  std::ranges::sort(sum.items);
  return sum;
}

}  // namespace

Command combinationSumCommand() {
  return Definition<WantedSum>{
      .about = {.name = "combination-sum",
                .arguments = "ITEMS",
                .summary = "Choose numbers that add up to a target",
                .examples = {"10 1 2 7 6 1 5 --target 8",
                             "'candidates = [2,3,6,7], target = 7' --reuse --format json"},
                .options = {{"target", "T", "The sum to reach"},
                            {"reuse", "", "Take each item any number of times"}}},
      .read = readWantedSum,
      .strategies = {{{"extend", "Add one item at a time, smallest first",
                       "a choice of items whose sum may still become the target"},
                      [](const WantedSum& sum, const Request&) {
                        return search(CombinationSum(sum.items, sum.target, sum.reuse));
                      }}},
      .identify = [](const WantedSum& sum) {
        return toText(sum.items) + (sum.reuse ? " reused to " : " to ") + toText(sum.target);
      }};
}

}  // namespace backtrack::cli
