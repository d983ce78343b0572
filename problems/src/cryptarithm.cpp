#include <backtrack/constraints/all_different.hpp>
#include <backtrack/problems/cryptarithm.hpp>
#include <backtrack/problems/input.hpp>

#include <algorithm>
#include <locale>
#include <stdexcept>

namespace backtrack {

Cryptarithm::Cryptarithm(std::string_view text) {
  const std::vector<Word> words = parse(text);
  requireColumns(words);

  std::vector<csp::Variable> digits;
  digits.reserve(letters_.size());
  for (const auto& [letter, variable] : letters_) digits.push_back(variable);
  if (digits.size() > 10) {
    throw std::invalid_argument("the puzzle has " + std::to_string(digits.size()) +
                                " different letters, but there are only 10 digits");
  }
  model_.require(csp::AllDifferent(digits), "all-different");
  for (const Word& word : words) {
    if (word.letters.size() > 1) model_.forbid(letters_.at(word.letters.front()), 0);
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

std::vector<Cryptarithm::Word> Cryptarithm::parse(std::string_view text) {
  if (text.size() > maxBytes) {
    throw std::invalid_argument("the puzzle is longer than the limit of " +
                                std::to_string(maxBytes) + " bytes");
  }
  std::string_view rest = trim(text);
  const auto expected = [&rest](const std::string& what) {
    return std::invalid_argument("expected " + what +
                                 (rest.empty() ? " at the end" : " at " + quote(rest)) +
                                 ", as in SEND+MORE=MONEY");
  };
  const std::locale& ascii = std::locale::classic();

  std::vector<Word> words;
  int side = 1;
  for (int sign = 1;;) {
    std::string letters;
    for (; !rest.empty() && std::isalpha(rest.front(), ascii); rest.remove_prefix(1)) {
      letters += std::toupper(rest.front(), ascii);
    }
    if (letters.empty()) throw expected("a word of the letters A to Z");
    text_ += letters;
    words.push_back({letters, sign});

    rest = trim(rest);
    if (rest.empty() && side < 0) return words;
    const std::string_view symbols = side > 0 ? "+-=" : "+-";
    if (rest.find_first_of(symbols) != 0) throw expected(side > 0 ? "+, - or =" : "+ or -");
    text_ += rest.front();
    if (rest.front() == '=') side = -1;
    sign = rest.front() == '-' ? -side : side;
    rest = trim(rest.substr(rest.starts_with("==") ? 2 : 1));
  }
}

/// Variables are declared as the columns need them, from the right, which is also a good order.
void Cryptarithm::requireColumns(const std::vector<Word>& words) {
  std::size_t columns = 0;
  for (const Word& word : words) columns = std::max(columns, word.letters.size());

  csp::Sum carry;
  for (std::size_t column = 1; column <= columns; ++column) {
    csp::Sum total = carry;
    for (const auto& [letters, sign] : words) {
      if (column <= letters.size()) total += sign * variableFor(letters[letters.size() - column]);
    }
    const auto [least, most] = total.bounds(model_.domains());
    const std::string number = std::to_string(column);
    carry = column == columns ? csp::Sum(0)
                              : model_.variable("carry" + number, static_cast<int>(least / 10),
                                                static_cast<int>(most / 10));
    model_.require(total == 10 * carry, "column " + number);
  }
}

csp::Variable Cryptarithm::variableFor(char letter) {
  if (!letters_.contains(letter)) letters_[letter] = model_.variable({letter}, 0, 9);
  return letters_[letter];
}

}  // namespace backtrack
