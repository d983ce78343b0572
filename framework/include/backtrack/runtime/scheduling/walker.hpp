// Moves about a tree as the search would see it now, for code that samples or deals it.
#pragma once

#include <backtrack/engine/memo/path_keys.hpp>
#include <backtrack/runtime/state/state.hpp>

#include <cstddef>
#include <memory>
#include <utility>

namespace backtrack::detail {

class Walker {
 public:
  explicit Walker(const runtime::State& root, const Interrupter* interrupter = nullptr)
      : state_(root.rootOf({}, interrupter)) {
    noteKey();
  }

  const runtime::State& state() const { return *state_; }
  bool isComplete() const { return !repeats_ && state_->isComplete(); }
  std::size_t width() { return isCut() ? 0 : state_->width(); }
  runtime::Children children(std::size_t first = 0, std::size_t end = Task::noEnd) {
    return state_->children(first, std::min(end, width()));
  }

  void descend(std::size_t move) {
    requireFit(move < state_->width());
    state_->apply(move);
    noteKey();
  }
  void ascend() {
    if (mayCycle() && !std::exchange(repeats_, false)) keys_.pop();
    state_->undo();
  }
  void rewind() {
    while (state_->depth() > 0) ascend();
  }

  runtime::AnyValue costToBeat;  ///< if there is one, a node whose bound does not has no children

 private:
  bool mayCycle() const { return state_->members.stateKey && !state_->members.neverCycles; }

  bool isCut() const {
    return repeats_ || (costToBeat && state_->members.bound && !isComplete() &&
                        !(state_->bound() < costToBeat));
  }

  void noteKey() {
    if (!mayCycle()) return;
    runtime::AnyKey key = state_->stateKey();
    const std::uint32_t hash = key.hash();
    repeats_ = keys_.find(key, hash) != 0;
    if (!repeats_) keys_.push(std::move(key), hash, {});
  }

  std::unique_ptr<runtime::State> state_;
  PathKeys<runtime::AnyKey, bool> keys_;
  bool repeats_ = false;  // the state is also above on the path
};

}  // namespace backtrack::detail
