// A problem together with what is wanted from it. A query never changes, so all threads share it.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/runtime/state/state.hpp>
#include <backtrack/runtime/workers/worker.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace backtrack::runtime {

class Agenda;
struct FrontierSetup;
class Watcher;

struct Answer {
  WideCount total;  ///< of the solutions, up to their limit
  std::shared_ptr<const FoundSolution> best;
  std::vector<AnyValue> picks{};  ///< the solutions of `nth` or `sample`
  AnyValue bound{};               ///< of `best` or `shortest`: no solution costs less
};

struct Query {
  Goal goal;
  const State& root;
  std::function<std::unique_ptr<Worker>(const Setup&)> makeWorker{};

  /// For the orders with a queue. If it is not set, or returns null, they run on the State.
  std::function<std::unique_ptr<Agenda>(const FrontierSetup&)> makeFrontier{};
  Watcher* watcher = nullptr;

  /// If it is set, what it returns stands for the solution everywhere else.
  Render render{};

  // These two run on the calling thread.
  Show show{};
  std::function<void(const FoundSolution&)> onImprovement{};

  AnyValue betterThan{};  ///< for `best`: a cost to start from
  WideCount k{};          ///< of `nth` or `sample`

  /// With `best` or `shortest`: every solution that ties is counted, and goes to `show`.
  bool listsTies = false;
  KnownOptimum optimum{};  ///< for `Goal::ties`

  /// A problem with globals needs its moves undone before another copy moves, and at the end.
  bool mayShareState = true;
  bool needs64Bits = false;  ///< a wider total throws std::overflow_error
  bool mayBeResumed = true;  ///< if not, its snapshots need no subtotals

  /// Replays the path of a solution that comes from a file or from another process.
  std::shared_ptr<const FoundSolution> replay(const SolutionPath& place) const {
    const std::unique_ptr<State> state = root.rootOf(place.round);
    state->follow(place.path);
    detail::requireFit(state->isComplete());
    AnyValue cost;
    if (goal == Goal::best) cost = state->cost();
    if (goal == Goal::shortest) cost = AnyValue::ordered<std::uint64_t>(state->depth());
    auto found = foundSolution(place, state->solution(), cost, goal, render);
    state->rewind();
    return found;
  }

  /// Whether the workers keep tables. They do not where a table could change which solution comes
  /// first: under a budget of nodes or discrepancies, or in a queue sorted by more than the key.
  bool remembers(const Options& options) const {
    if (!root.members.stateKey || !options.memo) return false;
    const bool comparesCosts = (goal == Goal::ties ? optimum.goal : goal) == Goal::best;
    if (comparesCosts && !root.members.costSoFar) return false;
    if (!usesQueue(options.order)) return options.order == Order::depthFirst;
    if (goal == Goal::list) return options.order != Order::bestFirst || root.members.movesLeft;
    return goal != Goal::count;
  }
};

}  // namespace backtrack::runtime
