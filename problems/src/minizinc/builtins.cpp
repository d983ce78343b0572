#include "minizinc/builtins.hpp"

#include "minizinc/evaluator.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace backtrack::minizinc {
namespace {

csp::Value sizeOfRange(csp::Range range) {
  return std::max<csp::Value>(0, range.most - range.least + 1);
}

Term stringTerm(std::string text) { return {.kind = Term::Kind::string, .text = std::move(text)}; }

/// A name with other signs than letters, digits and underscores stands in quotes.
std::string asIdentifier(const std::string& name) {
  const auto isPlain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  const bool beginsWithLetter = std::isalpha(static_cast<unsigned char>(name[0])) != 0;
  return beginsWithLetter && std::ranges::all_of(name, isPlain) ? name : '\'' + name + '\'';
}

bool isBooleanTerm(const Term& term) { return term.kind == Term::Kind::boolean; }

std::optional<Term> callOnFixedSet(std::string_view name, const Term& set) {
  csp::Value size = 0;
  for (const Dimension& run : set.dimensions) size += sizeOfRange(run.range);
  if (name == "card") return integerTerm(size);
  if (name == "min" && size > 0) return integerTerm(set.dimensions.front().range.least);
  if (name == "max" && size > 0) return integerTerm(set.dimensions.back().range.most);
  return std::nullopt;
}

std::optional<Term> callWithOne(std::string_view name, Term x) {
  if (name == "reverse_map_ab2si") {
    expect(x.kind == Term::Kind::array && x.dimensions.size() == 1 &&
           std::ranges::all_of(x.parts, isBooleanTerm));
    x.kind = Term::Kind::set;
    return x;
  }
  if (name == "showDznId") return stringTerm(asIdentifier(stringOf(x)));
  if (name == "show" || name == "showDzn") return stringTerm(std::to_string(numberOf(x)));
  if (name == "deopt" || name == "enum2int") return integerTerm(numberOf(x));
  if (name == "occurs" || name == "absent") {
    expect(x.kind != Term::Kind::optional);
    return booleanTerm((x.kind == Term::Kind::absent) == (name == "absent"));
  }
  if (name == "length" && x.kind == Term::Kind::array) return integerTerm(std::ssize(x.parts));
  if (x.kind == Term::Kind::fixedSet) return callOnFixedSet(name, x);
  return std::nullopt;
}

std::optional<Term> callWithTwo(std::string_view name, const Term& a, const Term& b) {
  if (name.starts_with("reverse_map_var_opt") && isBooleanTerm(a))
    return Term{.kind = Term::Kind::optional, .parts = {a, b}};
  if (name == "int_ne" && a.kind == Term::Kind::integer && numberOf(b) == 0)
    return Term{Term::Kind::boolean, a.operand};
  if (name == "++") return stringTerm(stringOf(a) + stringOf(b));
  if (name == "<=") return booleanTerm(numberOf(a) <= numberOf(b));
  if (name == "+") return integerTerm(numberOf(a) + numberOf(b));
  if (name == "-") return integerTerm(numberOf(a) - numberOf(b));
  if (name == "..")
    return Term{.kind = Term::Kind::fixedSet, .dimensions = {{{numberOf(a), numberOf(b)}}}};
  if (name == "union" && a.kind == Term::Kind::fixedSet && b.kind == a.kind) {
    Term both = a;  // MiniZinc writes the runs of a set in their order
    both.dimensions.insert(both.dimensions.end(), b.dimensions.begin(), b.dimensions.end());
    return both;
  }
  return std::nullopt;
}

}  // namespace

void expect(bool isSupported) {
  if (!isSupported) throw NotEvaluated();
}

csp::Value numberOf(const Term& term) {
  expect((term.kind == Term::Kind::integer || isBooleanTerm(term)) && !term.operand.isVariable());
  return term.operand.constant();
}

const std::string& stringOf(const Term& term) {
  expect(term.kind == Term::Kind::string);
  return term.text;
}

Term integerTerm(csp::Value value) {
  expect(value >= -csp::Model::maxValue && value <= csp::Model::maxValue);
  return {Term::Kind::integer, value};
}

Term booleanTerm(bool value) { return {Term::Kind::boolean, value ? 1 : 0}; }

Term reshaped(Term array, const std::vector<Term>& indexSets) {
  expect(array.kind == Term::Kind::array && !indexSets.empty() &&
         std::ssize(indexSets) <= maxNesting);
  array.dimensions.clear();
  double cells = 1;
  for (const Term& set : indexSets) {
    expect(set.kind == Term::Kind::fixedSet && set.dimensions.size() <= 1);
    array.dimensions.push_back(set.dimensions.empty() ? Dimension{{1, 0}} : set.dimensions[0]);
    cells *= static_cast<double>(sizeOfRange(array.dimensions.back().range));
  }
  expect(cells == static_cast<double>(array.parts.size()));
  return array;
}

std::optional<Term> callBuiltin(std::string_view name, std::vector<Term> arguments) {
  if (arguments.size() > 1 && name == "array" + std::to_string(arguments.size() - 1) + 'd') {
    Term array = std::move(arguments.back());
    arguments.pop_back();
    return reshaped(std::move(array), arguments);
  }
  if (arguments.size() == 1) return callWithOne(name, std::move(arguments[0]));
  if (arguments.size() == 2) return callWithTwo(name, arguments[0], arguments[1]);
  return std::nullopt;
}

}  // namespace backtrack::minizinc
