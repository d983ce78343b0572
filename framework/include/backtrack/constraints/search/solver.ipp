#pragma once

#include <backtrack/constraints/branching/brancher.hpp>
#include <backtrack/constraints/branching/history.hpp>
#include <backtrack/constraints/branching/restarts.hpp>
#include <backtrack/constraints/learning/learner.hpp>
#include <backtrack/constraints/model/domain_grid.hpp>
#include <backtrack/constraints/model/wording.hpp>
#include <backtrack/constraints/search/cycle_watch.hpp>
#include <backtrack/constraints/search/portfolio.hpp>
#include <backtrack/constraints/search/solver.hpp>
#include <backtrack/constraints/search/tree_searcher.hpp>
#include <backtrack/constraints/textbook/explanation.hpp>
#include <backtrack/engine/loop.hpp>
#include <backtrack/observer.hpp>
#include <backtrack/values/task.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::csp {

BACKTRACK_INLINE Solver::Solver(Model model, SolverSettings settings,
                                const detail::Interrupter* limits)
    : model_(std::make_shared<const Model>(std::move(model))),
      settings_(settings),
      domains_(model_->domains()),
      scheduler_(model_->network(), domains_.variableCount()),
      history_(std::make_shared<const SearchHistory>()) {
  failed_ = !propagateRoot(limits);
  domains_.forgetTrail();
  brancher_ = std::make_shared<const Brancher>(*model_, domains_, settings);
  nodes_.emplace_back();
  openNode();
}

BACKTRACK_INLINE bool Solver::propagateRoot(const detail::Interrupter* limits) {
  if (domains_.findEmpty()) return false;
  for (const auto [x, value] : model_->givens()) {
    if (!domains_.keepOnly(x, value)) return false;
  }
  const CycleWatch watch(model_->network(), domains_, limits);
  scheduler_.interruptBy(&watch);
  bool isConsistent = false;
  try {
    isConsistent = scheduler_.propagateAll(domains_);
  } catch (const detail::Interrupted&) {
    if (!watch.hasFoundCycle()) throw;
    domains_.closeQueue();
    scheduler_.clearQueues();
  }
  scheduler_.interruptBy(nullptr);
  return isConsistent;
}

BACKTRACK_INLINE void Solver::apply(Decision move) {
  const Node& parent = nodes_.back();
  const bool staysOnResumePath = parent.resumeIndex != offResumePath && !move.isRightBranch;
  nodes_.push_back({.mark = static_cast<std::uint32_t>(domains_.mark()),
                    .pathLength = static_cast<std::uint32_t>(path_.size()),
                    .resumeIndex = staysOnResumePath ? parent.resumeIndex + 1 : offResumePath,
                    .position = parent.position,
                    .parentsChoice = moves_[0]});
  path_.push_back(move);
  failed_ = !impose(move);
  openNode();
}

BACKTRACK_INLINE void Solver::undo(Decision move) {
  const Node& node = nodes_.back();
  domains_.restore(node.mark);
  path_.resize(node.pathLength);
  moves_ = {node.parentsChoice, node.parentsChoice.negation()};
  nodes_.pop_back();
  failed_ = false;
  isComplete_ = false;
  hasSearchedLeftBranch_ = !move.isRightBranch;
}

/// Finds out whether the node is complete, or else chooses its decision.
BACKTRACK_INLINE void Solver::openNode() {
  Node& node = nodes_.back();
  hasSearchedLeftBranch_ = false;
  isComplete_ = false;
  if (!failed_ && !history_->nogoods.empty()) failed_ = !avoidNogoods();
  if (!failed_ && node.resumeIndex != offResumePath) failed_ = !followResumePath(node);
  if (failed_) return;
  isComplete_ = !brancher_->findOpen(domains_, node.position);
  if (isComplete_) return;
  if (settings_.hidesAuxiliaries && brancher_->isAtAuxiliaries(node.position)) {
    completeAuxiliaries();
    return;
  }
  choiceTicks_ += brancher_->ticksOfChoice(node.position);
  const Decision choice = node.resumeIndex != offResumePath
                              ? history_->resumePath[node.resumeIndex]
                              : brancher_->choose(domains_, node.position, path_, *history_);
  moves_ = {choice, choice.negation()};
}

/// No event wakes a nogood, so they are all enforced again until nothing changes.
BACKTRACK_INLINE bool Solver::avoidNogoods() {
  const auto enforceAll = [this] {
    for (const DecisionPath& path : history_->nogoods) {
      if (!enforceNogoods(domains_, path)) return false;
    }
    return true;
  };
  std::size_t before = 0;
  do {
    before = domains_.mark();
    if (!scheduler_.propagateAfter(domains_, enforceAll)) return false;
  } while (domains_.mark() != before);
  return true;
}

