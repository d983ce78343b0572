// An equation of words in which each letter stands for a different digit, as a constraint model.
//
//   const backtrack::Cryptarithm puzzle("SEND + MORE = MONEY");
//   const auto solution = backtrack::first(backtrack::csp::Satisfaction(puzzle.model())).value;
//   puzzle.withDigits(*solution);   // "9567+1085=10652"
#pragma once

#include <backtrack/constraints/model/model.hpp>
#include <backtrack/constraints/textbook/satisfaction.hpp>

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack {

namespace detail {
struct WordProduct;
}

/// The model is the arithmetic as it is done by hand: an equation for each column, with a carry
/// into the next. So the words of a sum may be of any length. A word of several letters does not
/// start with 0.
class Cryptarithm {
 public:
  static constexpr std::size_t maxBytes = 10'000;
  static constexpr std::size_t maxFactors = 4;         ///< in one product
  static constexpr std::size_t maxFactorLetters = 40;  ///< in all words of one product

  /// Takes words of the letters A to Z, in either case, with +, - or * between them on both sides
  /// of one =; or LeetCode's `words = ["SEND","MORE"], result = "MONEY"`. Throws
  /// std::invalid_argument for anything else.
  explicit Cryptarithm(std::string_view text);

  /// In capitals, without spaces.
  const std::string& text() const { return text_; }

  const csp::Model& model() const { return model_; }
  const std::map<char, csp::Variable>& letters() const { return letters_; }
  std::string withDigits(const csp::Solution& solution) const;

 private:
  void requireColumns(const std::vector<detail::WordProduct>& terms);
  csp::Sum columnOf(std::span<const std::string> factors, std::size_t column,
                    const std::string& chosen = {});
  csp::Variable productOf(std::string letters);
  csp::Variable variableFor(char letter);

  std::string text_;
  csp::Model model_;
  std::map<char, csp::Variable> letters_;
  std::map<std::string, csp::Variable> products_;  // of digits, by their sorted letters
};

}  // namespace backtrack
