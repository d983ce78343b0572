#include "flatzinc/lexer.hpp"

#include <backtrack/constraints/propagators/linear_sum.hpp>

#include <algorithm>
#include <charconv>

namespace backtrack::flatzinc {
namespace {

bool isDecimal(char c) { return c >= '0' && c <= '9'; }
bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool isWordPart(char c) { return isDecimal(c) || isLetter(c) || c == '_'; }

/// In UTF-8, every byte of a character but its first begins with the bits 10.
bool continuesCharacter(char c) { return (c & 0xC0) == 0x80; }

/// This is FNV-1a, with a shift that marks the end of the token. Checkpoints store the result, so
/// it must never change.
std::uint64_t addToFingerprint(std::uint64_t fingerprint, std::string_view token) {
  constexpr std::uint64_t fnvPrime = 0x100000001b3;
  for (const char c : token) fingerprint = (fingerprint ^ static_cast<unsigned char>(c)) * fnvPrime;
  return fingerprint ^ (fingerprint >> 29);
}

std::size_t endOfWord(std::string_view text, std::size_t from) {
  while (from < text.size() && isWordPart(text[from])) ++from;
  return from;
}

}  // namespace

void Lexer::advance() {
  while (!rest_.empty() && (rest_[0] == ' ' || rest_[0] == '\t')) rest_.remove_prefix(1);
  while (rest_.empty() || rest_[0] == '%') {
    const auto line = lines_.next();
    if (!line) {
      kind_ = Kind::end;
      rest_ = {};
      text_.clear();
      return;
    }
    rest_ = *line;
  }
  std::size_t length = 0;
  if (isDecimal(rest_[0]) || (rest_[0] == '-' && rest_.size() > 1 && isDecimal(rest_[1]))) {
    length = lengthOfNumber();
  } else if (isWordPart(rest_[0])) {
    kind_ = Kind::word;
    length = endOfWord(rest_, 1);
  } else if (rest_[0] == '"') {
    kind_ = Kind::text;
    length = lengthOfText();
  } else {
    kind_ = Kind::symbol;
    length = rest_.starts_with("..") || rest_.starts_with("::") ? 2 : 1;
    while (length < rest_.size() && continuesCharacter(rest_[length])) ++length;
  }
  text_ = rest_.substr(0, length);
  rest_.remove_prefix(length);
  // A string may hold the path of the model, which is no part of its meaning.
  if (kind_ != Kind::text) fingerprint_ = addToFingerprint(fingerprint_, text_);
}

std::size_t Lexer::lengthOfNumber() {
  const auto goesOnAfter = [&](std::size_t at) {
    return at + 1 < rest_.size() && isDecimal(rest_[at + 1]);
  };
  std::size_t length = endOfWord(rest_, 1);
  if (goesOnAfter(length) && rest_[length] == '.') length = endOfWord(rest_, length + 1);
  const std::string_view number = rest_.substr(0, length);
  const bool isReal = number.find('x') == number.npos && number.find_first_of(".eE") != number.npos;
  kind_ = isReal ? Kind::real : Kind::integer;
  const bool hasSignedExponent =
      isReal && goesOnAfter(length) && (rest_[length] == '-' || rest_[length] == '+');
  return hasSignedExponent ? endOfWord(rest_, length + 1) : length;
}

std::size_t Lexer::lengthOfText() const {
  for (std::size_t at = 1; at < rest_.size(); at += rest_[at] == '\\' ? 2 : 1) {
    if (rest_[at] == '"') return at + 1;
  }
  lines_.fail("a string lacks its closing quote");
}

bool Lexer::accept(std::string_view text) {
  if (!isAt(text)) return false;
  advance();
  return true;
}

void Lexer::expect(std::string_view text) {
  if (!accept(text)) expected(quote(text));
}

std::string Lexer::takeWord() {
  if (kind_ != Kind::word) expected("a name");
  std::string word = text_;
  advance();
  return word;
}

std::int64_t Lexer::takeInteger() {
  if (kind_ != Kind::integer) expected("a whole number");
  const bool isNegative = text_[0] == '-';
  std::string_view digits = std::string_view(text_).substr(isNegative ? 1 : 0);
  int base = 10;
  if (digits.starts_with("0x")) base = 16;
  if (digits.starts_with("0o")) base = 8;
  if (base != 10) digits.remove_prefix(2);
  std::int64_t number = 0;
  const auto [end, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
  if (error != std::errc{} || end != digits.data() + digits.size() || number > csp::maxSumMagnitude)
    expected("a whole number from -4e18 to 4e18");
  advance();
  return isNegative ? -number : number;
}

void Lexer::expected(std::string_view what) const {
  lines_.fail("expected " + std::string(what) +
              (kind_ == Kind::end ? ", but the file ends" : ", not " + quote(text_)));
}

}  // namespace backtrack::flatzinc
