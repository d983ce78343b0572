// Domains and constraints in words and pictures, for traces and the explorer.
//
//   backtrack::csp::domainText(domains, x);        // "{1..4,7}"
//   backtrack::csp::viewDomains(model, domains);   // a row for each variable
#pragma once

#include <backtrack/constraints/model.hpp>
#include <backtrack/view.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// Three or more values in a row are written as a range, and a long list is cut short.
inline std::string domainText(const Domains& domains, Variable x) {
  constexpr std::size_t longest = 40;
  std::string text;
  std::optional<int> value = domains.size(x) > 0 ? std::optional(domains.min(x)) : std::nullopt;
  for (; value && text.size() < longest; value = domains.valueAfter(x, *value)) {
    text += (text.empty() ? "" : ",") + std::to_string(*value);
    const int last = domains.endOfRun(x, *value);
    if (last < *value + 2) continue;
    text += ".." + std::to_string(last);
    value = last;
  }
  return '{' + text + (value ? ",...}" : "}");
}

/// Its name, or else words such as "all-different on x, y, z".
inline std::string constraintText(const Model& model, const Constraint& constraint) {
  constexpr std::size_t mostNames = 4;
  if (const std::string& name = model.name(constraint); !name.empty()) return name;
  std::string text(constraint.kind());
  std::size_t names = 0;
  for (const Variable x : constraint.scope()) {
    if (model.isAuxiliary(x)) continue;
    if (names == mostNames) return text + ", ...";
    text += (names++ == 0 ? " on " : ", ") + model.name(x);
  }
  return text;
}

/// Those that pictures show.
inline std::vector<Variable> shownVariables(const Model& model) {
  std::vector<Variable> shown;
  for (Variable x; x.index < model.domains().variableCount(); ++x.index) {
    if (!model.isAuxiliary(x)) shown.push_back(x);
  }
  return shown;
}

/// What is left of the domains that have shrunk since `before`: "y {3,4}, z {2}".
inline std::string shrinkageText(const Model& model, const Domains& before, const Domains& after,
                                 std::optional<Variable> leftOut = {}) {
  constexpr std::size_t mostDomains = 8;
  std::string text;
  std::size_t count = 0;
  for (const Variable x : shownVariables(model)) {
    if (leftOut && x.index == leftOut->index && after.isFixed(x)) continue;
    if (after.isAssigned(x) || after.size(x) == before.size(x) || after.size(x) == 0) continue;
    if (++count > mostDomains) continue;
    text += (count == 1 ? "" : ", ") + model.name(x) + ' ' + domainText(after, x);
  }
  return count > mostDomains ? text + " and " + std::to_string(count - mostDomains) + " more"
                             : text;
}

inline std::optional<Variable> findEmpty(const Domains& domains) {
  for (Variable x; x.index < domains.variableCount(); ++x.index) {
    if (domains.size(x) == 0) return x;
  }
  return std::nullopt;
}

/// "all-different on x, y, z empties z".
inline std::string failureText(const Model& model, const Domains& domains,
                               const Constraint& broken) {
  const std::optional<Variable> empty = findEmpty(domains);
  return constraintText(model, broken) +
         (empty && !model.isAuxiliary(*empty) ? " empties " + model.name(*empty) : " fails");
}

/// What follows from a move on x: " leaves y {3,4}; all-different on x, y, z empties z".
inline std::string consequenceText(const Model& model, const Domains& before, const Domains& after,
                                   Variable x, const Constraint* broken) {
  std::string text = shrinkageText(model, before, after, x);
  if (!text.empty()) text = " leaves " + text;
  return broken == nullptr ? text : text + "; " + failureText(model, after, *broken);
}

/// A line for each of the first variables, and for one whose domain is empty.
inline std::string listDomains(const Model& model, const Domains& domains) {
  constexpr std::size_t mostLines = 40;
  std::string text;
  std::size_t line = 0;
  for (const Variable x : shownVariables(model)) {
    if (line++ == mostLines) text += "\n...";
    if (line > mostLines && domains.size(x) > 0) continue;
    const bool hasValue = domains.isAssigned(x) && domains.isFixed(x);
    text += (line == 1 ? "" : "\n") + model.name(x) +
            (hasValue ? " = " + std::to_string(domains.min(x)) : ' ' + domainText(domains, x));
  }
  return text;
}

inline Mark markOf(const Model& model, const Domains& domains, Variable x, int value) {
  if (!model.domains().contains(x, value)) return Mark::blocked;
  if (domains.size(x) == 0) return Mark::conflict;
  if (!domains.contains(x, value)) return Mark::excluded;
  return domains.isAssigned(x) ? Mark::placed : Mark::none;
}

/// The least and the greatest value of any variable.
inline std::pair<int, int> valueSpan(const Model& model) {
  std::pair span(Model::maxValue, -Model::maxValue);
  for (const Variable x : shownVariables(model)) {
    span = {std::min(span.first, model.least(x)), std::max(span.second, model.most(x))};
  }
  return span;
}

inline bool fitsGrid(const Model& model) {
  const std::size_t rows = shownVariables(model).size();
  return rows > 0 && rows <= 100 && valueSpan(model).second - valueSpan(model).first < 40;
}

/// A row for each variable and a column for each value; or text, if that would be too large.
inline View viewDomains(const Model& model, const Domains& domains) {
  if (!fitsGrid(model)) return listDomains(model, domains);
  const std::vector<Variable> shown = shownVariables(model);
  const auto [least, most] = valueSpan(model);
  Grid grid(shown.size(), most - least + 1);
  for (std::size_t row = 0; row < shown.size(); ++row) {
    const Variable x = shown[row];
    grid.rowNames.push_back(model.name(x));
    for (int value = model.least(x); value <= model.most(x); ++value) {
      grid.at(row, value - least) = {std::to_string(value), markOf(model, domains, x, value)};
    }
    for (const auto& [given, value] : model.givens()) {
      if (given.index == x.index && domains.isAssigned(x) && domains.contains(x, value))
        grid.at(row, value - least).mark = Mark::given;
    }
    for (const auto& [entry, reason] : model.forbiddenForReasons()) {
      if (entry.variable.index == x.index && entry.value >= least && entry.value <= most)
        grid.at(row, entry.value - least).mark = Mark::excluded;
    }
  }
  return grid;
}

/// Where a view shows a value of a variable, if it does.
using CellFinder = std::function<std::optional<CellPosition>(Assignment)>;

/// For the grid of `viewDomains`.
inline CellFinder cellsInTable(const Model& model) {
  return [shown = fitsGrid(model) ? shownVariables(model) : std::vector<Variable>{},
          least = valueSpan(model).first](Assignment entry) -> std::optional<CellPosition> {
    const auto row = std::ranges::find(shown, entry.variable.index, &Variable::index);
    if (row == shown.end()) return std::nullopt;
    return CellPosition{static_cast<int>(row - shown.begin()), entry.value - least};
  };
}

}  // namespace backtrack::csp
