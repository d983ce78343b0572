// The search of a model for speed, as a Problem. It follows the model's branchings, propagates its
// objective, and learns from one round to the next.
//
//   model.minimize(makespan);
//   const auto schedule = backtrack::best(backtrack::csp::Solver(model)).value;
#pragma once

#include <backtrack/constraints/explanation.hpp>
#include <backtrack/constraints/kernel/scheduler.hpp>
#include <backtrack/constraints/model.hpp>
#include <backtrack/constraints/search/brancher.hpp>
#include <backtrack/constraints/search/experience.hpp>
#include <backtrack/constraints/wording.hpp>
#include <backtrack/core.hpp>
#include <backtrack/values/lesson.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// A node is complete once every variable is fixed. A move that empties a domain leads to a dead
/// end.
class Solver {
 public:
  explicit Solver(Model model, SolverSettings settings = {})
      : model_(std::make_shared<const Model>(std::move(model))),
        settings_(settings),
        domains_(model_->domains()),
        scheduler_(*model_),
        experience_(std::make_shared<const Experience>()) {
    const auto give = [&](Assignment given) {
      return domains_.keepOnly(given.variable, given.value);
    };
    failed_ = findEmpty(domains_) || !std::ranges::all_of(model_->givens(), give) ||
              !scheduler_.start(domains_);
    domains_.forgetTrail();
    brancher_ = std::make_shared<const Brancher>(*model_, domains_, settings);
    nodes_.emplace_back();
    openNode();
  }

  std::span<const Decision> candidates() const {
    return {moves_.data(), failed_ || isComplete_ ? 0U : 2U};
  }

  void apply(Decision move) {
    const Node& parent = nodes_.back();
    const std::uint32_t guided =
        move.isSecond || parent.guided == unguided ? unguided : parent.guided + 1;
    nodes_.push_back({static_cast<std::uint32_t>(domains_.mark()),
                      static_cast<std::uint32_t>(path_.size()), guided, parent.position,
                      moves_[0]});
    path_.push_back(move);
    failed_ = !scheduler_.follow(domains_, [&] { return move.impose(domains_); });
    openNode();
  }

  void undo(Decision move) {
    const Node& node = nodes_.back();
    domains_.restore(node.mark);
    path_.resize(node.pathLength);
    moves_ = {node.parentsChoice, node.parentsChoice.negation()};
    nodes_.pop_back();
    failed_ = isComplete_ = false;
    hasRefutedFirst_ = !move.isSecond;
  }

  bool isComplete() const { return isComplete_; }

  Solution solution() const {
    if (brancher_->isAtAuxiliaries(nodes_.back().position)) return completion_;
    Solution values(domains_.variableCount());
    for (Variable x; x.index < values.size(); ++x.index) values[x.index] = domains_.min(x);
    return values;
  }

  /// The objective, negated if it is to be maximized; or 0.
  std::int64_t cost() const { return bound(); }

  /// A node that has failed is left to count as the dead end that it is.
  std::int64_t bound() const {
    const SearchPlan& plan = model_->plan();
    if (failed_) return std::numeric_limits<std::int64_t>::min();
    return !plan.objective  ? 0
           : plan.maximizes ? -domains_.max(*plan.objective)
                            : domains_.min(*plan.objective);
  }

  void requireBetterThan(std::int64_t cost) {
    const SearchPlan& plan = model_->plan();
    const std::int64_t most = std::clamp<std::int64_t>(cost, INT32_MIN, INT32_MAX) - 1;
    failed_ = failed_ || !scheduler_.follow(domains_, [&] {
      if (!plan.objective) return most >= 0;
      return plan.maximizes ? domains_.removeBelow(*plan.objective, -most)
                            : domains_.removeAbove(*plan.objective, most);
    });
    openNode();
  }

  /// A round ends at a solution or at its budget. The next one goes on from there, or restarts.
  Lesson lessonLearned() const {
    Experience next = *experience_;
    next.guide = path_;
    if (hasRefutedFirst_) next.guide.push_back(moves_[1]);
    const std::optional<Restarts> restarts = restartsToFollow();
    if (isComplete_ && brancher_->isFree()) next.best = solution();
    if (!isComplete_ && hasLesson_) {
      ++next.budgetsSpent;
      if (restarts) next.restartAfter(std::exchange(next.guide, {}));
      for (Weight& weight : next.weights) weight.count -= (weight.count + 3) / 4;
      std::erase_if(next.weights, [](Weight weight) { return weight.count == 0; });
    }
    Lesson lesson = next.lesson();
    if (restarts || brancher_->wantsWeights()) {  // with room for the way down, which fails nowhere
      lesson.budget =
          budgetOf(restarts.value_or(pausesToWeigh), next.budgetsSpent) + 2 * nodes_.size();
    }
    return lesson;
  }

  void takeLesson(const Lesson& lesson) {
    experience_ =
        std::make_shared<const Experience>(Experience::from(lesson, domains_.variableCount()));
    const bool weighs = !lesson.weights.empty() && brancher_->wantsWeights();
    if (weighs || settings_.turnsAround) {
      auto taught = std::make_shared<Brancher>(*brancher_);
      if (weighs) taught->weigh(lesson.weights);
      taught->turn(settings_.turnsAround && experience_->budgetsSpent % 2 == 1);
      brancher_ = std::move(taught);
    }
    hasLesson_ = true;
    nodes_.front() = {.guided = 0};
    openNode();
  }

  std::optional<std::size_t> culprit() const {
    const std::uint32_t number = scheduler_.culprit();
    return number == Scheduler::nobody ? std::nullopt : std::optional<std::size_t>(number);
  }

