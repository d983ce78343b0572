#pragma once

#include <backtrack/constraints/model/wording.hpp>
#include <backtrack/constraints/textbook/ac3.hpp>
#include <backtrack/constraints/textbook/explanation.hpp>
#include <backtrack/constraints/textbook/inference.hpp>
#include <backtrack/constraints/textbook/orders.hpp>
#include <backtrack/constraints/textbook/textbook_search.hpp>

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

BACKTRACK_INLINE TextbookSearch::TextbookSearch(Model model, Heuristics heuristics,
                                                const detail::Interrupter* limits)
    : model_(std::make_shared<const Model>(std::move(model))),
      heuristics_(heuristics),
      domains_(model_->domains()),
      scheduler_(model_->network(), domains_.variableCount()),
      values_(domains_.variableCount()),
      placeOnPath_(values_.size(), notOnPath) {
  if (heuristics.variableOrder > VariableOrder::mrvDegree ||
      heuristics.valueOrder > ValueOrder::lcv)
    throw std::invalid_argument("that order is for Model::branchOn and a Solver");
  interruptBy(limits);
  failed_ = !prepareRoot();
  interruptBy(nullptr);
  if (!failed_) requireListable();
  root_ = std::make_shared<const Domains>(domains_);
  openNode(domains_.mark(), std::nullopt);
}

/// Infers what follows from the model alone, and then assigns the givens.
BACKTRACK_INLINE bool TextbookSearch::prepareRoot() {
  if (model_->hasContradiction() || domains_.findEmpty()) return false;
  if (heuristics_.inference == Inference::ac3) return prepareRootByAc3();
  if (heuristics_.inference == Inference::forward && !survives(enforceUnary(*model_, domains_)))
    return false;
  if (heuristics_.inference == Inference::arc && !scheduler_.propagateAll(domains_))
    return survives(&model_->constraint(scheduler_.culprit()));
  for (const Assignment given : model_->givens()) {
    const Variable x = given.variable;
    if (!domains_.contains(x, given.value)) return domains_.removeAll(x);
    if (domains_.isAssigned(x)) continue;
    if (!allows(given)) return domains_.removeAll(x);
    if (!assign(given)) return false;
  }
  return true;
}

/// In the textbook, a given is a domain of one value, and one run revises all arcs.
BACKTRACK_INLINE bool TextbookSearch::prepareRootByAc3() {
  for (const auto [x, value] : model_->givens()) {
    if (!domains_.keepOnly(x, value)) return false;
  }
  requireListable();
  if (!runAc3(std::nullopt)) return false;
  for (const Assignment given : model_->givens()) {
    if (!domains_.isAssigned(given.variable)) record(given);
  }
  return true;
}

