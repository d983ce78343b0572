// Which constraint removed which value. A search keeps no record of that, so it is worked out again
// for the nodes that someone looks at.
//
//   backtrack::csp::Explanation(model, before, after, DomainGrid(model)).ofLosses();
#pragma once

#include <backtrack/constraints/model/domain_grid.hpp>
#include <backtrack/constraints/model/wording.hpp>
#include <backtrack/constraints/textbook/ac3.hpp>
#include <backtrack/node_facts.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// Returns a step that says "x loses 1,2", with the cells of those values.
inline NodeFacts::Step lossStep(const Model& model, std::string reason, Variable x,
                                const std::vector<Value>& values, const CellFinder& cellOf) {
  constexpr std::size_t maxListed = 20;
  NodeFacts::Step step{std::move(reason)};
  for (std::size_t i = 0; i < std::min(values.size(), maxListed); ++i) {
    step.loss += i == 0 ? model.name(x) + " loses " : ",";
    step.loss += model.name(x, values[i]);
  }
  if (values.size() > maxListed) step.loss += ",...";
  for (const Value value : values) {
    const std::optional<CellPosition> cell = cellOf({x, value});
    if (cell && (step.cells.empty() || step.cells.back() != *cell)) step.cells.push_back(*cell);
  }
  return step;
}

class Explanation {
 public:
  using Steps = std::vector<NodeFacts::Step>;

  /// `start` has the move on it, but nothing that follows from the move.
  Explanation(const Model& model, Domains start, const Domains& end, CellFinder cellOf)
      : model_(model), domains_(std::move(start)), end_(end), cellOf_(std::move(cellOf)) {}

  /// Tells first of a loss that the search has imposed, and no constraint.
  void impose(std::string reason, Atom atom) {
    const Domains before = domains_;
    const Variable x = atom.variable;
    domains_.impose(atom);
    if (domains_.size(x) == before.size(x)) return;
    if (before.size(x) > maxValues) {
      const std::string left = domainText(model_, domains_, x);
      steps_.push_back({std::move(reason), "it leaves " + model_.name(x) + ' ' + left});
    } else {
      std::vector<Value> lost;
      for (const Value value : before.values(x)) {
        if (!domains_.contains(x, value)) lost.push_back(value);
      }
      addStep(std::move(reason), x, lost);
    }
  }

  /// Tells each revision, with the queue after it. Without a move, AC-3 begins with all arcs.
  Steps ofAc3(std::optional<Assignment> move) && {
    Ac3 ac3(model_, domains_);
    if (move) {
      ac3.addArcsTo(move->variable);
    } else {
      ac3.addAllArcs();
    }
    std::size_t revisions = 0;
    ac3.run([&](Arc arc, const std::vector<Value>& removed) {
      ++revisions;
      if (revisions > maxRevisions) return;
      addStep("revise " + arcText(arc), arc.variable(), removed);
      steps_.back().queue = queueText(ac3);
    });
    if (revisions > maxRevisions)
      steps_.push_back({"and " + std::to_string(revisions - maxRevisions) + " more revisions"});
    return std::move(steps_);
  }

  /// Tells first what conflicts with the assignments, and then what has lost its support.
  Steps ofLosses() && {
    Wide values = 0;
    for (Variable x; x.index < end_.variableCount(); ++x.index) values += domains_.size(x);
    if (values > maxValues) return summary();
    addConflicts();
    const auto hasUnexplainedLoss = [this](Variable x) { return !unexplainedLoss(x).empty(); };
    if (std::ranges::any_of(shown_, hasUnexplainedLoss)) addLackOfSupport();
    return std::move(steps_);
  }

 private:
  // Beyond these, an explanation would take too long to work out and to read.
  static constexpr std::size_t maxRevisions = 10'000;
  static constexpr std::int64_t maxValues = 20'000;
  static constexpr std::size_t maxArcsShown = 100;

  Steps summary() {
    const std::string left = shrinkageText(model_, domains_, end_);
    if (!left.empty()) steps_.push_back({"propagation", "it leaves " + left});
    return std::move(steps_);
  }

  std::vector<Value> unexplainedLoss(Variable x) const {
    std::vector<Value> values;
    for (const Value value : domains_.values(x)) {
      if (!end_.contains(x, value)) values.push_back(value);
    }
    return values;
  }

  void addConflicts() {
    for (const Variable x : shown_) {
      if (domains_.isAssigned(x) || domains_.size(x) == end_.size(x)) continue;
      for (const Model::Link& link : model_.links(x)) {
        std::vector<Value> values = unexplainedLoss(x);
        std::erase_if(values, [&](Value value) {
          return link.constraint->allows(domains_, link.position, value);
        });
        if (values.empty()) continue;
        addStep(constraintText(model_, *link.constraint), x, values);
        for (const Value value : values) domains_.remove(x, value);
      }
    }
  }

  /// A propagator may see more than AC-3, or fail elsewhere, so some losses have no one reason.
  void addLackOfSupport() {
    if (!domains_.findEmpty()) {
      Ac3 ac3(model_, domains_);
      ac3.addAllArcs();
      ac3.run([&](Arc arc, std::vector<Value> removed) {
        const Variable x = arc.variable();
        std::erase_if(removed, [&](Value value) { return end_.contains(x, value); });
        if (!removed.empty() && !model_.isAuxiliary(x))
          addStep("no support in " + constraintText(model_, *arc.constraint), x, removed);
      });
    }
    for (const Variable x : shown_) {
      const std::vector<Value> values = unexplainedLoss(x);
      if (!values.empty()) addStep("propagation", x, values);
    }
  }

  void addStep(std::string reason, Variable x, const std::vector<Value>& values) {
    steps_.push_back(lossStep(model_, std::move(reason), x, values, cellOf_));
  }

  /// Returns "(x, y)", or for a wider constraint "(x, the column rule)".
  std::string arcText(Arc arc) const {
    const bool isBinary = arc.constraint->scope().size() == 2;
    const std::string other =
        isBinary ? model_.name(arc.otherVariable()) : constraintText(model_, *arc.constraint);
    return '(' + model_.name(arc.variable()) + ", " + other + ')';
  }

  std::string queueText(const Ac3& ac3) const {
    const std::size_t size = ac3.queue().size();
    std::string text;
    for (std::size_t i = 0; i < std::min(size, maxArcsShown); ++i) {
      if (i > 0) text += ' ';
      text += arcText(ac3.queue()[i]);
    }
    if (size > maxArcsShown) text += " and " + std::to_string(size - maxArcsShown) + " more";
    return text;
  }

  const Model& model_;
  Domains domains_;  // loses each value once that is explained
  const Domains& end_;
  CellFinder cellOf_;
  std::vector<Variable> shown_ = shownVariables(model_);
  Steps steps_;
};

}  // namespace backtrack::csp
