// The variables of a FlatZinc file in a Model, and its values as the types that constraints take.
// A value of the wrong kind throws std::invalid_argument.
#pragma once

#include "flatzinc/syntax.hpp"

#include <backtrack/problems/flatzinc.hpp>

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <unordered_map>
#include <vector>

namespace backtrack::flatzinc {

class Scope {
 public:
  /// Variables that a constraint only equates become one. One that is declared without bounds gets
  /// those that stand at its place in `assumed`.
  Scope(const Syntax& syntax, std::span<const Range> assumed, FlatZinc& result);

  static const std::vector<Value>& array(const Value& value);
  static const std::vector<Range>& set(const Value& value);
  static csp::Value integer(const Value& value);
  static std::vector<csp::Value> integers(const Value& value);

  csp::Operand operand(const Value& value) const;
  csp::Operands operands(const Value& value) const;
  csp::Variable variable(const Value& value);
  std::vector<csp::Variable> variables(const Value& value);
  csp::Literal literal(const Value& value);
  std::vector<csp::Literal> literals(const Value& value);

  /// With a new, equal variable in place of each repeat.
  std::vector<csp::Variable> distinctVariables(const Value& value);

  /// The sum of coefficient * value, minus `limit`, with what is fixed folded into the constant.
  csp::Sum sum(std::span<const Value> coefficients, std::span<const Value> values,
               const Value& limit);

  csp::Variable constant(csp::Value value);
  const std::vector<csp::Variable>& declaredVariables() const { return variables_; }

  /// An introduced Boolean that is output on its own. Only stored searches depend on this.
  bool isShownBoolean(const Value& value) const {
    return value.kind == Value::Kind::variable && isShownBoolean_[value.number];
  }

  /// Counts in the same array become one Cardinality, which also reasons on their total.
  void count(const std::vector<csp::Variable>& variables, const std::vector<csp::Value>& values,
             const csp::Operands& counts, const std::string& name);
  void requireCounts();

  FlatZinc& result;
  csp::Model& model = result.model;

 private:
  struct Counts {
    std::multimap<csp::Value, csp::Operand> ofValue{};
    std::set<std::string> names{};
  };

  std::vector<csp::Variable> variables_;  // by declaration
  std::vector<bool> isShownBoolean_;
  std::unordered_map<csp::Value, csp::Variable> constants_;
  std::map<std::vector<std::uint32_t>, Counts> counts_;
};

/// Returns the name of `constraint :: "name" ...` in the model, or else an empty string.
std::string authorsNameFor(const Statement& constraint);

/// Whether the constraint only says that two variables are equal.
bool isAlias(const Statement& constraint);

void post(const Statement& constraint, Scope& scope);

/// Returns a warning for each annotation that it ignores.
std::vector<std::string> planSearch(const Statement& goal, Scope& scope);

}  // namespace backtrack::flatzinc
