// The search for a model's solutions, as a Problem. A move assigns a value to a variable.
//
//   for (const auto& solution : backtrack::solutions(backtrack::csp::Satisfaction(model)))
//     print(solution[x], solution[y]);
#pragma once

#include <backtrack/conflict_set.hpp>
#include <backtrack/constraints/ac3.hpp>
#include <backtrack/constraints/conflicts.hpp>
#include <backtrack/constraints/explanation.hpp>
#include <backtrack/constraints/heuristics.hpp>
#include <backtrack/constraints/inference.hpp>
#include <backtrack/constraints/model.hpp>
#include <backtrack/constraints/wording.hpp>
#include <backtrack/view.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// Every variable that is not given is branched on, even with one value left. A move that empties a
/// domain leads to a dead end.
class Satisfaction {
 public:
  explicit Satisfaction(Model model, Heuristics heuristics = {})
      : model_(std::make_shared<const Model>(std::move(model))),
        heuristics_(heuristics),
        domains_(model_->domains()),
        scheduler_(*model_),
        values_(domains_.variableCount()),
        placeOnPath_(values_.size(), isGiven) {
    if (heuristics.variableOrder > VariableOrder::mrvDegree ||
        heuristics.valueOrder > ValueOrder::lcv)
      throw std::invalid_argument("that order is for Model::branchOn and a Solver");
    failed_ = !prepareRoot();
    if (!failed_) requireListable();
    root_ = std::make_shared<const Domains>(domains_);
    openNode(domains_.mark(), {});
  }

  std::span<const Assignment> candidates() const {
    return std::span(moves_).subspan(nodes_.back().firstMove);
  }

  /// Inference leaves no value in a domain that this would have to reject.
  bool allows(Assignment move) const {
    return heuristics_.inference != Inference::none ||
           findConflict(*model_, domains_, move) == nullptr;
  }

  void apply(Assignment move) {
    const std::size_t mark = domains_.mark();
    placeOnPath_[move.variable.index] = nodes_.size() - 1;
    failed_ = !assign(move);
    openNode(mark, move);
  }

  void undo(Assignment move) {
    moves_.resize(nodes_.back().firstMove);
    domains_.restore(nodes_.back().mark);
    nodes_.pop_back();
    domains_.setAssigned(move.variable, false);
    --assignedCount_;
    failed_ = false;
  }

  bool isComplete() const { return assignedCount_ == values_.size() && !failed_; }
  const Solution& solution() const { return values_; }

  /// Of the constraints that reject the move, the one that did so soonest.
  ConflictSet conflictsOf(Assignment move) const {
    std::optional<ConflictSet> soonest;
    for (const std::vector<Variable>& rivals : rivalsOf(*model_, domains_, move)) {
      ConflictSet moves;
      for (const Variable x : rivals) {
        if (placeOnPath_[x.index] != isGiven) moves.add(placeOnPath_[x.index]);
      }
      if (!soonest || std::ranges::lexicographical_compare(moves.moves() | std::views::reverse,
                                                           soonest->moves() | std::views::reverse))
        soonest = std::move(moves);
    }
    return soonest.value_or(ConflictSet::everything());
  }

  /// For the values that inference has taken from the next variable, or from an empty one.
  ConflictSet conflictsHere() const {
    const std::optional<Variable> x =
        failed_ ? findEmpty(domains_) : std::optional(moves_.back().variable);
    if (!x || domains_.isAssigned(*x)) return ConflictSet::everything();
    ConflictSet moves;
    for (const int value : root_->values(*x)) {
      if (!domains_.contains(*x, value)) moves.merge(conflictsOf({*x, value}));
    }
    return moves;
  }

  std::uint64_t checksOf(Assignment move) const {
    return heuristics_.inference == Inference::none ? checksToTest(*model_, domains_, move) : 0;
  }
  std::uint64_t checksHere() const { return nodes_.back().checks; }

