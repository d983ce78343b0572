// An argument of a constraint that may be a variable or a number.
#pragma once

#include <backtrack/constraints/kernel/domains.hpp>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <ranges>
#include <span>
#include <vector>

namespace backtrack::csp {

class Operand {
 public:
  // NOLINTBEGIN(*-explicit-*)
  Operand(Variable x) : number_(x.index), isVariable_(true) {}
  Operand(Value constant) : number_(checkedValue(constant)) {}
  // NOLINTEND(*-explicit-*)

  bool isVariable() const { return isVariable_; }
  Variable variable() const { return {static_cast<std::uint32_t>(number_)}; }
  Value constant() const { return number_; }

  Value min(const Domains& domains) const {
    return isVariable_ ? domains.min(variable()) : number_;
  }
  Value max(const Domains& domains) const {
    return isVariable_ ? domains.max(variable()) : number_;
  }

  bool keepBetween(Domains& domains, Value least, Value most) const {
    if (isVariable_) return domains.keepBetween(variable(), least, most);
    return least <= number_ && number_ <= most;
  }

 private:
  Value number_;
  bool isVariable_ = false;
};

/// It is made from a list of whole numbers of any type, each of which a variable could hold.
struct Numbers : std::vector<Value> {
  Numbers() = default;
  Numbers(std::initializer_list<Value> list) : Numbers(std::span(list)) {}

  template <std::ranges::input_range List>
    requires std::integral<std::ranges::range_value_t<List>>
  Numbers(const List& list) {  // NOLINT(*-explicit-*)
    for (const auto number : list) push_back(checkedValue(number));
  }
};

/// It is made from a list of variables, of numbers, or of both.
struct Operands : std::vector<Operand> {
  Operands() = default;
  Operands(std::initializer_list<Operand> list) : vector(list) {}

  template <std::ranges::common_range List>
    requires std::integral<std::ranges::range_value_t<List>> ||
             std::same_as<std::ranges::range_value_t<List>, Variable>
  Operands(const List& list) : vector(list.begin(), list.end()) {}  // NOLINT(*-explicit-*)
};

/// Returns the variables in all of these lists.
inline std::vector<Variable> variablesOf(std::initializer_list<Operands> lists) {
  std::vector<Variable> variables;
  for (const Operands& list : lists) {
    for (const Operand operand : list) {
      if (operand.isVariable()) variables.push_back(operand.variable());
    }
  }
  return variables;
}

}  // namespace backtrack::csp
