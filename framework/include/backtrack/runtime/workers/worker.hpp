// The line between the templates and the rest. A worker knows its problem's type and runs slices.
// Everything that happens between slices is written once, against this interface.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/runtime/clock.hpp>
#include <backtrack/runtime/workers/subtotal_table.hpp>
#include <backtrack/values/any_value.hpp>
#include <backtrack/values/round.hpp>
#include <backtrack/values/statistics.hpp>
#include <backtrack/values/task.hpp>
#include <backtrack/values/wide_count.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::runtime {

/// `ties` is the second search of a query with `listsTies`.
enum class Goal : std::uint8_t { count, list, best, shortest, nth, sample, ties };

/// What those solutions tie with.
struct KnownOptimum {
  Goal goal = Goal::best;  ///< or `shortest`
  AnyValue cost{};
};

/// Makes something else of a solution, such as its text. It runs on the thread that found the
/// solution, while the problem still stands there. Only `best` gives it a cost.
using Render = std::function<AnyValue(const AnyValue& solution, const AnyValue& cost)>;

/// Takes one solution of a listing, and returns whether more are wanted.
using Show = std::function<bool(const AnyValue& solution)>;

/// A solution that is kept, such as the best so far.
struct FoundSolution {
  SolutionPath place;
  AnyValue value;
  AnyValue cost;  ///< for `shortest`, the number of moves
};

inline std::shared_ptr<const FoundSolution> foundSolution(SolutionPath place, AnyValue value,
                                                          const AnyValue& cost, Goal goal,
                                                          const Render& render) {
  if (render) value = render(value, goal == Goal::best ? cost : AnyValue());
  return std::make_shared<const FoundSolution>(
      FoundSolution{std::move(place), std::move(value), cost});
}

/// The moves of the best solution so far of `shortest`, if there is one.
inline std::uint64_t lengthOf(const FoundSolution* best) {
  return best != nullptr ? best->cost.as<std::uint64_t>() : Round::noCut;
}

/// What a worker is told once, for one tree.
struct Setup {
  Goal goal;
  Order order;
  std::size_t memoryLimit;  ///< for its table
  bool isAlone;             ///< it runs on the calling thread
  bool wantsOnlyFirst;
  AnyValue betterThan;
  BacktrackingRule backtracking;
  bool countsChecks;
  Render render;
  Show show;
  const detail::Interrupter* interrupter;
  Round round{};
};

/// What a worker is told for one slice. The steps, the solutions or the alarm end it.
struct SliceLimits {
  std::uint64_t steps;
  std::optional<WideCount> solutions;
  Alarm alarm;
  const Deadline* deadline = nullptr;  ///< it is read while a long path is replayed
  Round round{};
  std::shared_ptr<const FoundSolution> best{};
  bool tieWins = false;  ///< the task comes before `best`, and so wins with the same cost
  const std::atomic<bool>* hasStopped = nullptr;  ///< like the deadline, it interrupts a long move
};

struct Delivery {
  std::uint64_t solutions = 0;
  bool wantsMore = true;
};

/// The solutions of one slice, waiting for their turn.
class Batch {
 public:
  /// A slice ends once its batch holds this much.
  static constexpr std::size_t fullBytes = std::size_t{128} << 10;

  virtual ~Batch() = default;
  virtual std::size_t bytes() const = 0;
  virtual Delivery deliver(std::uint64_t atMost) = 0;
};

/// What a worker has done in one slice.
struct Slice {
  std::optional<Task> rest{};  ///< none if the task is finished
  Statistics statistics{};     ///< without the solutions
  WideCount solutions{};
  std::uint64_t steps = 0;
  Seconds overhead{};  ///< spent on loading the task and on telling what is left of it

  // What it found.
  std::shared_ptr<const FoundSolution> improvement{};
  std::shared_ptr<const FoundSolution> pick{};  ///< for `nth` and `sample`: where it paused
  std::unique_ptr<Batch> batch{};
  bool wantsMore = true;  ///< false if a visitor that was called directly has had enough

  // What the next round is made from.
  std::uint64_t leastCut = Round::noCut;
  std::optional<Lesson> lesson{};  ///< if the round ends here
  Weights deadEnds{};

  Task start{};  ///< the agenda adds this
};

/// Owns one copy of the problem, and serves one thread.
class Worker {
 public:
  virtual ~Worker() = default;
  virtual Slice run(const Task& task, const SliceLimits& limits) = 0;

  /// Undoes all moves, so that a problem that keeps its state in globals can be walked meanwhile.
  virtual void rewind() = 0;
  virtual Seconds sliceLength() const { return Seconds(0.001); }

  /// Null if it has no notes that would hold in another run.
  virtual std::unique_ptr<SubtotalTable> subtotalTable() { return nullptr; }
};

using Workers = std::vector<std::unique_ptr<Worker>>;

/// Whether a slice of `nth` or `sample` has paused at the solution that it was to pick.
inline bool standsAtPick(const Slice& slice, const SliceLimits& limits, Goal goal) {
  const bool picks = goal == Goal::nth || goal == Goal::sample;
  return picks && slice.rest && slice.solutions == limits.solutions;
}

}  // namespace backtrack::runtime
