#include "commands.hpp"
#include "shared/item_choice.hpp"

#include <backtrack/problems/formulas.hpp>
#include <backtrack/problems/permutations.hpp>

namespace backtrack::cli {

Command permutationsCommand() {
  const std::string node = "the first few positions of an arrangement, filled";
  return Definition<ItemChoice>{
      .about = {.name = "permutations",
                .arguments = "ITEMS",
                .summary = "Arrange the items in every order",
                .examples = {"1 2 3", "'nums = [1,1,2]' --format json", "a b c d --size 2",
                             "1..52 --count"},
                .options = {sizeOption()}},
      .read = readItemChoice,
      .strategies = {{{"used", "Fill each position with an unused item; lexicographic", node},
                      searchItems<Permutations<Item>>},
                     {{"swap", "Swap each later item into the next position", node},
                      searchItems<SwapPermutations<Item>>},
                     formulaStrategy([](const auto& counts, auto size) {
                       return countPermutations(counts, size).str();
                     })},
      .identify = identifyItemChoice,
      .prefer = formulaOr("used")};
}

}  // namespace backtrack::cli
