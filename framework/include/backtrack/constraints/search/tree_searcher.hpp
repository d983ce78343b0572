// The Solver's own tree as a Searcher. The engine walks it, in rounds, and an epoch may end
// anywhere in a round, since a Lesson holds the path to that place.
#pragma once

#include <backtrack/constraints/learning/searcher.hpp>
#include <backtrack/constraints/search/counting.hpp>
#include <backtrack/engine/loop.hpp>
#include <backtrack/engine/policies/bound.hpp>
#include <backtrack/engine/policies/culprit_counter.hpp>
#include <backtrack/values/lesson.hpp>

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// P is the Solver, which includes this file.
template <class P>
class TreeSearcher final : public Searcher {
 public:
  /// The root must outlive it.
  explicit TreeSearcher(const P& root) : root_(root), known_(root.lessonLearned()) {}

  void beginEpoch(const std::optional<Incumbent>& best,
                  const detail::Interrupter& interrupter) override {
    interrupter_ = &interrupter;
    best_ = best;
    finished_ = {};
    finishedTicks_ = 0;
    setupTicks_ = 0;
    isSettingUp_ = true;
    stack_.reset();
    beginRound(known_);
    isRefuted_ = !best && epochs_ == epochOfCounting &&
                 isSoonRefutedByCounting(root_.model(), root_.domains());
  }

  Outcome step() override {
    if (isRefuted_) return Outcome::exhausted;
    if (hasImproved_ || nodesOfRound() >= budget_)
      beginRound(weighed(stack_->problem.lessonLearned()));
    const detail::Bound<P> bound{{}, best_ ? &best_->cost : nullptr, false, &hasImproved_};
    detail::runSlice<P>(*stack_, 1, detail::withCulprits<P>(bound, &deadEnds_));
    if (isSettingUp_) {
      setupTicks_ = ticks();
      isSettingUp_ = stack_->problem.isOnResumePath();
    }
    if (hasImproved_) {
      best_ = Incumbent{stack_->problem.cost(), stack_->problem.solution()};
      return Outcome::foundSolution;
    }
    return stack_->finished() ? Outcome::exhausted : Outcome::goesOn;
  }

  const Incumbent& solution() const override { return *best_; }
  Value leastCost() const override { return root_.bound(); }

  Statistics statistics() const override {
    Statistics all = finished_;
    all += stack_->statistics();
    return all;
  }

  std::uint64_t nodes() const override { return finished_.nodes + nodesOfRound(); }
  std::uint64_t ticks() const override {
    return finishedTicks_ + stack_->problem.ticks() - root_.ticks();
  }
  std::uint64_t setupTicks() const override { return setupTicks_; }

  void endEpoch() override {
    const P& problem = stack_->problem;
    if (hasImproved_ || nodesOfRound() >= budget_) {
      next_ = weighed(problem.lessonLearned());
    } else {
      next_ = weighed(problem.lessonAtPause());
      if (budget_ != unlimited) next_.budget = budget_ - nodesOfRound() + stack_->depth + 1;
    }
  }

  void commit() override {
    known_ = std::move(next_);
    ++epochs_;
  }

  // Checkpoints store these words, so their layout must not change.

  void save(WordWriter& writer) const override {
    writer.number(epochs_);
    writer.number(known_.budget.value_or(unlimited));
    writer.number(known_.notes.size());
    for (const std::vector<std::uint64_t>& note : known_.notes) writer.list(note);
    writer.number(known_.weights.size());
    for (const Weight weight : known_.weights) {
      writer.number(weight.culprit);
      writer.number(weight.count);
    }
  }

  void restore(WordReader& reader) override {
    epochs_ = reader.number();
    known_.budget = reader.number();
    known_.notes.resize(reader.count());
    for (std::vector<std::uint64_t>& note : known_.notes) note = reader.numbers();
    known_.weights.resize(reader.count());
    for (Weight& weight : known_.weights) weight = {reader.number(), reader.number()};
  }

 private:
  /// A model that has shown no solution by then may be short of something, which only counting
  /// proves.
  static constexpr std::uint64_t epochOfCounting = 14;

  /// The Solver rejects no move, so each of its steps is a node.
  std::uint64_t nodesOfRound() const { return stack_->counts.steps - stack_->counts.effort; }

  Lesson weighed(Lesson lesson) const {
    if (budget_ == unlimited) return lesson;
    for (const Weight weight : deadEnds_) addWeight(lesson.weights, weight);
    return lesson;
  }

  void beginRound(const Lesson& lesson) {
    constexpr std::uint64_t ticksPerCopiedVariable = 6;
    if (stack_) {
      finished_ = statistics();
      finishedTicks_ = ticks();
    }
    finishedTicks_ += ticksPerCopiedVariable * root_.domains().variableCount();
    P problem = root_;
    problem.interruptBy(interrupter_);
    if (best_) problem.requireBetterThan(best_->cost);
    problem.takeLesson(lesson, best_ ? best_->values : Solution());
    stack_.emplace(std::move(problem));
    budget_ = lesson.budget.value_or(unlimited);
    deadEnds_.clear();
    hasImproved_ = false;
  }

  const P& root_;
  Lesson known_;
  Lesson next_;
  std::uint64_t epochs_ = 0;

  // These belong to one epoch.
  const detail::Interrupter* interrupter_ = nullptr;
  std::optional<Incumbent> best_;
  Statistics finished_;  // of its rounds that are over
  std::uint64_t finishedTicks_ = 0;
  std::uint64_t setupTicks_ = 0;
  bool isSettingUp_ = false;
  bool isRefuted_ = false;

  // These belong to one round.
  std::optional<detail::Stack<P>> stack_;
  std::uint64_t budget_ = unlimited;
  Weights deadEnds_;
  bool hasImproved_ = false;
};

}  // namespace backtrack::csp
