#include <backtrack/calls.hpp>
#include <backtrack/problems/coloring/bounds.hpp>
#include <backtrack/problems/coloring/dsatur.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace backtrack {
namespace {

/// Starts with so many colors that no vertex can fail, and takes one away for as long as DSATUR
/// gets through with little backtracking.
FewestColors::Solution colorQuickly(Dsatur dsatur) {
  constexpr std::uint64_t spareNodes = 10'000;
  const std::uint64_t nodeLimit = dsatur.analysis().graph.vertexCount() + spareNodes;
  FewestColors::Solution best{dsatur.analysis().enoughColors + 1, {}};
  while (best.colors > dsatur.analysis().leastColors) {
    dsatur.setColors(best.colors - 1);
    auto colorOf = first(dsatur, {.nodeLimit = nodeLimit}).value;
    if (!colorOf) break;
    best = {colorOf->empty() ? 0 : std::ranges::max(*colorOf) + 1, std::move(*colorOf)};
  }
  return best;
}

FewestColors::Solution coloringAt(const Path& path, FewestColors problem) {
  for (const std::size_t index : path) problem.apply(problem.candidates()[static_cast<int>(index)]);
  return problem.solution();
}

/// Which of the root's candidates, the values of K, a task is still working on.
int firstOpenChoice(const Task& task) {
  if (task.levels.empty()) return 0;
  return static_cast<int>(task.levels.size() == 1 ? task.levels[0].next : task.node()[0]);
}

}  // namespace

ColoringBounds boundColors(const FewestColors& problem, const Snapshot& stopped) {
  FewestColors::Solution best = colorQuickly(problem.dsatur());
  if (!stopped.kept.empty()) {
    FewestColors::Solution found = coloringAt(stopped.kept.back().path, problem);
    if (found.colors <= best.colors) best = std::move(found);
  }
  // Each K before the first open one has been refuted, or is no better than a known coloring.
  int least = best.colors;
  for (const Task& task : stopped.tasks) {
    least = std::min(least, problem.candidates().front() + firstOpenChoice(task));
  }
  return {least, std::move(best)};
}

}  // namespace backtrack
