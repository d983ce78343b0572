// An argument of a constraint that may be a variable or a number.
#pragma once

#include <backtrack/constraints/kernel/domains.hpp>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <ranges>
#include <stdexcept>
#include <vector>

namespace backtrack::csp {

class Operand {
 public:
  static constexpr int maxValue = 1'000'000'000;

  // NOLINTBEGIN(*-explicit-*)
  Operand(Variable x) : number_(static_cast<int>(x.index)), isVariable_(true) {}
  Operand(int constant) : number_(constant) {
    if (constant < -maxValue || constant > maxValue)
      throw std::invalid_argument("a value's size is above the limit of 1000000000");
  }
  // NOLINTEND(*-explicit-*)

  bool isVariable() const { return isVariable_; }
  Variable variable() const { return {static_cast<std::uint32_t>(number_)}; }
  int constant() const { return number_; }

  int min(const Domains& domains) const { return isVariable_ ? domains.min(variable()) : number_; }
  int max(const Domains& domains) const { return isVariable_ ? domains.max(variable()) : number_; }

  bool keepBetween(Domains& domains, std::int64_t least, std::int64_t most) const {
    if (isVariable_) return domains.keepBetween(variable(), least, most);
    return least <= number_ && number_ <= most;
  }

 private:
  int number_;
  bool isVariable_ = false;
};

/// It is made from a list of variables, of numbers, or of both.
struct Operands : std::vector<Operand> {
  Operands() = default;
  Operands(std::initializer_list<Operand> list) : vector(list) {}

  template <std::ranges::common_range List>
    requires std::same_as<std::ranges::range_value_t<List>, int> ||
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
