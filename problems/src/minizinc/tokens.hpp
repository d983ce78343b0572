// MiniZinc's own language, cut into tokens whose brackets are matched. That is enough to find the
// shape of an item, and only MiniZinc says whether a model is well-formed.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::minizinc {

/// No real model nests deeper, and the readers recurse this deep.
inline constexpr int maxNesting = 200;

struct Token {
  std::string_view text;  ///< a part of the source, with the quotes of a string or a name
  std::size_t line = 0;

  /// The number of tokens from a bracket or an `if` to its end, with both. For any other it is 1.
  std::size_t extent = 1;
};

/// An item or an expression. Its *top level* is what lies in none of its brackets.
using Phrase = std::span<const Token>;

std::vector<Token> tokenize(std::string_view source);

bool isString(const Token& token);
bool isName(const Token& token);

/// Returns the content of a string or of a quoted name, and any other token as it is.
std::string unquoted(std::string_view token);

/// Returns whether the token at this place exists and has this text.
bool hasAt(Phrase phrase, std::size_t place, std::string_view text);

/// Returns whether the rest of the phrase, from this place on, is one bracket with its content.
bool endsWithGroup(Phrase phrase, std::size_t place, std::string_view opening);

/// Returns the content of the bracket that opens at this place.
Phrase inside(Phrase phrase, std::size_t place);

using Texts = std::initializer_list<std::string_view>;

/// These look only at the top level.
std::optional<std::size_t> findFirst(Phrase phrase, Texts texts);
std::optional<std::size_t> findLast(Phrase phrase, Texts texts);

/// Returns the pieces between the separators of the top level, but no empty ones.
std::vector<Phrase> split(Phrase phrase, Texts separators);

/// Returns the source from the first token to the last. The phrase must not be empty.
std::string_view sourceOf(Phrase phrase);

}  // namespace backtrack::minizinc