  /// The move and what follows from it: "x = 1 leaves y {3,4}; all-different on x, y, z empties z".
  std::string describe(Assignment move) const {
    if (heuristics_.inference == Inference::none || heuristics_.inference == Inference::ac3)
      return nameOf(move);
    Satisfaction next = *this;
    const bool fails = !next.assign(move);
    return nameOf(move) + consequenceText(*model_, domains_, next.domains_, move.variable,
                                          fails ? next.broken_ : nullptr);
  }

  std::string explain(Assignment move) const {
    const Constraint* broken = findConflict(*model_, domains_, move);
    return broken == nullptr ? "allowed" : "breaks " + constraintText(*model_, *broken);
  }

  MoveFacts moveFacts(Assignment move) const { return factsOf(move, cellsInTable(*model_)); }
  NodeFacts nodeFacts() const { return factsHere(cellsInTable(*model_)); }
  View view() const { return viewDomains(*model_, domains_); }

  const Model& model() const { return *model_; }
  const Domains& domains() const { return domains_; }

  /// Whether inference has shown that no solution lies below this node.
  bool hasFailed() const { return failed_; }

 protected:
  std::string nameOf(Assignment move) const {
    return model_->name(move.variable) + " = " + std::to_string(move.value);
  }

  // For a class with a view of its own.

  MoveFacts factsOf(Assignment move, const CellFinder& cellOf) const {
    MoveFacts facts{nameOf(move), cellOf(move)};
    const auto rivals = rivalsOf(*model_, domains_, move);
    if (!rivals.empty() && rivals.front().size() == 1)
      facts.conflict = cellOf({rivals.front().front(), values_[rivals.front().front()]});
    return facts;
  }

  NodeFacts factsHere(const CellFinder& cellOf) const {
    const auto& [mark, firstMove, checks, move] = nodes_.back();
    NodeFacts facts;
    if (heuristics_.inference != Inference::none) {
      Domains start = move ? domains_ : model_->domains();
      if (move) start.restore(mark);
      const bool isAc3 = heuristics_.inference == Inference::ac3;
      for (const auto [x, value] : move ? std::vector{*move} : model_->givens()) {
        start.keepOnly(x, value);
        start.setAssigned(x, move || !isAc3);
      }
      if (!findEmpty(start)) {
        Explanation explanation(*model_, std::move(start), domains_, cellOf);
        facts.steps =
            isAc3 ? std::move(explanation).ofAc3(move) : std::move(explanation).ofLosses();
      }
    }
    for (const auto& [entry, reason] : model_->forbiddenForReasons()) {
      if (!move)
        facts.steps.insert(facts.steps.begin(),
                           lossStep(*model_, reason, entry.variable, {entry.value}, cellOf));
    }
    if (failed_ && broken_ != nullptr) facts.failure = failureText(*model_, domains_, *broken_);
    return facts;
  }

 private:
  static constexpr std::size_t isGiven = SIZE_MAX;

  struct Node {
    std::size_t mark;       ///< of the domains before the move that led here
    std::size_t firstMove;  ///< where its candidates begin in `moves_`
    std::uint64_t checks;   ///< of the inference on the way here
    std::optional<Assignment> move;
  };

  /// Chooses the variable to branch on, and lists its values.
  void openNode(std::size_t mark, std::optional<Assignment> move) {
    const std::size_t firstMove = moves_.size();
    nodes_.push_back({mark, firstMove, std::exchange(checks_, 0), move});
    if (failed_ || isComplete()) return;
    const Variable x = chooseVariable(*model_, domains_, heuristics_);
    for (const int value : domains_.values(x)) moves_.push_back({x, value});
    if (heuristics_.valueOrder == ValueOrder::lcv && !domains_.isFixed(x)) {
      sortLeastConstraining(*model_, domains_, std::span(moves_).subspan(firstMove));
    }
  }