/// Takes the right branches of the resume path at once, because what lies to their left has been
/// searched. It stops at a left branch that is still open, and leaves the path at one that is
/// refuted.
BACKTRACK_INLINE bool Solver::followResumePath(Node& node) {
  const DecisionPath& resumePath = history_->resumePath;
  for (; node.resumeIndex < resumePath.size(); ++node.resumeIndex) {
    const Decision step = resumePath[node.resumeIndex];
    if (domains_.holds(step)) continue;
    if (!step.isRightBranch) {
      if (domains_.holds(step.negation())) break;
      return true;
    }
    path_.push_back(step);
    if (!impose(step)) return false;
  }
  node.resumeIndex = offResumePath;
  return true;
}

namespace solving {

struct KeepFirstSolution : Observer {
  bool found(const auto& /*problem*/, const auto& solution) const {
    *first = solution();
    return false;
  }

  std::optional<Solution>* first;
};

}  // namespace solving

/// The engine seeks one way to fix the auxiliary variables, in a search of its own.
BACKTRACK_INLINE void Solver::completeAuxiliaries() {
  Solver rest = *this;
  rest.settings_.hidesAuxiliaries = false;
  rest.openNode();
  failed_ = true;  // which it stays if the search is interrupted
  detail::Stack<Solver> stack(std::move(rest));
  std::optional<Solution> found;
  while (!found && !stack.finished())
    detail::runSlice(stack, INT64_MAX, solving::KeepFirstSolution{{}, &found});
  if (!found) return;
  completion_ = std::move(*found);
  failed_ = false;
  isComplete_ = true;
}

BACKTRACK_INLINE Solution Solver::solution() const {
  if (brancher_->isAtAuxiliaries(nodes_.back().position)) return completion_;
  Solution values(domains_.variableCount());
  for (Variable x; x.index < values.size(); ++x.index) values[x.index] = domains_.min(x);
  return values;
}

BACKTRACK_INLINE void Solver::requireBetterThan(std::int64_t cost) {
  const SearchPlan& plan = model_->plan();
  const auto limitObjective = [&] {
    return plan.objective ? domains_.impose(plan.atomForBetterThan(cost)) : cost > 0;
  };
  costToBeat_ = cost;
  if (!failed_) failed_ = !scheduler_.propagateAfter(domains_, limitObjective);
  openNode();
}

/// Stored searches depend on the numbers here and in `lessonLearned`.
BACKTRACK_INLINE std::optional<Restarts> Solver::restartsToFollow() const {
  constexpr Restarts ofFreeSearch{Restarts::Growth::geometric, 100, 1.5};
  constexpr Restarts toTurnAround{Restarts::Growth::geometric, 1000, 2};
  if (settings_.turnsAround) return toTurnAround;
  const std::optional<Restarts>& stated = model_->plan().restarts;
  if (stated && !settings_.searchesFreely) {
    if (stated->growth == Restarts::Growth::never) return std::nullopt;
    return stated;
  }
  if (brancher_->isFree()) return ofFreeSearch;
  return std::nullopt;
}

BACKTRACK_INLINE SearchHistory Solver::historyHere() const {
  SearchHistory next = *history_;
  next.resumePath = path_;
  if (hasSearchedLeftBranch_) next.resumePath.push_back(moves_[1]);
  if (isComplete_ && brancher_->isFree()) next.bestSolution = solution();
  return next;
}

BACKTRACK_INLINE Lesson Solver::lessonLearned() const {
  const std::optional<Restarts> restarts = restartsToFollow();
  SearchHistory next = historyHere();
  const bool hasSpentBudget = hasLesson_ && !isComplete_;
  if (hasSpentBudget) {
    ++next.budgetsSpent;
    if (restarts) next.restart();
    next.decayWeights();
  }
  Lesson lesson = next.toLesson();
  if (restarts || brancher_->wantsWeights()) {
    // Weights change only between rounds, so without restarts a round still ends now and then.
    constexpr Restarts pausesToWeigh{Restarts::Growth::geometric, 50, 1.1};
    // The way back down may fail nowhere, so it gets nodes of its own.
    const std::uint64_t descent = 2 * nodes_.size();
    lesson.budget = budgetOf(restarts.value_or(pausesToWeigh), next.budgetsSpent) + descent;
  }
  return lesson;
}