  /// For the runner, so that a limit also ends a propagation or the search for auxiliary values.
  void interruptBy(const detail::Interrupter* interrupter) { scheduler_.interruptBy(interrupter); }

  /// The move and what follows from it: "x = 1 leaves y {3,4}; all-different on x, y, z empties z".
  std::string describe(Decision move) const {
    Solver next = *this;
    next.apply(move);
    const auto number = next.culprit();
    return nameOf(move) + consequenceText(*model_, domains_, next.domains_, move.variable,
                                          number ? &model_->constraint(*number) : nullptr);
  }

  MoveFacts moveFacts(Decision move) const {
    return {nameOf(move), cellsInTable(*model_)({move.variable, move.value})};
  }

  NodeFacts nodeFacts() const {
    const bool isRoot = nodes_.size() == 1;
    Domains start = isRoot ? model_->domains() : domains_;
    if (!isRoot) start.restore(nodes_.back().mark);
    if (!isRoot) path_[nodes_.back().pathLength].impose(start);
    NodeFacts facts{
        Explanation(*model_, std::move(start), domains_, cellsInTable(*model_)).ofLosses()};
    if (const auto number = culprit(); number && failed_)
      facts.failure = failureText(*model_, domains_, model_->constraint(*number));
    return facts;
  }

  View view() const {
    Domains shown = domains_;
    for (Variable x; x.index < shown.variableCount(); ++x.index)
      shown.setAssigned(x, shown.isFixed(x));
    return viewDomains(*model_, shown);
  }

  const Model& model() const { return *model_; }
  const Domains& domains() const { return domains_; }

 private:
  static constexpr std::uint32_t unguided = UINT32_MAX;
  static constexpr Restarts freeRestarts{Restarts::Growth::geometric, 100, 1.5};
  static constexpr Restarts restartsToTurn{Restarts::Growth::geometric, 1000, 2};
  static constexpr Restarts pausesToWeigh{Restarts::Growth::geometric, 50, 1.1};

  struct Node {
    std::uint32_t mark = 0;           ///< of the domains before the move that led here
    std::uint32_t pathLength = 0;     ///< before that move
    std::uint32_t guided = unguided;  ///< its place in the guide
    Brancher::Position position{};
    Decision parentsChoice{};
  };

  std::optional<Restarts> restartsToFollow() const {
    if (settings_.turnsAround) return restartsToTurn;
    const std::optional<Restarts>& stated = model_->plan().restarts;
    if (stated && !settings_.searchesFreely)
      return stated->growth == Restarts::Growth::never ? std::nullopt : stated;
    return brancher_->isFree() ? std::optional(freeRestarts) : std::nullopt;
  }

  std::string nameOf(Decision move) const {
    return model_->name(move.variable) + ' ' + std::string(move.symbol()) + ' ' +
           std::to_string(move.value);
  }

  /// Finds out whether the node is complete, or else chooses its decision.
  void openNode() {
    Node& node = nodes_.back();
    hasRefutedFirst_ = false;
    failed_ = failed_ || (!experience_->nogoods.empty() && !avoidNogoods()) ||
              (node.guided != unguided && !followGuide(node));
    isComplete_ = !failed_ && !brancher_->findOpen(domains_, node.position);
    if (failed_ || isComplete_) return;
    if (settings_.hidesAuxiliaries && brancher_->isAtAuxiliaries(node.position))
      return completeAuxiliaries();
    const Decision choice =
        node.guided != unguided
            ? experience_->guide[node.guided]
            : brancher_->choose(domains_, node.position, path_.empty() ? nullptr : &path_.back(),
                                settings_.seed, *experience_);
    moves_ = {choice, choice.negation()};
  }

  bool avoidNogoods() {
    for (std::size_t before = SIZE_MAX;
         std::exchange(before, domains_.mark()) != domains_.mark();) {
      const auto enforce = [&](const Guide& guide) { return enforceNogoods(domains_, guide); };
      if (!scheduler_.follow(domains_,
                             [&] { return std::ranges::all_of(experience_->nogoods, enforce); }))
        return false;
    }
    return true;
  }

  /// Takes the second branches of the guide at once, and stops at a first branch that is still
  /// open.
  bool followGuide(Node& node) {
    const Guide& guide = experience_->guide;
    for (; node.guided < guide.size(); ++node.guided) {
      const Decision step = guide[node.guided];
      if (step.holds(domains_)) continue;
      if (!step.isSecond && step.negation().holds(domains_)) break;
      if (!step.isSecond) return true;
      path_.push_back(step);
      if (!scheduler_.follow(domains_, [&] { return step.impose(domains_); })) return false;
    }
    node.guided = unguided;
    return true;
  }

  void completeAuxiliaries();

  std::shared_ptr<const Model> model_;
  SolverSettings settings_;
  Domains domains_;
  Scheduler scheduler_;
  std::shared_ptr<const Brancher> brancher_;
  std::shared_ptr<const Experience> experience_;
  std::vector<Node> nodes_;
  Guide path_;
  std::array<Decision, 2> moves_{};
  Solution completion_;
  bool failed_ = false;
  bool isComplete_ = false;
  bool hasRefutedFirst_ = false;
  bool hasLesson_ = false;
};

/// The engine seeks one way to fix them, in a search of its own.
inline void Solver::completeAuxiliaries() {
  Solver rest = *this;
  rest.settings_.hidesAuxiliaries = false;
  rest.openNode();
  failed_ = true;
  backtrack::forEach(std::move(rest), [this](const Solution& values) {
    completion_ = values;
    failed_ = false;
    return false;
  });
  isComplete_ = !failed_;
}

}  // namespace backtrack::csp
