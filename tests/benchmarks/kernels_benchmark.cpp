// The color split with each kernel that this CPU can run, so one machine shows what older ones get.
#include "suite.hpp"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "queens/split/counter.hpp"
#include "queens/split/plan.hpp"

namespace {

using namespace backtrack::detail::split;

/// The terms of `SplitQueens`, which itself always takes the fastest kernel.
struct Terms {
  std::uint64_t sum() {
    if (path.size() == Plan::levels) return counter.count(plan.term(path), kept);
    std::uint64_t total = 0;
    const int children = plan.children(path);
    for (path.push_back(0); path.back() < children; ++path.back()) total += sum();
    path.pop_back();
    return total;
  }

  Plan plan;
  Counter counter;
  std::shared_ptr<const EvenRows> kept{};
  std::vector<int> path{};
};

bool addKernels() {
  for (const Kernel& kernel : availableKernels()) {
    suite::add("split 18, kernel " + std::string(kernel.name),
               [&kernel] { suite::expect(Terms{Plan(18), Counter(kernel)}.sum() == 666'090'624); });
  }
  return true;
}

[[maybe_unused]] const bool added = addKernels();

}  // namespace