BACKTRACK_INLINE void TextbookSearch::requireListable() const {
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

BACKTRACK_INLINE bool TextbookSearch::fitsAssignments(Assignment move) const {
  return findConflict(*model_, domains_, move) == nullptr;
}

BACKTRACK_INLINE void TextbookSearch::apply(Assignment move) {
  const std::size_t mark = domains_.mark();
  placeOnPath_[move.variable.index] = nodes_.size() - 1;
  failed_ = !assign(move);
  openNode(mark, move);
}

BACKTRACK_INLINE void TextbookSearch::undo(Assignment move) {
  moves_.resize(nodes_.back().firstMove);
  domains_.restore(nodes_.back().mark);
  nodes_.pop_back();
  domains_.setAssigned(move.variable, false);
  --assignedCount_;
  failed_ = false;
}

/// Chooses the variable to branch on, and lists its values.
BACKTRACK_INLINE void TextbookSearch::openNode(std::size_t mark, std::optional<Assignment> move) {
  const std::size_t firstMove = moves_.size();
  nodes_.push_back({mark, firstMove, checks_, move});
  checks_ = 0;
  if (failed_ || isComplete()) return;
  const Variable x = chooseVariable(*model_, domains_, heuristics_);
  for (const Value value : domains_.values(x)) moves_.push_back({x, value});
  if (heuristics_.valueOrder == ValueOrder::lcv && !domains_.isFixed(x))
    sortLeastConstraining(*model_, domains_, std::span(moves_).subspan(firstMove));
}

BACKTRACK_INLINE void TextbookSearch::record(Assignment move) {
  values_[move.variable.index] = move.value;
  domains_.setAssigned(move.variable, true);
  ++assignedCount_;
}

/// Assigns a value from the domain, and infers.
BACKTRACK_INLINE bool TextbookSearch::assign(Assignment move) {
  record(move);
  const auto fix = [&] { return domains_.keepOnly(move.variable, move.value); };
  if (heuristics_.inference == Inference::arc) {
    if (scheduler_.propagateAfter(domains_, fix)) return true;
    return survives(&model_->constraint(scheduler_.culprit()));
  }
  fix();
  if (heuristics_.inference == Inference::none) return true;
  if (heuristics_.inference == Inference::ac3) return runAc3(move.variable);
  return survives(checkForward(*model_, domains_, move.variable, &checks_));
}

BACKTRACK_INLINE bool TextbookSearch::runAc3(std::optional<Variable> moved) {
  Ac3 ac3(*model_, domains_);
  if (moved) {
    ac3.addArcsTo(*moved);
  } else {
    ac3.addAllArcs();
  }
  const auto heedLimits = [this](Arc, const std::vector<Value>&) { scheduler_.pollInterrupter(); };
  const Propagator* broken = ac3.run(heedLimits);
  checks_ += ac3.checks();
  return survives(broken);
}

/// A broken constraint supports no value at all, so one of its domains is left empty to show it.
BACKTRACK_INLINE bool TextbookSearch::survives(const Propagator* broken) {
  if (broken == nullptr) return true;
  broken_ = broken;
  if (domains_.size(domains_.lastEmptied()) == 0) return false;
  std::optional<Variable> lastUnassigned;
  for (const Variable x : broken->scope()) {
    if (!domains_.isAssigned(x)) lastUnassigned = x;
  }
  if (lastUnassigned) domains_.removeAll(*lastUnassigned);
  return false;
}

BACKTRACK_INLINE ConflictSet TextbookSearch::conflictsOf(Assignment move) const {
  const auto endsSooner = [](const ConflictSet& a, const ConflictSet& b) {
    return std::ranges::lexicographical_compare(a.moves() | std::views::reverse,
                                                b.moves() | std::views::reverse);
  };
  std::optional<ConflictSet> soonest;
  for (const std::vector<Variable>& variables : conflictingVariables(*model_, domains_, move)) {
    ConflictSet moves;
    for (const Variable x : variables) {
      if (placeOnPath_[x.index] != notOnPath) moves.add(placeOnPath_[x.index]);
    }
    if (!soonest || endsSooner(moves, *soonest)) soonest = std::move(moves);
  }
  return soonest.value_or(ConflictSet::everything());
}

BACKTRACK_INLINE ConflictSet TextbookSearch::conflictsHere() const {
  const std::optional<Variable> x =
      failed_ ? domains_.findEmpty() : std::optional(moves_.back().variable);
  if (!x || domains_.isAssigned(*x)) return ConflictSet::everything();
  ConflictSet moves;
  for (const Value value : root_->values(*x)) {
    if (!domains_.contains(*x, value)) moves.merge(conflictsOf({*x, value}));
  }
  return moves;
}

BACKTRACK_INLINE std::uint64_t TextbookSearch::checksOf(Assignment move) const {
  if (heuristics_.inference != Inference::none) return 0;
  return checksToFindConflict(*model_, domains_, move);
}

BACKTRACK_INLINE std::string TextbookSearch::nameOf(Assignment move) const {
  return model_->name(move.variable) + " = " + model_->name(move.variable, move.value);
}

BACKTRACK_INLINE std::string TextbookSearch::describe(Assignment move) const {
  // AC-3 tells what follows from a move in `nodeFacts`, a revision at a time.
  if (heuristics_.inference == Inference::none || heuristics_.inference == Inference::ac3)
    return nameOf(move);
  TextbookSearch next = *this;
  const bool fails = !next.assign(move);
  const Propagator* broken = fails ? next.broken_ : nullptr;
  return nameOf(move) + consequenceText(*model_, domains_, next.domains_, move.variable, broken);
}

BACKTRACK_INLINE std::string TextbookSearch::explain(Assignment move) const {
  const Propagator* broken = findConflict(*model_, domains_, move);
  if (broken == nullptr) return "allowed";
  return "breaks " + constraintText(*model_, *broken);
}

BACKTRACK_INLINE MoveFacts TextbookSearch::moveFacts(Assignment move) const {
  return factsOf(move, DomainGrid(*model_));
}

BACKTRACK_INLINE NodeFacts TextbookSearch::nodeFacts() const {
  return factsHere(DomainGrid(*model_));
}

BACKTRACK_INLINE View TextbookSearch::view() const { return DomainGrid(*model_).draw(domains_); }

BACKTRACK_INLINE MoveFacts TextbookSearch::factsOf(Assignment move,
                                                   const CellFinder& cellOf) const {
  MoveFacts facts{nameOf(move), cellOf(move)};
  const auto conflicts = conflictingVariables(*model_, domains_, move);
  if (!conflicts.empty() && conflicts.front().size() == 1) {
    const Variable other = conflicts.front().front();
    facts.conflict = cellOf({other, values_[other]});
  }
  return facts;
}

BACKTRACK_INLINE NodeFacts TextbookSearch::factsHere(const CellFinder& cellOf) const {
  NodeFacts facts{explainInference(cellOf)};
  const bool isRoot = nodes_.size() == 1;
  if (isRoot) {
    for (const auto& [excluded, reason] : model_->exclusions()) {
      NodeFacts::Step step = lossStep(*model_, reason, excluded.variable, {excluded.value}, cellOf);
      facts.steps.insert(facts.steps.begin(), std::move(step));
    }
  }
  if (failed_ && broken_ != nullptr) facts.failure = failureText(*model_, domains_, *broken_);
  return facts;
}

/// Works out again what was inferred from the last move or, at the root, from the givens.
BACKTRACK_INLINE std::vector<NodeFacts::Step> TextbookSearch::explainInference(
    const CellFinder& cellOf) const {
  if (heuristics_.inference == Inference::none) return {};
  const bool isAc3 = heuristics_.inference == Inference::ac3;
  const Node& node = nodes_.back();
  Domains start = node.move ? domains_ : model_->domains();
  if (node.move) {
    start.restore(node.mark);
    start.keepOnly(node.move->variable, node.move->value);
  } else {
    for (const auto [x, value] : model_->givens()) {
      start.keepOnly(x, value);
      start.setAssigned(x, !isAc3);
    }
  }
  if (start.findEmpty()) return {};
  Explanation explanation(*model_, std::move(start), domains_, cellOf);
  if (isAc3) return std::move(explanation).ofAc3(node.move);
  return std::move(explanation).ofLosses();
}

}  // namespace backtrack::csp
