// Each constraint of FlatZinc, and each global of apps/minizinc/library, in the kernel's terms.
#include "flatzinc/scope.hpp"

#include <backtrack/constraints/model/reification.hpp>
#include <backtrack/constraints/propagators/absolute.hpp>
#include <backtrack/constraints/propagators/all_different.hpp>
#include <backtrack/constraints/propagators/circuit.hpp>
#include <backtrack/constraints/propagators/cumulative.hpp>
#include <backtrack/constraints/propagators/disjunction.hpp>
#include <backtrack/constraints/propagators/division.hpp>
#include <backtrack/constraints/propagators/element.hpp>
#include <backtrack/constraints/propagators/equation.hpp>
#include <backtrack/constraints/propagators/extremum.hpp>
#include <backtrack/constraints/propagators/inverse.hpp>
#include <backtrack/constraints/propagators/lex.hpp>
#include <backtrack/constraints/propagators/membership.hpp>
#include <backtrack/constraints/propagators/no_overlap.hpp>
#include <backtrack/constraints/propagators/parity.hpp>
#include <backtrack/constraints/propagators/power.hpp>
#include <backtrack/constraints/propagators/product.hpp>
#include <backtrack/constraints/propagators/regular.hpp>
#include <backtrack/constraints/propagators/table.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <stdexcept>
#include <string_view>

namespace backtrack::flatzinc {
namespace {

using namespace csp;

/// One constraint, whose arguments are read by number.
struct Arguments {
  Scope& scope;
  const Statement& statement;
  std::optional<Literal> result{};  ///< of a condition that is not simply required
  Reification reification = Reification::full;

  const Value& operator[](std::size_t i) const { return statement.arguments[i]; }
  Variable variable(std::size_t i) const { return scope.variable((*this)[i]); }
  std::vector<Variable> variables(std::size_t i) const { return scope.variables((*this)[i]); }
  Operands operands(std::size_t i) const { return scope.operands((*this)[i]); }
  csp::Value integer(std::size_t i) const { return Scope::integer((*this)[i]); }
  std::vector<Literal> literals(std::size_t i) const { return scope.literals((*this)[i]); }
  std::vector<Literal> twoLiterals() const {
    return {scope.literal((*this)[0]), scope.literal((*this)[1])};
  }
  Literal truth() const { return result ? *result : Literal{scope.constant(1)}; }
  void require(auto constraint) const { scope.model.require(std::move(constraint)); }

