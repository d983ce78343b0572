// The line between the templates and the rest. A worker knows its problem's type and runs slices;
// everything that happens between slices is written once, against this interface.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/runtime/clock.hpp>
#include <backtrack/runtime/state/any_value.hpp>
#include <backtrack/runtime/workers/subtotal_table.hpp>
#include <backtrack/values/round.hpp>
#include <backtrack/values/statistics.hpp>
#include <backtrack/values/task.hpp>
#include <backtrack/values/wide_count.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace backtrack::runtime {

/// Rings once a shared counter has moved on. It ends a slice whose budget, earned on cheap nodes,
/// is being spent on slow leaves.
class Alarm {
 public:
  explicit Alarm(const std::atomic<unsigned>& ticks)
      : ticks_(&ticks), setAt_(ticks.load(std::memory_order_relaxed)) {}

  bool rang() const { return ticks_->load(std::memory_order_relaxed) != setAt_; }

 private:
  const std::atomic<unsigned>* ticks_;
  unsigned setAt_;
};

/// The best solution so far.
struct FoundSolution {
  SolutionPath finding;
  AnyValue cost;
};

/// Of the best solution so far of `shortest`, if there is one.
inline std::uint64_t lengthOf(const FoundSolution* best) {
  return best != nullptr ? best->cost.as<std::uint64_t>() : Round::noCut;
}

enum class Goal : std::uint8_t { count, list, best, shortest, nth, sample };

/// What a worker is told once, for one tree.
struct Setup {
  Goal goal;
  Order order;
  std::size_t memoryLimit;  ///< for its table
  bool alone;               ///< it runs on the calling thread
  bool wantsOnlyFirst;
  AnyValue betterThan;
  BacktrackingRule backtracking;
  bool countsChecks;
  Round round{};
  const detail::Interrupter* interrupter = nullptr;
};

/// What a worker is told for one slice, which ends at the first of the first three.
struct SliceLimits {
  std::uint64_t steps;
  std::optional<WideCount> solutions;
  Alarm alarm;
  const Deadline* deadline = nullptr;  ///< read while a long path is replayed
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

/// A node that waits in a queue, as the task of entering its children.
struct OpenNode {
  Task task;
  AnyValue outlook;
};

struct Slice {
  std::optional<Task> rest{};  ///< none if the task is finished
  Statistics statistics{};     ///< without the solutions
  WideCount solutions{};
  std::uint64_t steps = 0;
  std::shared_ptr<const FoundSolution> improvement{};
  std::unique_ptr<Batch> batch{};
  Seconds overhead{};     ///< spent on loading the task and on telling what is left of it
  bool wantsMore = true;  ///< false if a visitor that was called directly has had enough
  std::uint64_t leastCut = Round::noCut;
  std::vector<OpenNode> opened{};
  std::optional<Lesson> lesson{};  ///< if the round ends here
  Weights deadEnds{};

  // The runner adds these.
  Task start{};
  bool endsAtWanted = false;  ///< it paused at the last solution of its allowance
};

/// Owns one copy of the problem, and serves one thread.
class Worker {
 public:
  virtual ~Worker() = default;
  virtual Slice run(const Task& task, const SliceLimits& allowance) = 0;

  /// Undoes all moves, so that a problem that keeps its state in globals can be walked meanwhile.
  virtual void rewind() = 0;
  virtual Seconds sliceLength() const { return Seconds(0.001); }

  /// Null if it has no notes that would hold in another run.
  virtual std::unique_ptr<SubtotalTable> subtotalTable() { return nullptr; }
};

using Workers = std::vector<std::unique_ptr<Worker>>;

}  // namespace backtrack::runtime
