#pragma once

#include <backtrack/constraints/model/wording.hpp>
#include <backtrack/constraints/search/counting.hpp>
#include <backtrack/constraints/search/unsatisfiable_core.hpp>
#include <backtrack/constraints/search/why.hpp>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::csp::explaining {

/// What a user knows as one constraint: the numbers of some propagators, or of a given.
struct Requirement {
  std::string name;
  std::vector<std::size_t> propagators{};
  std::optional<std::size_t> given{};
};

/// Returns words such as "constraint 3 (linear on x, y)" for the propagators of one `require`. The
/// last is the constraint itself, and the others are its subexpressions.
inline std::string nameByPlace(const Model& model, std::size_t place, std::size_t first,
                               std::size_t end) {
  std::vector<Variable> variables;
  for (std::size_t number = first; number < end; ++number) {
    const std::vector<Variable>& scope = model.constraint(number).scope();
    variables.insert(variables.end(), scope.begin(), scope.end());
  }
  return "constraint " + std::to_string(place) + " (" +
         kindText(model, model.constraint(end - 1).kind(), variables) + ')';
}

inline std::vector<Requirement> requirementsOf(const Model& model) {
  std::vector<Requirement> requirements;
  std::map<std::string, std::size_t> placeOfName;
  std::size_t place = 0;
  for (const auto [first, end] : model.statements()) {
    ++place;
    std::string name = model.name(model.constraint(end - 1));
    if (name.empty()) name = nameByPlace(model, place, first, end);
    const auto [entry, isNew] = placeOfName.try_emplace(name, requirements.size());
    if (isNew) requirements.push_back({name});
    for (std::size_t number = first; number < end; ++number)
      requirements[entry->second].propagators.push_back(number);
  }
  for (std::size_t given = 0; given < model.givens().size(); ++given) {
    const auto [x, value] = model.givens()[given];
    requirements.push_back({model.name(x) + " = " + model.name(x, value), {}, given});
  }
  return requirements;
}

inline Model keepOnly(const Model& model, const std::vector<Requirement>& requirements,
                      const Subset& subset) {
  std::vector<bool> isKept(requirements.size());
  for (const std::size_t member : subset) isKept[member] = true;
  std::vector<bool> dropsPropagator(model.constraintCount());
  std::vector<bool> dropsGiven(model.givens().size());
  for (std::size_t member = 0; member < requirements.size(); ++member) {
    if (isKept[member]) continue;
    const Requirement& dropped = requirements[member];
    for (const std::size_t number : dropped.propagators) dropsPropagator[number] = true;
    if (dropped.given) dropsGiven[*dropped.given] = true;
  }
  return model.without(dropsPropagator, dropsGiven);
}

BACKTRACK_INLINE bool prepareSearch(Model& model, const Solution& last,
                                    const detail::Interrupter& interrupter) {
  const Solver root(model, {}, &interrupter);
  if (root.candidates().empty()) return root.isComplete();
  const auto [isRefuted, hints] = reasonByCounting(model, root.domains(), last, &interrupter);
  if (isRefuted) return false;
  std::vector<bool> isHinted(root.domains().variableCount());
  for (const auto [x, value] : hints) {
    model.hint(x, value);
    isHinted[x.index] = true;
  }
  for (Variable x; x.index < isHinted.size(); ++x.index) {
    // What was left out leaves many variables without a constraint, and each would cost a node.
    if (model.links(x).empty()) model.give(x, root.domains().min(x));
    if (!last.empty() && !isHinted[x.index] && !model.isAuxiliary(x)) model.hint(x, last[x]);
  }
  return true;
}

BACKTRACK_INLINE Result<std::optional<UnsatisfiableCore>> coreOf(const Model& model,
                                                                 const ModelSearch& search,
                                                                 const Options& options) {
  const std::vector<Requirement> requirements = requirementsOf(model);
  const auto searchSubset = [&](const Subset& members, const Options& limits) {
    return search(keepOnly(model, requirements, members), limits);
  };
  const auto [subset, status, statistics] = findCore(requirements.size(), searchSubset, options);
  if (!subset) return {std::nullopt, status, statistics};
  UnsatisfiableCore core{{}, status == Status::exhausted};
  for (const std::size_t member : *subset) core.constraints.push_back(requirements[member].name);
  return {std::move(core), status, statistics};
}

}  // namespace backtrack::csp::explaining
