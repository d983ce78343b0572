// One way to look for a better solution of a model. It works in *epochs*. Each begins at the root,
// from nothing but the state that the last one left, so a run that is resumed from that state does
// exactly what an unbroken run does.
#pragma once

#include <backtrack/constraints/learning/words.hpp>
#include <backtrack/constraints/model/model.hpp>
#include <backtrack/contract/interruption.hpp>
#include <backtrack/values/statistics.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace backtrack::csp {

/// The solution to beat. If a caller has named only a cost to beat, it has no values.
struct Incumbent {
  Value cost = 0;
  Solution values{};
};

inline bool beats(const Incumbent& solution, const std::optional<Incumbent>& rival) {
  return !rival || solution.cost < rival->cost;
}

enum class Outcome : std::uint8_t {
  goesOn,
  foundSolution,
  exhausted,  ///< no solution beats the incumbent
  gaveUp,     ///< this searcher cannot handle the model
};

class Searcher {
 public:
  static constexpr std::uint64_t usualShare = 8;

  virtual ~Searcher() = default;

  virtual void beginEpoch(const std::optional<Incumbent>& best,
                          const detail::Interrupter& interrupter) = 0;

  /// Enters at most one node.
  virtual Outcome step() = 0;

  /// The solution that the last step has found.
  virtual const Incumbent& solution() const = 0;

  /// No solution that beats the incumbent costs less.
  virtual Value leastCost() const = 0;

  /// The counters of this epoch.
  virtual Statistics statistics() const = 0;
  virtual std::uint64_t nodes() const = 0;

  /// Work is counted in *ticks*, of a few nanoseconds each, so that no clock decides anything. The
  /// second number is the part of this epoch's ticks that only led back to where the last one
  /// ended.
  virtual std::uint64_t ticks() const = 0;
  virtual std::uint64_t setupTicks() const = 0;

  /// Works out the state for the next epoch. It counts only from `commit` on.
  virtual void endEpoch() = 0;
  virtual void commit() = 0;

  // These are about the committed state. `save` may be called while another thread is in an epoch.

  /// Returns its claim to the work of the next epoch, beside the tree's `usualShare`.
  virtual std::uint64_t share() const { return usualShare; }

  virtual void save(WordWriter& writer) const = 0;
  virtual void restore(WordReader& reader) = 0;
};

}  // namespace backtrack::csp
