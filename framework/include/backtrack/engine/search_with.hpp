// A stack for the loop and, if the problem has `stateKey()`, a memoizer that is kept in step with
// it.
#pragma once

#include <backtrack/engine/loop.hpp>
#include <backtrack/engine/memo/key_trial.hpp>
#include <backtrack/engine/memo/memoizer.hpp>
#include <backtrack/values/statistics.hpp>
#include <backtrack/values/task.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace backtrack::detail {

template <class P, class Rule>
struct SearchWith : Stack<P> {
  explicit SearchWith(P root, std::size_t /*memoryLimit*/ = 0) : Stack<P>(std::move(root)) {}

  template <class O>
  std::uint64_t run(std::uint64_t budget, O&& observer) {
    return detail::runSlice<P>(*this, budget, std::forward<O>(observer));
  }
  bool load(const Task& task, const auto& goesOn) {
    return Stack<P>::load(task, ignoreNode, goesOn);
  }
};

/// Without notes, a key only ends cycles.
template <HasStateKey P, class Rule>
  requires(!NeverCycles<P> || !std::same_as<Rule, NoNotes>)
class SearchWith<P, Rule> : public Stack<P> {
 public:
  explicit SearchWith(P root, std::size_t memoryLimit = defaultMemoryLimit)
      : Stack<P>(std::move(root)), memo(memoryLimit) {
    if (NeverCycles<P> && (memoryLimit == 0 || hasTooLongKey(this->problem))) trial_.giveUp();
  }

  /// With `neverCycles`, a slice also ends where the key is put aside or taken up again.
  template <class O>
  std::uint64_t run(std::uint64_t budget, O&& observer) {
    const auto withKey = [&] {
      return detail::runSlice<P>(*this, budget, detail::both(std::forward<O>(observer), memo));
    };
    if constexpr (NeverCycles<P>) {
      budget = std::min(budget, trial_.steps());
      const std::uint64_t hits = memo.hits;
      const std::uint64_t spared = memo.spared;
      const std::uint64_t steps =
          trial_.keyRests() ? detail::runSlice<P>(*this, budget, std::forward<O>(observer))
                            : withKey();
      if (trial_.settle(steps, memo.hits - hits, memo.spared - spared)) switchKey();
      return steps;
    } else {
      return withKey();
    }
  }

  /// A task that starts where the last one stopped continues the same walk, perhaps with some
  /// children given away. Any other is a jump, after which the keys of its path are read anew.
  bool load(const Task& task, const auto& goesOn) {
    const std::optional<Task> rest = isRewound_ ? std::move(restAtRewind_) : this->rest();
    isRewound_ = false;
    const Path start = task.start();
    const Path reached = rest ? rest->start() : end_;
    end_ = task.end();
    const bool continues = rest && !start.empty() && start == reached;
    if (continues) {
      for (std::size_t i = 0; i < task.levels.size(); ++i) {
        if (task.levels[i] != rest->levels[i]) memo.giveAway(i + 1);
      }
    } else {
      memo.rule.jumped(!comesBefore(start, reached));
      if (start.empty()) memo.leavePath();
    }
    const auto reaches = [&](const P& state, std::size_t length) {
      if (!continues && !trial_.keyRests()) memo.reach(state, length);
    };
    return Stack<P>::load(task, reaches, goesOn);
  }

  /// Undoes all moves. If the rest of the task is loaded next, the memoizer has lost nothing.
  void rewind() {
    if (isRewound_) return;
    isRewound_ = true;
    restAtRewind_ = this->rest();
    Stack<P>::rewind();
  }

  Statistics statistics() const {
    Statistics counters = Stack<P>::statistics();
    counters.hits = memo.hits;
    counters.states = memo.states;
    return counters;
  }
  void resetStatistics() {
    Stack<P>::resetStatistics();
    memo.hits = 0;
    memo.states = 0;
  }

  Memoizer<P, Rule> memo;

 private:
  /// To the memoizer, the nodes that it has missed are like those of another worker.
  [[gnu::noinline]] void switchKey() {
    memo.leavePath();
    memo.rule.jumped(true);
    if (trial_.keyRests() || this->finished()) return;
    const Task task = this->task();
    Stack<P>::rewind();
    Stack<P>::load(
        task, [&](const P& state, std::size_t length) { memo.reach(state, length); }, always);
  }

  KeyTrial trial_ = keyTrialOf<P>;
  Path end_{Task::noEnd};  // of the latest task
  bool isRewound_ = false;
  std::optional<Task> restAtRewind_;
};

}  // namespace backtrack::detail
