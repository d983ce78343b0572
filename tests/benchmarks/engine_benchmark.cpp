// The engine against hand-written recursion, and the program's headline jobs as whole processes.
#include "suite.hpp"
#include "textbook.hpp"

#include <backtrack/calls.hpp>
#include <backtrack/problems/permutations.hpp>
#include <backtrack/problems/subsets.hpp>

#include <cstdint>
#include <utility>

namespace {

using textbook::Items;

/// Its visitor adds up the last items, as the textbook's does.
template <class P>
std::uint64_t sumLastItems(P problem) {
  std::uint64_t sum = 0;
  forEach(std::move(problem),
          [&sum](const Items& chosen) { sum += chosen.empty() ? 0 : chosen.back(); });
  return sum;
}

bool addRecursions() {
  using suite::expect;
  using textbook::upTo;
  constexpr std::uint64_t ofPermutations = 66ULL * 3'628'800;  // (1 + ... + 11) * 10!
  constexpr std::uint64_t ofSubsets = 25ULL * (1 << 26) + 1;   // the sum of k * 2^(k - 1)
  suite::add("forEach: permutations of 11",
             [] { expect(sumLastItems(backtrack::Permutations(upTo(11))) == ofPermutations); },
             {"the textbook recursion",
              [] { expect(textbook::sumOverPermutations(upTo(11)) == ofPermutations); }});
  return suite::add(
      "forEach: subsets of 26",
      [] { expect(sumLastItems(backtrack::Subsets(upTo(26))) == ofSubsets); },
      {"the textbook recursion", [] { expect(textbook::sumOverSubsets(upTo(26)) == ofSubsets); }});
}

bool addPrograms() {
  using suite::program;
  for (const std::string job : {"queens 15 --count --strategy bitmask", "queens 18 --count",
                                "queens 19 --count", "queens 20 --count"}) {
    const int rounds = job == "queens 20 --count" ? 7 : 11;
    suite::add(job, program(job + " --threads 1"), suite::yardstick(), rounds);
    suite::add(job + ", one thread", program(job + " --threads 1"),
               {"two threads", program(job + " --threads 2")}, rounds);
  }
  suite::add("queens 14 --output FILE",
             program("queens 14 --threads 1 --output " + suite::scratchFile().string()),
             {"the bitmask count", program("queens 14 --count --strategy bitmask --threads 1")}, 9);
  return suite::add("queens 8, start to exit", program("queens 8"),
                    {"backtrack --version", program("--version")}, 101);
}

[[maybe_unused]] const bool added = addRecursions() && addPrograms();

}  // namespace
