// Which constraint removed which value. A search keeps no record of that, so it is worked out again
// for the nodes that someone looks at.
//
//   backtrack::csp::Explanation(model, before, after, cellsInTable(model)).ofLosses();
#pragma once

#include <backtrack/constraints/ac3.hpp>
#include <backtrack/constraints/inference.hpp>
#include <backtrack/constraints/wording.hpp>
#include <backtrack/node_facts.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// "(x, y)", or for a wider constraint "(x, the column rule)".
inline std::string arcText(const Model& model, Arc arc) {
  const std::vector<Variable>& scope = arc.constraint->scope();
  return '(' + model.name(arc.variable()) + ", " +
         (scope.size() == 2 ? model.name(scope[1 - arc.position])
                            : constraintText(model, *arc.constraint)) +
         ')';
}

inline NodeFacts::Step lossStep(const Model& model, std::string reason, Variable x,
                                const std::vector<int>& values, const CellFinder& cellOf) {
  constexpr std::size_t mostListed = 20;
  NodeFacts::Step step{std::move(reason)};
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i < mostListed)
      step.loss += (i == 0 ? model.name(x) + " loses " : ",") + std::to_string(values[i]);
    if (i == mostListed) step.loss += ",...";
    const auto cell = cellOf({x, values[i]});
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

  /// Each revision, with the queue. Without a move, AC-3 begins with all arcs.
  Steps ofAc3(std::optional<Assignment> move) && {
    Ac3 ac3(model_, domains_);
    move ? ac3.addArcsTo(move->variable) : ac3.addAllArcs();
    std::size_t revisions = 0;
    ac3.run([&](Arc arc, const std::vector<int>& removed) {
      if (++revisions > mostRevisions) return;
      add("revise " + arcText(model_, arc), arc.variable(), removed).queue = queueText(ac3);
    });
    if (revisions > mostRevisions)
      steps_.push_back({"and " + std::to_string(revisions - mostRevisions) + " more revisions"});
    return std::move(steps_);
  }

  /// First what conflicts with the assignments, then what has lost its support.
  Steps ofLosses() && {
    std::int64_t values = 0;
    for (Variable x; x.index < end_.variableCount(); ++x.index) values += domains_.size(x);
    if (values > mostValues) return inBrief();
    addConflicts();
    if (std::ranges::any_of(shown_, [this](Variable x) { return !lost(x).empty(); }))
      addLackOfSupport();
    return std::move(steps_);
  }

 private:
  static constexpr std::size_t mostRevisions = 10'000;
  static constexpr std::int64_t mostValues = 20'000;

  Steps inBrief() const {
    const std::string left = shrinkageText(model_, domains_, end_);
    if (left.empty()) return {};
    return {{"propagation", "it leaves " + left}};
  }

  std::vector<int> lost(Variable x) const {
    std::vector<int> values;
    for (const int value : domains_.values(x)) {
      if (!end_.contains(x, value)) values.push_back(value);
    }
    return values;
  }

  void addConflicts() {
    for (const Variable x : shown_) {
      if (domains_.isAssigned(x) || domains_.size(x) == end_.size(x)) continue;
      for (const auto& link : model_.links(x)) {
        std::vector<int> values = lost(x);
        std::erase_if(values, [&](int value) {
          return link.constraint->allows(domains_, link.position, value);
        });
        if (values.empty()) continue;
        add(constraintText(model_, *link.constraint), x, values);
        for (const int value : values) domains_.remove(x, value);
      }
    }
  }

  /// A propagator may see more than AC-3, or fail elsewhere, so some losses have no one reason.
  void addLackOfSupport() {
    if (!findEmpty(domains_)) {
      Ac3 ac3(model_, domains_);
      ac3.addAllArcs();
      ac3.run([&](Arc arc, std::vector<int> removed) {
        const Variable x = arc.variable();
        std::erase_if(removed, [&](int value) { return end_.contains(x, value); });
        if (!removed.empty() && !model_.isAuxiliary(x))
          add("no support in " + constraintText(model_, *arc.constraint), x, removed);
      });
    }
    for (const Variable x : shown_) {
      if (const std::vector<int> values = lost(x); !values.empty()) add("propagation", x, values);
    }
  }

  NodeFacts::Step& add(std::string reason, Variable x, const std::vector<int>& values) {
    return steps_.emplace_back(lossStep(model_, std::move(reason), x, values, cellOf_));
  }

  std::string queueText(const Ac3& ac3) const {
    constexpr std::size_t mostArcs = 30;
    const std::size_t size = ac3.queue().size();
    std::string text;
    for (std::size_t i = 0; i < std::min(size, mostArcs); ++i)
      text += (i == 0 ? "" : " ") + arcText(model_, ac3.queue()[i]);
    return size > mostArcs ? text + " and " + std::to_string(size - mostArcs) + " more" : text;
  }

  const Model& model_;
  Domains domains_;
  const Domains& end_;
  CellFinder cellOf_;
  std::vector<Variable> shown_ = shownVariables(model_);
  Steps steps_;
};

}  // namespace backtrack::csp
