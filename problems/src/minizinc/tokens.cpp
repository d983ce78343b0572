#include "minizinc/tokens.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace backtrack::minizinc {
namespace {

/// In UTF-8, the arrows and the mathematical operators are three bytes that begin with this one.
constexpr char startOfOperator = '\xE2';

bool isDigitAt(std::string_view text, std::size_t place) {
  return place < text.size() && std::isdigit(static_cast<unsigned char>(text[place])) != 0;
}

bool isPartOfName(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || (byte >= 0x80 && c != startOfOperator);
}

std::size_t lengthUpTo(std::string_view text, std::string_view end, std::size_t from) {
  const std::size_t place = text.find(end, from);
  return place == std::string_view::npos ? text.size() : place + end.size();
}

/// A string may hold expressions, as in "\(x + 1)", and those may hold strings again.
std::size_t lengthOfString(std::string_view text) {
  std::string awaited = "\"";  // the ends of all that is open
  std::size_t length = 1;
  while (length < text.size() && !awaited.empty()) {
    const char c = text[length];
    const bool isInString = awaited.back() == '"';
    ++length;
    if (c == awaited.back()) {
      awaited.pop_back();
    } else if (isInString && c == '\\') {
      if (text.substr(length).starts_with('(')) awaited += ')';
      ++length;
    } else if (!isInString && (c == '(' || c == '"')) {
      awaited += c == '(' ? ')' : '"';
    }
  }
  return std::min(length, text.size());
}

std::size_t lengthOfWord(std::string_view text) {
  const bool isNumber = isDigitAt(text, 0);
  const auto goesOnAt = [&](std::size_t place) {
    if (isPartOfName(text[place])) return true;
    const bool isSignOfExponent = (text[place] == '-' || text[place] == '+') &&
                                  (text[place - 1] == 'e' || text[place - 1] == 'E');
    return isNumber && (text[place] == '.' || isSignOfExponent) && isDigitAt(text, place + 1);
  };
  std::size_t length = 1;
  while (length < text.size() && goesOnAt(length)) ++length;
  return length;
}

std::size_t lengthOfToken(std::string_view text) {
  constexpr std::array<std::string_view, 12> longSymbols{
      "<->", "<-", "->", "/\\", "\\/", "::", "..", "++", "<=", ">=", "<>", "=="};
  if (text[0] == '"') return lengthOfString(text);
  if (text[0] == '\'') return lengthUpTo(text, "'", 1);
  if (text[0] == startOfOperator) return std::min<std::size_t>(3, text.size());
  if (isPartOfName(text[0])) return lengthOfWord(text);
  for (const std::string_view symbol : longSymbols) {
    if (text.starts_with(symbol)) return symbol.size();
  }
  return 1;
}

/// Returns the length of the space or the comment with which the text begins.
std::size_t lengthOfGap(std::string_view text) {
  if (text[0] == '%') return lengthUpTo(text, "\n", 0);
  if (text.starts_with("/*")) return lengthUpTo(text, "*/", 2);
  return std::isspace(static_cast<unsigned char>(text[0])) != 0 ? 1 : 0;
}

bool isAmong(std::string_view text, Texts texts) {
  return std::ranges::find(texts, text) != texts.end();
}

void matchBrackets(std::vector<Token>& tokens) {
  std::vector<std::size_t> open;
  for (std::size_t place = 0; place < tokens.size(); ++place) {
    if (isAmong(tokens[place].text, {"(", "[", "{", "if", "case"})) {
      open.push_back(place);
    } else if (!open.empty() && isAmong(tokens[place].text, {")", "]", "}", "endif", "endcase"})) {
      tokens[open.back()].extent = place - open.back() + 1;
      open.pop_back();
    }
  }
}

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  std::vector<Token> tokens;
  std::size_t line = 1;
  while (!source.empty()) {
    const std::size_t gap = lengthOfGap(source);
    const std::string_view piece = source.substr(0, gap > 0 ? gap : lengthOfToken(source));
    if (gap == 0) tokens.push_back({piece, line});
    line += std::ranges::count(piece, '\n');
    source.remove_prefix(piece.size());
  }
  matchBrackets(tokens);
  return tokens;
}

bool isString(const Token& token) { return token.text[0] == '"'; }

bool isName(const Token& token) {
  return token.text[0] == '\'' || (isPartOfName(token.text[0]) && !isDigitAt(token.text, 0));
}

std::string unquoted(std::string_view token) {
  if (token.size() < 2 || (token[0] != '"' && token[0] != '\'')) return std::string(token);
  std::string content;
  for (std::size_t place = 1; place + 1 < token.size(); ++place) {
    char c = token[place];
    if (c == '\\' && token[0] == '"') {
      ++place;
      c = token[place];
      if (c == 'n') c = '\n';
      if (c == 't') c = '\t';
    }
    content += c;
  }
  return content;
}

bool hasAt(Phrase phrase, std::size_t place, std::string_view text) {
  return place < phrase.size() && phrase[place].text == text;
}

bool endsWithGroup(Phrase phrase, std::size_t place, std::string_view opening) {
  return hasAt(phrase, place, opening) && phrase[place].extent > 1 &&
         place + phrase[place].extent == phrase.size();
}

Phrase inside(Phrase phrase, std::size_t place) {
  const std::size_t extent = std::min(phrase[place].extent, phrase.size() - place);
  return extent < 2 ? Phrase() : phrase.subspan(place + 1, extent - 2);
}

std::optional<std::size_t> findFirst(Phrase phrase, Texts texts) {
  for (std::size_t place = 0; place < phrase.size(); place += phrase[place].extent) {
    if (isAmong(phrase[place].text, texts)) return place;
  }
  return std::nullopt;
}

std::optional<std::size_t> findLast(Phrase phrase, Texts texts) {
  std::optional<std::size_t> last;
  for (std::size_t place = 0; place < phrase.size(); place += phrase[place].extent) {
    if (isAmong(phrase[place].text, texts)) last = place;
  }
  return last;
}

std::vector<Phrase> split(Phrase phrase, Texts separators) {
  std::vector<Phrase> pieces;
  while (!phrase.empty()) {
    const std::size_t length = findFirst(phrase, separators).value_or(phrase.size());
    if (length > 0) pieces.push_back(phrase.first(length));
    phrase = phrase.subspan(std::min(length + 1, phrase.size()));
  }
  return pieces;
}

std::string_view sourceOf(Phrase phrase) {
  const std::string_view last = phrase.back().text;
  const char* start = phrase.front().text.data();
  return {start, (last.data() - start) + last.size()};
}

}  // namespace backtrack::minizinc