  /// Assigns a value from the domain, and infers. Returns whether a solution may still exist.
  bool assign(Assignment move) {
    record(move);
    const auto fix = [&] { return domains_.keepOnly(move.variable, move.value); };
    if (heuristics_.inference == Inference::arc)
      return survivesArcs(scheduler_.follow(domains_, fix));
    fix();
    if (heuristics_.inference == Inference::ac3) return survivesAc3(move.variable);
    return heuristics_.inference == Inference::none ||
           survives(checkForward(*model_, domains_, move.variable, &checks_));
  }

  void record(Assignment move) {
    values_[move.variable.index] = move.value;
    domains_.setAssigned(move.variable, true);
    ++assignedCount_;
  }

  bool survivesAc3(std::optional<Variable> moved) {
    Ac3 ac3(*model_, domains_);
    moved ? ac3.addArcsTo(*moved) : ac3.addAllArcs();
    const Constraint* broken = ac3.run();
    checks_ += ac3.checks();
    return survives(broken);
  }

  bool survivesArcs(bool isConsistent) {
    return isConsistent || survives(&model_->constraint(scheduler_.culprit()));
  }

  /// A broken constraint supports no value at all, so one of its domains is left empty to show it.
  bool survives(const Constraint* broken) {
    if (broken == nullptr) return true;
    broken_ = broken;
    if (domains_.size(domains_.lastEmptied()) == 0) return false;
    std::optional<Variable> open;
    for (const Variable x : broken->scope()) {
      if (!domains_.isAssigned(x)) open = x;
    }
    if (open) domains_.removeAll(*open);
    return false;
  }

  /// Infers what follows from the model alone, and then assigns the givens.
  bool prepareRoot() {
    if (model_->contradiction() != nullptr || findEmpty(domains_)) return false;
    if (heuristics_.inference == Inference::forward && !survives(enforceUnary(*model_, domains_)))
      return false;
    if (heuristics_.inference == Inference::arc && !survivesArcs(scheduler_.start(domains_)))
      return false;
    if (heuristics_.inference == Inference::ac3) return prepareRootByAc3();
    return std::ranges::all_of(model_->givens(), [this](Assignment given) {
      const auto [x, value] = given;
      if (!domains_.contains(x, value)) return domains_.removeAll(x);
      if (domains_.isAssigned(x)) return true;
      return allows(given) ? assign(given) : domains_.removeAll(x);
    });
  }

  /// In the textbook, a given is a domain of one value, and one run revises all arcs.
  bool prepareRootByAc3() {
    for (const auto [x, value] : model_->givens()) {
      if (!domains_.keepOnly(x, value)) return false;
    }
    requireListable();
    if (!survivesAc3(std::nullopt)) return false;
    for (const Assignment given : model_->givens()) {
      if (!domains_.isAssigned(given.variable)) record(given);
    }
    return true;
  }

  void requireListable() const {
    std::int64_t total = 0;
    for (Variable x; x.index < values_.size(); ++x.index) {
      total += domains_.size(x);
      if (domains_.size(x) <= maxListedValues && total <= Model::maxTotalWidth) continue;
      throw std::invalid_argument(
          "the textbook search lists every value, up to 1000000 for a variable and 20000000 in "
          "all, and " +
          model_->name(x) + " passes that; a Solver has no such limit");
    }
  }

  std::shared_ptr<const Model> model_;
  Heuristics heuristics_;
  Domains domains_;
  Scheduler scheduler_;
  Solution values_;                       // meaningful for the assigned variables
  std::vector<std::size_t> placeOnPath_;  // likewise
  std::shared_ptr<const Domains> root_;
  std::uint64_t checks_ = 0;
  std::size_t assignedCount_ = 0;
  std::vector<Assignment> moves_;  // the candidates of each node on the path
  std::vector<Node> nodes_;
  const Constraint* broken_ = nullptr;  // by the latest assignment that failed
  bool failed_ = false;
};

}  // namespace backtrack::csp
