// The engine against hand-written recursion, and the program's headline jobs as whole processes.
#include "suite.hpp"

#include <backtrack/calls.hpp>
#include <backtrack/problems/permutations.hpp>
#include <backtrack/problems/subsets.hpp>

#include <benchmark/benchmark.h>

#include <cstdint>
#include <numeric>
#include <vector>

namespace {

using Items = std::vector<int>;

Items upTo(std::size_t n) {
  benchmark::DoNotOptimize(n);
  Items items(n);
  std::iota(items.begin(), items.end(), 1);
  return items;
}

void permute(const Items& items, Items& chosen, std::vector<char>& used, const auto& visit) {
  if (chosen.size() == items.size()) return visit(chosen);
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (used[i] != 0) continue;
    used[i] = 1;
    chosen.push_back(items[i]);
    permute(items, chosen, used, visit);
    chosen.pop_back();
    used[i] = 0;
  }
}

void extend(const Items& items, Items& chosen, std::size_t first, const auto& visit) {
  visit(chosen);
  for (std::size_t i = first; i < items.size(); ++i) {
    chosen.push_back(items[i]);
    extend(items, chosen, i + 1, visit);
    chosen.pop_back();
  }
}

/// Runs `walk` with a visitor that adds up the last items: the least that a visitor can do.
void sumLastItems(std::uint64_t expected, const auto& walk) {
  std::uint64_t sum = 0;
  walk([&sum](const Items& chosen) { sum += chosen.empty() ? 0 : chosen.back(); });
  suite::expect(sum == expected);
}

constexpr std::uint64_t permutationSum = 66ULL * 3'628'800;  // (1 + ... + 11) * 10!
constexpr std::uint64_t subsetSum = 25ULL * (1 << 26) + 1;   // the sum of k * 2^(k - 1)

bool addRecursions() {
  suite::add("forEach: permutations of 11",
             [] {
               sumLastItems(permutationSum,
                            [](auto visit) { forEach(backtrack::Permutations(upTo(11)), visit); });
             },
             {"the textbook recursion", [] {
                Items chosen;
                std::vector<char> used(11);
                sumLastItems(permutationSum,
                             [&](auto visit) { permute(upTo(11), chosen, used, visit); });
              }});
  return suite::add(
      "forEach: subsets of 26",
      [] {
        sumLastItems(subsetSum, [](auto visit) { forEach(backtrack::Subsets(upTo(26)), visit); });
      },
      {"the textbook recursion", [] {
         Items chosen;
         sumLastItems(subsetSum, [&](auto visit) { extend(upTo(26), chosen, 0, visit); });
       }});
}

bool addPrograms() {
  using suite::program;
  for (const std::string job : {"queens 15 --count --strategy bitmask", "queens 18 --count",
                                "queens 19 --count", "queens 20 --count"}) {
    const int rounds = job == "queens 20 --count" ? 3 : 5;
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
