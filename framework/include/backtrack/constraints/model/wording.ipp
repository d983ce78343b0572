#pragma once

#include <backtrack/constraints/model/wording.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace backtrack::csp {

BACKTRACK_INLINE std::vector<Variable> shownVariables(const Model& model) {
  std::vector<Variable> shown;
  for (Variable x; x.index < model.domains().variableCount(); ++x.index) {
    if (!model.isAuxiliary(x)) shown.push_back(x);
  }
  return shown;
}

BACKTRACK_INLINE std::string domainText(const Model& model, const Domains& domains, Variable x) {
  constexpr std::size_t maxLength = 40;  // so that a few domains fit on a line of a trace
  if (domains.size(x) == 0) return "{}";
  std::string text;
  std::optional<Value> next = domains.min(x);
  while (next && text.size() < maxLength) {
    const Value first = *next;
    const Value last = domains.endOfRun(x, first);
    const bool isRange = last >= first + 2 && !model.hasNamedValues(x);
    if (!text.empty()) text += ',';
    text += model.name(x, first);
    if (isRange) text += ".." + std::to_string(last);
    next = domains.valueAfter(x, isRange ? last : first);
  }
  if (next) text += ",...";
  return '{' + text + '}';
}

BACKTRACK_INLINE std::string kindText(const Model& model, std::string_view kind,
                                      std::span<const Variable> variables) {
  constexpr std::size_t maxNames = 4;
  std::string text(kind);
  std::set<std::uint32_t> named;
  for (const Variable x : variables) {
    if (model.isAuxiliary(x) || named.contains(x.index)) continue;
    if (named.size() == maxNames) return text + ", ...";
    text += named.empty() ? " on " : ", ";
    text += model.name(x);
    named.insert(x.index);
  }
  return text;
}

BACKTRACK_INLINE std::string constraintText(const Model& model, const Propagator& constraint) {
  if (!model.name(constraint).empty()) return model.name(constraint);
  return kindText(model, constraint.kind(), constraint.scope());
}

BACKTRACK_INLINE std::string shrinkageText(const Model& model, const Domains& before,
                                           const Domains& after, std::optional<Variable> moved) {
  constexpr std::size_t maxDomains = 8;
  std::string text;
  std::size_t count = 0;
  for (const Variable x : shownVariables(model)) {
    if (moved && x.index == moved->index && after.isFixed(x)) continue;
    if (after.isAssigned(x) || after.size(x) == before.size(x) || after.size(x) == 0) continue;
    ++count;
    if (count > maxDomains) continue;
    if (count > 1) text += ", ";
    text += model.name(x) + ' ' + domainText(model, after, x);
  }
  if (count > maxDomains) text += " and " + std::to_string(count - maxDomains) + " more";
  return text;
}

BACKTRACK_INLINE std::string failureText(const Model& model, const Domains& domains,
                                         const Propagator& broken) {
  const std::string subject = constraintText(model, broken);
  const std::optional<Variable> empty = domains.findEmpty();
  if (!empty || model.isAuxiliary(*empty)) return subject + " fails";
  return subject + " empties " + model.name(*empty);
}

BACKTRACK_INLINE std::string consequenceText(const Model& model, const Domains& before,
                                             const Domains& after, Variable moved,
                                             const Propagator* broken) {
  std::string text = shrinkageText(model, before, after, moved);
  if (!text.empty()) text = " leaves " + text;
  if (broken != nullptr) text += "; " + failureText(model, after, *broken);
  return text;
}

BACKTRACK_INLINE std::string listDomains(const Model& model, const Domains& domains) {
  constexpr std::size_t maxLines = 40;
  const std::vector<Variable> shown = shownVariables(model);
  std::string text;
  for (std::size_t line = 0; line < shown.size(); ++line) {
    const Variable x = shown[line];
    if (line == maxLines) text += "\n...";
    if (line >= maxLines && domains.size(x) > 0) continue;
    if (line > 0) text += '\n';
    text += model.name(x);
    if (domains.isAssigned(x) && domains.isFixed(x)) {
      text += " = " + model.name(x, domains.min(x));
    } else {
      text += ' ' + domainText(model, domains, x);
    }
  }
  return text;
}

}  // namespace backtrack::csp
