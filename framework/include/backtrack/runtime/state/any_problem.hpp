// The one Problem that stands for any other, so that the engine can run on a State.
#pragma once

#include <backtrack/engine/policy.hpp>
#include <backtrack/runtime/state/state.hpp>
#include <backtrack/values/round.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <ranges>
#include <vector>

namespace backtrack::runtime {

/// In a round with discrepancies, a solution counts only if its path has exactly so many.
class AnyProblem {
 public:
  AnyProblem(const State& root, const Round& round,
             const detail::Interrupter* interrupter = nullptr)
      : state_(root.rootOf(round, interrupter)), wanted_(round.discrepancies) {}

  auto candidates() const { return std::views::iota(std::size_t{0}, state_->width()); }
  bool allows(std::size_t move) const { return state_->allows(move); }

  void apply(std::size_t move) {
    if (wanted_ && state_->hasChildBefore(move)) discrepancies_.push_back(path_.size());
    path_.push_back(move);
    state_->apply(move);
  }

  void undo(std::size_t /*move*/) {
    state_->undo();
    path_.pop_back();
    if (!discrepancies_.empty() && discrepancies_.back() == path_.size()) discrepancies_.pop_back();
  }

  bool isComplete() const { return discrepancies() == wanted_.value_or(0) && state_->isComplete(); }

  AnyValue solution() const { return state_->solution(); }
  std::uint64_t multiplicity() const { return state_->multiplicity(); }
  std::uint64_t effort() const { return state_->effort(); }
  AnyValue cost() const { return state_->cost(); }
  AnyValue bound() const { return state_->bound(); }
  AnyValue costSoFar() const { return state_->costSoFar(); }
  AnyKey stateKey() const { return state_->stateKey(); }
  std::uint64_t movesLeft() const { return state_->movesToGo(); }
  Lesson lessonLearned() const { return state_->lessonLearned(); }
  std::optional<std::size_t> culprit() const { return state_->culprit(); }
  ConflictSet conflictsOf(std::size_t move) const { return state_->conflictsOf(move); }
  ConflictSet conflictsHere() const { return state_->conflictsHere(); }
  std::uint64_t checksOf(std::size_t move) const { return state_->checksOf(move); }
  std::uint64_t checksHere() const { return state_->checksHere(); }

  State& state() const { return *state_; }
  const Path& path() const { return path_; }
  std::uint64_t discrepancies() const { return discrepancies_.size(); }

  mutable detail::Cut cut{};            ///< why the latest node was pruned
  mutable std::optional<Path> rival{};  ///< in a watched queue: the node that made it needless

 private:
  std::unique_ptr<State> state_;
  std::optional<std::uint64_t> wanted_;
  Path path_;
  std::vector<std::size_t> discrepancies_;  // their depths
};

}  // namespace backtrack::runtime
