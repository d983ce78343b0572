// A sum of words in which each letter stands for a different digit, as a constraint model.
//
//   const backtrack::Cryptarithm puzzle("SEND + MORE = MONEY");
//   const auto solution = backtrack::first(backtrack::csp::Satisfaction(puzzle.model())).value;
//   puzzle.withDigits(*solution);   // "9567+1085=10652"
#pragma once

#include <backtrack/constraints/model.hpp>
#include <backtrack/constraints/satisfaction.hpp>

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack {

/// The model is the addition as it is done by hand: an equation for each column, with a carry into
/// the next. So words may be of any length. A word of several letters does not start with 0.
class Cryptarithm {
 public:
  static constexpr std::size_t maxBytes = 10'000;

  /// Takes words of the letters A to Z, in either case, with + or - between them on both sides of
  /// one =. Throws std::invalid_argument for anything else.
  explicit Cryptarithm(std::string_view text);

  /// In capitals, without spaces.
  const std::string& text() const { return text_; }

  const csp::Model& model() const { return model_; }
  const std::map<char, csp::Variable>& letters() const { return letters_; }
  std::string withDigits(const csp::Solution& solution) const;

 private:
  /// With all words moved to the left of the =, their sum is 0.
  struct Word {
    std::string letters;
    int sign;
  };

  std::vector<Word> parse(std::string_view text);
  void requireColumns(const std::vector<Word>& words);
  csp::Variable variableFor(char letter);

  std::string text_;
  csp::Model model_;
  std::map<char, csp::Variable> letters_;
};

}  // namespace backtrack