  bool asks(std::string_view strength) const {
    return findAnnotation(statement.annotations, strength) != nullptr ||
           findAnnotation(statement.annotations, std::string(strength) + "_propagation") != nullptr;
  }
};

// Conditions, each of which may have a last argument that tells whether it holds.

/// `name` is one of eq, ne, le, lt, ge and gt.
Comparison comparisonWithZero(const Sum& sum, std::string_view name) {
  if (name == "eq") return sum == 0;
  if (name == "ne") return sum != 0;
  if (name == "le") return sum <= 0;
  if (name == "lt") return sum < 0;
  if (name == "ge") return sum >= 0;
  return sum > 0;
}

void compare(const Arguments& call, const Sum& sum, std::string_view relation) {
  Model& model = call.scope.model;
  const Comparison comparison = comparisonWithZero(sum, relation);
  const LinearSum& linear = comparison.sum().linear();
  const std::size_t terms = linear.terms.size();
  if (call.result && !call.result->isTrue(model.domains())) {
    reify(model, comparison, *call.result, call.reification);
  } else if (terms == 1) {
    model.allowOnly(linear.terms[0].variable, solveForVariable(comparison));
  } else if (relation == "eq" && (terms == 2 || terms == 3) && call.asks("domain") &&
             !linear.isWide(model.domains())) {
    model.require(Equation(linear));
  } else {
    model.require(comparison);
  }
}

std::vector<Literal> negations(std::vector<Literal> literals) {
  for (Literal& literal : literals) literal = !literal;
  return literals;
}

void anyOf(const Arguments& call, std::vector<Literal> literals) {
  call.require(Disjunction(std::move(literals), call.truth(), call.reification));
}

void allOf(const Arguments& call, const std::vector<Literal>& literals) {
  if (call.reification == Reification::full)
    return call.require(Disjunction(negations(literals), !call.truth()));
  for (const Literal literal : literals) anyOf(call, {literal});
}

void oddOf(const Arguments& call, std::vector<Literal> literals) {
  const Literal isOdd = call.reification == Reification::full
                            ? call.truth()
                            : Literal{call.scope.model.auxiliary({0, 1})};
  if (call.reification == Reification::half) anyOf(call, {isOdd});
  literals.push_back(!isOdd);
  call.require(Parity(std::move(literals)));
}

void clause(const Arguments& call) {
  std::vector<Literal> literals = call.literals(0);
  for (const Literal literal : call.literals(1)) literals.push_back(!literal);
  anyOf(call, std::move(literals));
}

void membership(const Arguments& call) {
  if (!call.result) return call.scope.model.allowOnly(call.variable(0), Scope::set(call[1]));
  call.require(Membership(call.variable(0), Scope::set(call[1]), *call.result, call.reification));
}

// Functions and globals.

void divide(const Arguments& call, bool givesRemainder) {
  const std::int64_t most = magnitudeOf(call.scope.model.domains().bounds(call.variable(0))).most;
  const Variable other = call.scope.model.auxiliary({-most, most});
  const Variable given = call.variable(2);
  call.require(Division(call.variable(0), call.variable(1), givesRemainder ? other : given,
                        givesRemainder ? given : other));
}

void plus(const Arguments& call) {
  const std::array ones{Value{.number = 1}, Value{.number = 1}};
  compare(call, call.scope.sum(ones, {&call[0], 2}, call[2]), "eq");
}

void pick(const Arguments& call, csp::Value first) {
  call.require(Element(call.operands(1), call.variable(0), first, call.variable(2)));
}

void allDifferent(const Arguments& call) {
  Strength strength = Strength::bounds;
  if (call.asks("value")) strength = Strength::value;
  if (call.asks("domain")) strength = Strength::matching;
  call.require(AllDifferent(call.scope.distinctVariables(call[0]), strength));
}

void table(const Arguments& call) {
  const std::vector<Variable> variables = call.scope.distinctVariables(call[0]);
  const std::vector<csp::Value> cells = Scope::integers(call[1]);
  if (variables.empty() || cells.size() % variables.size() != 0)
    throw std::invalid_argument("each row needs one value for each variable");
  std::vector<Table::Tuple> rows;
  for (auto row = cells.begin(); row != cells.end(); row += std::ssize(variables))
    rows.emplace_back(row, row + std::ssize(variables));
  call.require(Table(variables, std::move(rows)));
}

/// A number that is no state stays one that Regular refuses.
int stateOf(csp::Value number) {
  return static_cast<int>(std::clamp<csp::Value>(number, -1, Regular::maxStates));
}

/// The word; the numbers of states and symbols; the table, with 0 for no way on; start; accepting.
void regular(const Arguments& call) {
  const csp::Value states = call.integer(1);
  const csp::Value symbols = call.integer(2);
  const std::vector<csp::Value> next = Scope::integers(call[3]);
  if (states < 1 || symbols < 1 || saturatedProduct(states, symbols) != std::ssize(next))
    throw std::invalid_argument("the table needs one entry for each state and symbol");
  std::vector<Regular::Transition> transitions;
  for (csp::Value i = 0; i < std::ssize(next); ++i) {
    if (next[i] != 0)
      transitions.push_back({stateOf(i / symbols + 1), i % symbols + 1, stateOf(next[i])});
  }
  std::vector<int> accepting;
  for (const auto [least, most] : Scope::set(call[5])) {
    for (auto state = std::max<std::int64_t>(least, 1);
         state <= std::min<std::int64_t>(most, states); ++state)
      accepting.push_back(stateOf(state));
  }
  call.require(
      Regular(call.variables(0), stateOf(call.integer(4)), transitions, std::move(accepting)));
}

struct Form {
  std::size_t arguments;
  void (*post)(const Arguments&);
  bool isCondition = false;
};

const std::map<std::string_view, Form>& forms() {
  using Call = const Arguments&;
  constexpr bool condition = true;
  static const Form element{3, [](Call c) { pick(c, 1); }};
  static const Form power{
      3, [](Call c) { c.require(Power(c.variable(0), c.variable(1), c.variable(2))); }};
  // clang-format off
  static const std::map<std::string_view, Form> all{
      {"array_bool_and", {1, [](Call c) { allOf(c, c.literals(0)); }, condition}},
      {"array_bool_or", {1, [](Call c) { anyOf(c, c.literals(0)); }, condition}},
      {"array_bool_xor", {1, [](Call c) { oddOf(c, c.literals(0)); }, condition}},
      {"bool_and", {2, [](Call c) { allOf(c, c.twoLiterals()); }, condition}},
      {"bool_or", {2, [](Call c) { anyOf(c, c.twoLiterals()); }, condition}},
      {"bool_xor", {2, [](Call c) { oddOf(c, c.twoLiterals()); }, condition}},
      {"bool_not", {2, [](Call c) { oddOf(c, c.twoLiterals()); }, condition}},
      {"bool_clause", {2, clause, condition}},
      {"set_in", {2, membership, condition}},

      {"int_plus", {3, plus}},
      {"int_times", {3, [](Call c) {
           c.require(Product(c.variable(0), c.variable(1), c.variable(2))); }}},
      {"int_div", {3, [](Call c) { divide(c, false); }}},
      {"int_mod", {3, [](Call c) { divide(c, true); }}},
      {"int_pow", power},
      {"int_pow_fixed", power},
      {"int_abs", {2, [](Call c) { c.require(Absolute(c.variable(0), c.variable(1))); }}},
      {"int_max", {3, [](Call c) {
           c.require(Maximum({c.variable(0), c.variable(1)}, c.variable(2))); }}},
      {"int_min", {3, [](Call c) {
           c.require(Minimum({c.variable(0), c.variable(1)}, c.variable(2))); }}},
      {"array_int_maximum", {2, [](Call c) { c.require(Maximum(c.variables(1), c.variable(0))); }}},
      {"array_int_minimum", {2, [](Call c) { c.require(Minimum(c.variables(1), c.variable(0))); }}},
      {"array_int_element", element},
      {"array_bool_element", element},
      {"array_var_int_element", element},
      {"array_var_bool_element", element},
      {"array_var_int_element_nonshifted", element},
      {"array_var_bool_element_nonshifted", element},

      {"backtrack_element", {4, [](Call c) { pick(c, c.integer(3)); }}},
      {"backtrack_all_different", {1, allDifferent}},
      {"all_different_int", {1, allDifferent}},
      {"backtrack_table", {2, table}},
      {"backtrack_regular", {6, regular}},
      {"backtrack_circuit", {2, [](Call c) { c.require(Circuit(c.variables(0), c.integer(1))); }}},
      {"backtrack_inverse", {4, [](Call c) {
           c.require(Inverse(c.variables(0), c.variables(1), c.integer(2), c.integer(3))); }}},
      {"backtrack_lex", {3, [](Call c) {
           c.require(Lex(c.variables(0), c.variables(1), c.integer(2) != 0)); }}},
      {"backtrack_cardinality", {3, [](Call c) {
           c.scope.count(c.variables(0), Scope::integers(c[1]), c.operands(2),
                         authorsNameFor(c.statement)); }}},
      {"backtrack_no_overlap", {2, [](Call c) {
           c.require(NoOverlap(c.variables(0), c.operands(1))); }}},
      {"backtrack_cumulative", {4, [](Call c) {
           c.require(Cumulative(c.variables(0), c.operands(1), c.operands(2),
                                c.scope.operand(c[3]))); }}}};
  // clang-format on
  return all;
}

/// int_le, bool_lin_eq and the like.
std::optional<Form> formOfComparison(std::string_view name) {
  constexpr std::array relations{"_eq", "_ne", "_le", "_lt", "_ge", "_gt"};
  if (std::ranges::none_of(relations, [&](const char* end) { return name.ends_with(end); }))
    return std::nullopt;
  name.remove_suffix(3);
  if (name == "int" || name == "bool") return Form{2, nullptr, true};
  if (name == "int_lin" || name == "bool_lin") return Form{3, nullptr, true};
  return std::nullopt;
}

bool removeSuffix(std::string_view& name, std::string_view suffix) {
  if (!name.ends_with(suffix)) return false;
  name.remove_suffix(suffix.size());
  return true;
}

}  // namespace

ConstraintName splitName(std::string_view name) {
  if (name == "bool2int") return {"int_eq"};
  const bool isHalf = removeSuffix(name, "_imp");
  const bool isReified = isHalf || removeSuffix(name, "_reif");
  return {name, isReified, isHalf};
}

void post(const Statement& constraint, Scope& scope) {
  if (isAlias(constraint)) return;
  const auto [name, isReified, isHalf] = splitName(constraint.name);
  std::optional<Form> form = formOfComparison(name);
  if (!form && forms().contains(name)) form = forms().at(name);
  if (!form || (isReified && !form->isCondition))
    throw std::invalid_argument("this solver has no such constraint");

  // Those of logic have a result without saying so in their names.
  const std::size_t given = constraint.arguments.size();
  const bool hasResult =
      isReified || (form->isCondition && form->post != nullptr && given > form->arguments);
  if (const std::size_t wanted = form->arguments + (hasResult ? 1 : 0); given != wanted)
    throw std::invalid_argument("it takes " + std::to_string(wanted) + " arguments, not " +
                                std::to_string(given));
  Arguments call{scope, constraint, {}, isHalf ? Reification::half : Reification::full};
  if (hasResult) call.result = scope.literal(constraint.arguments.back());
  scope.result.hasFreeAuxiliaries = scope.result.hasFreeAuxiliaries || isHalf;
  if (form->post != nullptr) return form->post(call);

  const Value one{.number = 1};
  compare(call,
          form->arguments == 2 ? scope.sum({&one, 1}, {&call[0], 1}, call[1])
                               : scope.sum(Scope::array(call[0]), Scope::array(call[1]), call[2]),
          name.substr(name.size() - 2));
}

}  // namespace backtrack::flatzinc