BACKTRACK_INLINE void Solver::takeLesson(const Lesson& lesson, const Solution& best) {
  SearchHistory history = SearchHistory::fromLesson(lesson, domains_.variableCount());
  if (!best.empty() && brancher_->isFree()) history.bestSolution = best;
  history_ = std::make_shared<const SearchHistory>(std::move(history));
  const bool weighs = !lesson.weights.empty() && brancher_->wantsWeights();
  if (weighs || settings_.turnsAround) {
    // Other copies of the Solver share the old brancher.
    auto updated = std::make_shared<Brancher>(*brancher_);
    if (weighs) updated->weigh(lesson.weights);
    updated->setReversed(settings_.turnsAround && history_->budgetsSpent % 2 == 1);
    brancher_ = std::move(updated);
  }
  hasLesson_ = true;
  nodes_.front() = {.resumeIndex = 0};
  openNode();
}

class Solver::SharedSearch final : public runtime::OwnSearch {
 public:
  explicit SharedSearch(const Solver& root) : root_(root) {}

  Result<runtime::Answer> run(const runtime::Query& query, const Options& options) const override {
    const runtime::Deadline deadline(options);
    std::vector<Lane> lanes;
    lanes.emplace_back(std::make_unique<TreeSearcher<Solver>>(root_));
    lanes.emplace_back(std::make_unique<Learner>(root_.model(), root_.domains_, root_.settings_));
    if (root_.settings_.searchers == Searchers::learner) lanes.front().share = 0;
    const bool seeksFirst = query.goal == runtime::Goal::list;
    std::vector<Prover> provers;
    provers.emplace_back(std::make_unique<Learner>(root_.model(), root_.domains_, root_.settings_,
                                                   Learner::byActivityAlone),
                         seeksFirst);
    if (root_.settings_.searchers == Searchers::both)
      provers.emplace_back(std::make_unique<TreeSearcher<Solver>>(root_), seeksFirst);
    BoundProbe probe(root_.bound(), std::bind_front(&SharedSearch::refutesBelow, this));
    Portfolio job(std::move(lanes), std::move(provers), std::move(probe),
                  root_.domains_.variableCount(), query, options, deadline);
    const Status status = runtime::runJob(job, options, deadline);
    return {job.answer(), status, job.statistics()};
  }

 private:
  bool refutesBelow(Value cost, const detail::Interrupter& interrupter) const {
    if (!root_.model().plan().objective) return false;
    Solver trial = root_;
    trial.interruptBy(&interrupter);
    return !trial.impose(Decision{root_.model().plan().atomForBetterThan(cost)});
  }

  const Solver& root_;
};

/// A root that has failed or is complete is left to the tree, which is then one node.
BACKTRACK_INLINE std::shared_ptr<const runtime::OwnSearch> Solver::ownSearch() const {
  if (settings_.searchers == Searchers::tree || failed_ || isComplete_) return nullptr;
  return std::make_shared<const SharedSearch>(*this);
}

BACKTRACK_INLINE std::string Solver::nameOf(Decision move) const {
  return model_->name(move.variable) + ' ' + std::string(move.symbol()) + ' ' +
         model_->name(move.variable, move.value);
}

BACKTRACK_INLINE std::string Solver::describe(Decision move) const {
  Solver next = *this;
  next.apply(move);
  const std::optional<std::size_t> number = next.culprit();
  const Propagator* broken = number ? &model_->constraint(*number) : nullptr;
  return nameOf(move) + consequenceText(*model_, domains_, next.domains_, move.variable, broken);
}

BACKTRACK_INLINE MoveFacts Solver::moveFacts(Decision move) const {
  const DomainGrid cellOf(*model_);
  return {nameOf(move), cellOf({move.variable, move.value})};
}

BACKTRACK_INLINE NodeFacts Solver::nodeFacts() const {
  const bool isRoot = nodes_.size() == 1;
  Domains start = isRoot ? model_->domains() : domains_;
  if (!isRoot) {
    start.restore(nodes_.back().mark);
    start.impose(path_[nodes_.back().pathLength]);
  }
  Explanation explanation(*model_, std::move(start), domains_, DomainGrid(*model_));
  const SearchPlan& plan = model_->plan();
  if (isRoot && costToBeat_ && plan.objective) {
    const Value toBeat = saturated(plan.maximizes ? -Wide{*costToBeat_} : *costToBeat_);
    explanation.impose("a solution must be better than " + model_->name(*plan.objective, toBeat),
                       plan.atomForBetterThan(*costToBeat_));
  }
  NodeFacts facts{std::move(explanation).ofLosses()};
  const std::optional<std::size_t> number = culprit();
  if (failed_ && number)
    facts.failure = failureText(*model_, domains_, model_->constraint(*number));
  return facts;
}

/// The Solver assigns nothing, so the picture shows each fixed variable as assigned.
BACKTRACK_INLINE View Solver::view() const {
  Domains shown = domains_;
  for (Variable x; x.index < shown.variableCount(); ++x.index)
    shown.setAssigned(x, shown.isFixed(x));
  return DomainGrid(*model_).draw(shown);
}

}  // namespace backtrack::csp
