// Moves about a tree as the search would see it now, for code that samples or deals it.
#pragma once

#include <backtrack/engine/memo/path_keys.hpp>
#include <backtrack/runtime/state/state.hpp>

#include <cstddef>
#include <memory>
#include <utility>

namespace backtrack::runtime {

class Walker {
 public:
  explicit Walker(const State& root, const detail::Interrupter* interrupter = nullptr)
      : state_(root.rootOf({}, interrupter)) {
    noteKey();
  }

  const State& state() const { return *state_; }
  bool isComplete() const { return !repeats_ && state_->isComplete(); }
  std::size_t width() { return isCut() ? 0 : state_->width(); }
  Children children(std::size_t first = 0, std::size_t end = Task::noEnd) {
    return state_->children(first, std::min(end, width()));
  }

  void descend(std::size_t move) {
    detail::requireFit(move < state_->width());
    state_->apply(move);
    noteKey();
  }
  void ascend() {
    if (mayCycle() && !repeats_) keys_.pop();
    repeats_ = false;
    state_->undo();
  }
  void rewind() {
    while (state_->depth() > 0) ascend();
  }

  /// If it has a value, a node whose bound does not beat it has no children.
  AnyValue costToBeat;

 private:
  bool mayCycle() const { return state_->members.stateKey && !state_->members.neverCycles; }

  bool isCut() const {
    if (repeats_) return true;
    if (!costToBeat || !state_->members.bound || isComplete()) return false;
    return !(state_->bound() < costToBeat);
  }

  void noteKey() {
    if (!mayCycle()) return;
    AnyKey key = state_->stateKey();
    const std::uint32_t hash = key.hash();
    repeats_ = keys_.find(hash, [&key](const auto& above) { return above.key == key; }) != 0;
    if (!repeats_) keys_.push(std::move(key), hash, {});
  }

  std::unique_ptr<State> state_;
  detail::PathKeys<AnyKey, bool> keys_;
  bool repeats_ = false;  // the state is also above on the path
};

}  // namespace backtrack::runtime
