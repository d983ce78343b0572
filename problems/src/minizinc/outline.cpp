#include "minizinc/tokens.hpp"

#include <backtrack/problems/minizinc/outline.hpp>

#include <algorithm>
#include <utility>

namespace backtrack::minizinc {
namespace {

/// What the expressions around a constraint say about it.
struct Surroundings {
  std::string_view name{};
  std::vector<std::string_view> indices{};
  int depth = 0;
};

/// `i, j in S where i < j, k = i + j` has the indices i and j, which also determine k.
void addIndices(Phrase generators, Surroundings& around) {
  for (const Phrase generator : split(generators, {","})) {
    const bool isIndex =
        generator.size() == 1 || hasAt(generator, 1, "in") || hasAt(generator, 1, "∈");
    if (!isIndex || !isName(generator[0]) || generator[0].text == "_") continue;
    std::erase(around.indices, generator[0].text);  // which the new one hides
    around.indices.push_back(generator[0].text);
  }
}

class Outliner {
 public:
  void readItem(Phrase item) {
    if (hasAt(item, 0, "include") && item.size() == 2 && isString(item[1]))
      outline.includes.push_back({item[1].text, unquoted(item[1].text)});
    if (!hasAt(item, 0, "constraint")) return;
    if (hasAt(item, 1, "::") && item.size() > 3) {
      takeApart(item.subspan(3), {item[2].text});
    } else {
      takeApart(item.subspan(1), {});
    }
  }

  Outline outline;

 private:
  void takeApart(Phrase phrase, Surroundings around) {
    if (phrase.empty()) return;
    ++around.depth;
    const bool goesDeeper = around.depth < maxNesting;
    if (goesDeeper && (takeLetApart(phrase, around) || takeConjunctionApart(phrase, around)))
      return;

    const std::size_t size = phrase.size();
    if (size > 2 && hasAt(phrase, size - 2, "::") && isString(phrase.back())) {
      around.name = phrase.back().text;
      phrase = phrase.first(size - 2);
    }
    if (goesDeeper && (takeForallApart(phrase, around) || takeGroupApart(phrase, around))) return;
    outline.constraints.push_back(
        {sourceOf(phrase), phrase[0].line, around.name, std::move(around.indices)});
  }

  // These return whether the phrase has their shape.

  /// A `let` with variables or constraints of its own stays whole, since those are part of it.
  bool takeLetApart(Phrase phrase, const Surroundings& around) {
    if (!hasAt(phrase, 0, "let") || !hasAt(phrase, 1, "{")) return false;
    const auto constrains = [](const Token& token) {
      return token.text == "var" || token.text == "any" || token.text == "constraint";
    };
    const std::size_t in = 1 + phrase[1].extent;
    if (!hasAt(phrase, in, "in") || std::ranges::any_of(inside(phrase, 1), constrains))
      return false;
    takeApart(phrase.subspan(in + 1), around);
    return true;
  }

  bool takeConjunctionApart(Phrase phrase, const Surroundings& around) {
    // All that follows a `let` belongs to it.
    const Phrase beforeLet = phrase.first(findFirst(phrase, {"let"}).value_or(phrase.size()));
    const bool hasWeakerOperator =
        findFirst(beforeLet, {"<->", "->", "<-", "\\/", "xor", "↔", "→", "←", "∨", "⊻"})
            .has_value();
    const std::optional<std::size_t> last = findLast(beforeLet, {"/\\", "∧"});
    if (hasWeakerOperator || !last) return false;
    for (const Phrase part : split(phrase.first(*last), {"/\\", "∧"})) takeApart(part, around);
    takeApart(phrase.subspan(*last + 1), around);
    return true;
  }

  /// The two shapes are `forall(generators)(body)` and `forall([body | generators])`.
  bool takeForallApart(Phrase phrase, Surroundings around) {
    if (!hasAt(phrase, 0, "forall") || !hasAt(phrase, 1, "(")) return false;
    const Phrase argument = inside(phrase, 1);
    const std::size_t next = 1 + phrase[1].extent;
    if (endsWithGroup(phrase, next, "(")) {
      addIndices(argument, around);
      takeApart(inside(phrase, next), around);
      return true;
    }
    if (next != phrase.size() || !endsWithGroup(argument, 0, "[")) return false;
    const Phrase comprehension = inside(argument, 0);
    const std::size_t bar = findFirst(comprehension, {"|"}).value_or(0);
    if (bar == 0 || findFirst(comprehension.first(bar), {":"})) return false;
    addIndices(comprehension.subspan(bar + 1), around);
    takeApart(comprehension.first(bar), around);
    return true;
  }

  bool takeGroupApart(Phrase phrase, const Surroundings& around) {
    if (endsWithGroup(phrase, 0, "(")) {
      takeApart(inside(phrase, 0), around);
      return true;
    }
    if (!endsWithGroup(phrase, 0, "if")) return false;
    // Conditions and branches take turns, and after an `else` the last piece is a branch too.
    const std::vector<Phrase> pieces = split(inside(phrase, 0), {"then", "elseif", "else"});
    for (std::size_t place = 1; place < pieces.size(); ++place) {
      if (place % 2 == 1 || place + 1 == pieces.size()) takeApart(pieces[place], around);
    }
    return true;
  }
};

}  // namespace

Outline outlineOf(std::string_view source) {
  const std::vector<Token> tokens = tokenize(source);
  Outliner outliner;
  for (const Phrase item : split(tokens, {";"})) outliner.readItem(item);
  return std::move(outliner.outline);
}

std::string oneLine(std::string_view expression) {
  std::string line;
  const char* endOfLast = nullptr;
  for (const Token& token : tokenize(expression)) {
    if (!line.empty() && token.text.data() != endOfLast) line += ' ';
    line += token.text;
    endOfLast = token.text.data() + token.text.size();
  }
  return line;
}

std::string fromLiteral(std::string_view literal) { return unquoted(literal); }

std::string toLiteral(std::string_view content) {
  std::string literal = "\"";
  for (const char c : content) {
    if (c == '"' || c == '\\' || c == '\n') literal += '\\';
    literal += c == '\n' ? 'n' : c;
  }
  return literal + '"';
}

}  // namespace backtrack::minizinc
