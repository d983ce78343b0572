// A stack for the loop and, if the problem has `stateKey()`, a memory that is kept in step with it.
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

inline constexpr auto always = [] { return true; };

template <class P, class Rule>
struct SearchWith : Stack<P> {
  explicit SearchWith(P root, std::size_t /*memoryLimit*/ = 0) : Stack<P>(std::move(root)) {}

  template <class O>
  std::uint64_t run(std::uint64_t budget, O&& observer) {
    return detail::runSlice<P>(*this, budget, std::forward<O>(observer));
  }
  bool load(const Task& task, const auto& goesOn) {
    return Stack<P>::load(task, [](const P& /*problem*/, std::size_t /*depth*/) {}, goesOn);
  }
};

/// Without notes, a key only ends cycles.
template <HasStateKey P, class Rule>
  requires(!NeverCycles<P> || !std::same_as<Rule, NoNotes>)
class SearchWith<P, Rule> : public Stack<P> {
 public:
  explicit SearchWith(P root, std::size_t memoryLimit = defaultMemoryLimit)
      : Stack<P>(std::move(root)), memory(memoryLimit) {
    if (NeverCycles<P> && (memoryLimit == 0 || hasTooLongKey(this->problem))) credit_.giveUp();
  }

  /// With `neverCycles`, a slice also ends where the key is put aside or taken up again.
  template <class O>
  std::uint64_t run(std::uint64_t budget, O&& observer) {
    const auto withKey = [&] {
      return detail::runSlice<P>(*this, budget, detail::both(std::forward<O>(observer), memory));
    };
    if constexpr (NeverCycles<P>) {
      budget = std::min(budget, credit_.steps());
      const std::uint64_t hits = memory.hits;
      const std::uint64_t spared = memory.spared;
      const std::uint64_t steps =
          credit_.keyRests() ? detail::runSlice<P>(*this, budget, std::forward<O>(observer))
                             : withKey();
      if (credit_.settle(steps, memory.hits - hits, memory.spared - spared)) switchKey();
      return steps;
    } else {
      return withKey();
    }
  }

  bool load(const Task& task, const auto& goesOn) {
    const std::optional<Task> rest = isRewound_ ? std::move(restAtRewind_) : this->rest();
    isRewound_ = false;
    const Path start = task.start();
    const Path reached = rest ? rest->start() : end_;
    end_ = task.end();
    const bool continues = rest && !start.empty() && start == reached;
    if (continues) {
      for (std::size_t i = 0; i < task.levels.size(); ++i) {
        if (task.levels[i] != rest->levels[i]) memory.giveAway(i + 1);
      }
    } else {
      memory.rule.jumped(!comesBefore(start, reached));
      if (start.empty()) memory.leavePath();
    }
    const auto reaches = [&](const P& state, std::size_t length) {
      if (!continues && !credit_.keyRests()) memory.reach(state, length);
    };
    return Stack<P>::load(task, reaches, goesOn);
  }

  /// Undoes all moves. If the rest of the task is loaded next, the memory has lost nothing.
  void rewind() {
    if (std::exchange(isRewound_, true)) return;
    restAtRewind_ = this->rest();
    Stack<P>::rewind();
  }

  Statistics statistics() const {
    Statistics counters = Stack<P>::statistics();
    counters.hits = memory.hits;
    counters.states = memory.states;
    return counters;
  }
  void resetStatistics() {
    Stack<P>::resetStatistics();
    memory.hits = memory.states = 0;
  }

  Memory<P, Rule> memory;

 private:
  /// To the memory, the nodes that it has missed are like those of another worker.
  [[gnu::noinline]] void switchKey() {
    memory.leavePath();
    memory.rule.jumped(true);
    if (credit_.keyRests() || this->finished()) return;
    const Task task = this->task();
    Stack<P>::rewind();
    Stack<P>::load(
        task, [&](const P& state, std::size_t length) { memory.reach(state, length); }, always);
  }

  KeyTrial credit_ = keyTrialOf<P>;
  Path end_{Task::noEnd};  // of the latest task
  bool isRewound_ = false;
  std::optional<Task> restAtRewind_;
};

}  // namespace backtrack::detail
