#include "cryptarithm/word_equation.hpp"

#include <backtrack/constraints/propagators/all_different.hpp>
#include <backtrack/constraints/propagators/predicate.hpp>
#include <backtrack/problems/cryptarithm.hpp>

#include <algorithm>
#include <stdexcept>

namespace backtrack {
namespace {

/// `product` = a * b, for values of at least 0. A scope has each variable once, also in a square.
csp::Predicate isProduct(csp::Variable product, csp::Variable a, csp::Variable b) {
  return {a.index == b.index ? std::vector{product, a} : std::vector{product, a, b},
          [](std::span<const csp::Value> values) { return values[0] == values[1] * values.back(); },
          [=](csp::Domains& domains) {
            return domains.keepBetween(product, domains.min(a) * domains.min(b),
                                       domains.max(a) * domains.max(b));
          }};
}

}  // namespace

Cryptarithm::Cryptarithm(std::string_view text) {
  const detail::WordEquation equation = detail::parseWordEquation(text);
  text_ = equation.text;
  requireColumns(equation.terms);

  std::vector<csp::Variable> digits;
  digits.reserve(letters_.size());
  for (const auto& [letter, variable] : letters_) digits.push_back(variable);
  if (digits.size() > 10) {
    throw std::invalid_argument("the puzzle has " + std::to_string(digits.size()) +
                                " different letters, but there are only 10 digits");
  }
  model_.require(csp::AllDifferent(digits), "all-different");
  for (const auto& term : equation.terms) {
    for (const std::string& word : term.factors) {
      if (word.size() > 1) model_.forbid(letters_.at(word.front()), 0);
    }
  }
}

std::string Cryptarithm::withDigits(const csp::Solution& solution) const {
  std::string sum = text_;
  for (char& symbol : sum) {
    const auto letter = letters_.find(symbol);
    if (letter != letters_.end()) symbol = static_cast<char>('0' + solution[letter->second]);
  }
  return sum;
}

/// Variables are declared as the columns need them, from the right, which is also a good order.
void Cryptarithm::requireColumns(const std::vector<detail::WordProduct>& terms) {
  std::size_t columns = 0;
  for (const auto& term : terms) {
    columns = std::max(columns, term.letterCount() - term.factors.size() + 1);
  }

  csp::Sum carry;
  for (std::size_t column = 1; column <= columns; ++column) {
    csp::Sum total = carry;
    for (const auto& [factors, sign] : terms) total += sign * columnOf(factors, column - 1);
    const auto [least, most] = total.linear().bounds(model_.domains());
    const std::string number = std::to_string(column);
    carry = column == columns ? csp::Sum(0)
                              : model_.variable("carry" + number, static_cast<int>(least / 10),
                                                static_cast<int>(most / 10));
    model_.require(total == 10 * carry, "column " + number);
  }
}

/// Long multiplication: a column, counted from 0 on the right, gets the product of one letter from
/// each factor wherever their own columns add up to it. Column 1 of AB*CD is A*D + B*C.
csp::Sum Cryptarithm::columnOf(std::span<const std::string> factors, std::size_t column,
                               const std::string& chosen) {
  const std::string& word = factors.front();
  const auto letterAt = [&word](std::size_t place) { return word[word.size() - 1 - place]; };
  if (factors.size() == 1) {
    return column < word.size() ? productOf(chosen + letterAt(column)) : csp::Sum();
  }
  csp::Sum sum;
  for (std::size_t place = 0; place < word.size() && place <= column; ++place) {
    sum += columnOf(factors.subspan(1), column - place, chosen + letterAt(place));
  }
  return sum;
}

/// A variable for the product of these letters' digits, which keeps the columns linear.
csp::Variable Cryptarithm::productOf(std::string letters) {
  if (letters.size() == 1) return variableFor(letters[0]);
  std::ranges::sort(letters);
  if (products_.contains(letters)) return products_[letters];

  const csp::Variable digit = variableFor(letters.back());
  const csp::Variable others = productOf(letters.substr(0, letters.size() - 1));
  const std::string name = model_.name(others) + '*' + letters.back();
  const csp::Variable product = model_.variable(name, 0, 9 * model_.most(others));
  model_.require(isProduct(product, others, digit), "the product " + name);
  return products_[letters] = product;
}

csp::Variable Cryptarithm::variableFor(char letter) {
  if (!letters_.contains(letter)) letters_[letter] = model_.variable({letter}, 0, 9);
  return letters_[letter];
}

}  // namespace backtrack
