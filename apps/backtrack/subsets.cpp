#include "commands.hpp"
#include "shared/item_choice.hpp"

#include <backtrack/problems/formulas.hpp>
#include <backtrack/problems/subsets.hpp>

namespace backtrack::cli {

Command subsetsCommand() {
  return Definition<ItemChoice>{
      .about = {.name = "subsets",
                .arguments = "ITEMS",
                .summary = "Choose some of the items in every way",
                .examples = {"1 2 3", "'nums = [1,2,2]' --format json", "1..49 --size 6 --count"},
                .options = {sizeOption()}},
      .read = readItemChoice,
      .strategies = {{{"extend", "Add one later item at a time; preorder", "a subset"},
                      searchItems<Subsets<Item>>},
                     {{"include-exclude", "Leave out or take each item; binary-counting order",
                       "a decision on each of the last few items"},
                      searchItems<BinarySubsets<Item>>},
                     formulaStrategy([](const auto& counts, auto size) {
                       return countSubsets(counts, size).str();
                     })},
      .identify = identifyItemChoice,
      .prefer = formulaOr("extend")};
}

}  // namespace backtrack::cli
