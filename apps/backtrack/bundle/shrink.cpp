#include "shrink.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <map>
#include <span>
#include <unordered_map>
#include <utility>

namespace backtrack::cli {
namespace {

using Tokens = std::vector<std::string>;

bool isWordLetter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::size_t tokenLength(std::string_view text) {
  if (isWordLetter(text[0])) {
    const bool isNumber = text[0] <= '9';
    const auto goesOn = [&](char letter) {
      return isWordLetter(letter) || (isNumber && (letter == '.' || letter == '\''));
    };
    return std::ranges::find_if_not(text, goesOn) - text.begin();
  }
  if (text[0] == '"' || text[0] == '\'') {
    std::size_t end = 1;
    for (; end < text.size() && text[end] != text[0] && text[end] != '\n'; ++end)
      end += text[end] == '\\' ? 1 : 0;
    return std::min(end + 1, text.size());
  }
  // Clang warns if a macro splits one of these, or `::*`.
  const std::string_view start = text.substr(0, 100);
  if (text.starts_with("[[") && start.find("]]") < start.find('\n')) return start.find("]]") + 2;
  for (const std::string_view sign :
       {"<<=", ">>=", "<=>", "...", "->*", "::*", "::", "->", "++", "--", "&&", "||", "<<", ">>",
        "<=",  ">=",  "==",  "!=",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", ".*", "##"}) {
    if (text.starts_with(sign)) return sign.size();
  }
  return 1;
}

/// A space stays only where two tokens would run together.
void appendToken(std::string& text, const std::string& token) {
  const auto isWordOrLiteral = [](char letter) {
    return isWordLetter(letter) || letter == '"' || letter == '\'';
  };
  const std::string pair{text.empty() ? '\n' : text.back(), token[0]};
  if (isWordOrLiteral(pair[0]) ? isWordOrLiteral(pair[1]) : tokenLength(pair) == 2 || pair == "/*")
    text += ' ';
  text += token;
}

std::string joined(std::span<const std::string> tokens) {
  std::string text;
  for (const std::string& token : tokens) appendToken(text, token);
  return text;
}

/// The preprocessor must see these as they are.
bool isForPreprocessor(const std::string& line) {
  return line.starts_with('#') || line.find("BACKTRACK_") != std::string::npos;
}

/// Such a line goes through the shrinker as one token.
std::string ownLine(const Tokens& tokens) { return '\n' + joined(tokens) + '\n'; }

/// The keywords, the names that the standard library looks for, and those inherited from it.
const std::set<std::string>& reservedWords() {
  static const Tokens words = cppTokens(
      "alignas alignof and asm auto bitand bitor bool break case catch char class compl concept "
      "const consteval constexpr constinit continue decltype default delete double else enum "
      "explicit export extern false final float for friend goto inline int long mutable namespace "
      "new noexcept not nullptr operator override private protected public register requires "
      "return short signed sizeof static struct switch template this throw true try typedef typeid "
      "typename union unsigned using virtual void volatile while xor "
      "assert begin data empty end get iterator join joinable lock overflow pointer reference size "
      "std swap type unlock value what");
  static const std::set<std::string> reserved(words.begin(), words.end());
  return reserved;
}

/// A plain word that never follows `.`, `->` or `::` is not the standard library's, so it names a
/// variable or a function of the framework.
std::set<std::string> localNamesIn(const std::vector<std::string>& lines) {
  const auto isSmallLetter = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  std::set<std::string> names;
  std::set<std::string> foreign = reservedWords();
  bool isQualified = false;
  for (const std::string& line : lines) {
    for (const std::string& token : cppTokens(line)) {
      if (isQualified || isForPreprocessor(line)) foreign.insert(token);
      if (std::ranges::all_of(token, isSmallLetter)) names.insert(token);
      if (token != "template") isQualified = token == "." || token == "->" || token == "::";
    }
  }
  std::erase_if(names, [&foreign](const std::string& name) { return foreign.contains(name); });
  return names;
}

/// A number for each token.
using Text = std::u16string;

struct WordSize {
  int length;
  int spaces;  ///< 1 if it needs one before or after another such
  bool isFixed;
};

/// The few phrases that would save most as macros, the best first.
std::vector<Text> thriftiest(std::u16string_view text, const std::vector<WordSize>& sizes) {
  constexpr std::size_t longest = 7;
  const std::size_t most = 1 + text.size() / 1200;  // fewer at a time save more, but take longer
  constexpr int defineAndUndef = 22;
  const auto spaces = [&](std::size_t at) { return sizes[text[at]].spaces; };
  std::unordered_map<std::u16string_view, int> savings(text.size());
  for (std::size_t first = 1; first + longest < text.size(); ++first) {
    int length = 0;
    for (std::size_t last = first; last < first + longest && !sizes[text[last]].isFixed; ++last) {
      length += sizes[text[last]].length + (last > first ? spaces(last - 1) * spaces(last) : 0);
      const int newSpaces =
          spaces(first - 1) * (1 - spaces(first)) + spaces(last + 1) * (1 - spaces(last));
      const auto phrase = text.substr(first, last + 1 - first);
      savings.try_emplace(phrase, -length - defineAndUndef).first->second += length - 2 - newSpaces;
    }
  }
  std::set<std::pair<int, Text>> ranked;
  for (const auto& [phrase, saved] : savings) {
    if (saved > 0) ranked.emplace(-saved, phrase);
  }
  std::vector<Text> phrases;
  for (const auto& [loss, phrase] : ranked) {
    if (phrases.size() < most) phrases.push_back(phrase);
  }
  return phrases;
}

class Shrinker {
 public:
  Shrinker(const std::vector<std::string>& lines, std::set<std::string> taken)
      : taken_(std::move(taken)), localNames_(localNamesIn(lines)) {
    const std::set<std::string> kept = taken_;
    for (const std::string& line : lines) {
      const Tokens tokens = cppTokens(line);
      taken_.insert(tokens.begin(), tokens.end());
      if (!isForPreprocessor(line)) {
        code_.insert(code_.end(), tokens.begin(), tokens.end());
      } else if (!tokens.empty()) {
        code_.push_back(ownLine(tokens));
      }
    }
    dropStaticAsserts();
    abbreviate(kept);
    rename(kept);
  }

  std::string text() const {
    constexpr std::size_t longLine = 2000;
    std::string text =
        "#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored "
        "\"-Wmisleading-indentation\"\n";
    for (const auto& [name, meaning] : macros_)
      text += "#define " + name + ' ' + joined(meaning) + '\n';
    std::size_t lineStart = text.size();
    for (const std::string& token : code_) {
      appendToken(text, token[0] == '\n' && text.ends_with('\n') ? token.substr(1) : token);
      if (text.size() > lineStart + longLine && !text.ends_with('\n')) text += '\n';
      if (text.ends_with('\n')) lineStart = text.size();
    }
    for (const auto& [name, meaning] : macros_) text += "\n#undef " + name;
    return text + "\n#pragma GCC diagnostic pop\n";
  }

 private:
  /// They only explain mistakes, which the original file shows better.
  void dropStaticAsserts() {
    for (auto first = code_.begin();
         (first = std::find(first, code_.end(), "static_assert")) != code_.end();) {
      auto last = first + 2;
      for (int depth = 1; depth > 0; ++last) depth += *last == "(" ? 1 : *last == ")" ? -1 : 0;
      first = code_.erase(first, last + 1);
    }
  }

  /// No keyword, and nothing in the standard library, mixes capitals and small letters.
  bool isOwnName(const std::string& token, const std::set<std::string>& kept) const {
    const auto has = [&](char first, char last) {
      return std::ranges::any_of(token,
                                 [&](char letter) { return letter >= first && letter <= last; });
    };
    if (token.size() <= 2 || kept.contains(token)) return false;
    if (localNames_.contains(token)) return true;
    return std::isalpha(static_cast<unsigned char>(token[0])) != 0 && has('a', 'z') &&
           (has('A', 'Z') || token.back() == '_');
  }

  /// Capitals, in which no keyword begins. I is a macro of <complex.h>.
  std::string newName() {
    constexpr std::string_view letters = "ABCDEFGHJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    std::string name;
    do {
      name = letters[namesMade_ % 25];
      for (std::size_t rest = namesMade_++ / 25; rest > 0; rest = (rest - 1) / letters.size())
        name += letters[(rest - 1) % letters.size()];
    } while (!taken_.insert(name).second);
    return name;
  }

  void rename(const std::set<std::string>& kept) {
    std::map<std::string, std::string> names;
    const auto shorten = [&](std::string& token) {
      if (!isOwnName(token, kept)) return;
      std::string& name = names[token];
      if (name.empty()) name = newName();
      token = name;
    };
    for (std::string& token : code_) {
      if (!token.starts_with('\n')) {
        shorten(token);
        continue;
      }
      Tokens line = cppTokens(token);
      std::ranges::for_each(line, shorten);
      token = ownLine(line);
    }
    for (auto& [name, meaning] : macros_) std::ranges::for_each(meaning, shorten);
  }

  /// Makes macros of the phrases that save most, for as long as any saves anything.
  void abbreviate(const std::set<std::string>& kept) {
    Tokens words;
    std::vector<WordSize> sizes;
    std::map<std::string, char16_t> numbers;
    const auto numberOf = [&](const std::string& word) {
      const auto [entry, isNew] = numbers.try_emplace(word, static_cast<char16_t>(words.size()));
      if (!isNew) return entry->second;
      words.push_back(word);
      sizes.push_back({isOwnName(word, kept) ? 2 : static_cast<int>(word.size()),
                       isWordLetter(word[0]) ? 1 : 0, word[0] == '\n'});
      return entry->second;
    };
    Text text;
    for (const std::string& token : code_) text += numberOf(token);
    // This is several times what the core needs. The whole framework would take far longer, and
    // still be too long for a judge.
    constexpr std::size_t mostWordsScanned = 8'000'000;
    for (std::size_t scanned = 0; scanned < mostWordsScanned; scanned += text.size()) {
      const std::vector<Text> phrases = thriftiest(text, sizes);
      if (phrases.empty()) break;
      Text used;  // two phrases with no word in common cannot spoil each other's savings
      for (const Text& phrase : phrases) {
        if (phrase.find_first_of(used) != Text::npos) continue;
        used += phrase;
        Tokens& meaning = macros_.emplace_back(newName(), Tokens{}).second;
        for (const char16_t word : phrase) meaning.push_back(words[word]);
        boost::replace_all(text, phrase, Text(1, numberOf(macros_.back().first)));
      }
    }
    code_.clear();
    for (const char16_t word : text) code_.push_back(words[word]);
  }

  std::set<std::string> taken_;
  std::set<std::string> localNames_;
  std::size_t namesMade_ = 0;
  Tokens code_;
  std::vector<std::pair<std::string, Tokens>> macros_;
};

}  // namespace

std::vector<std::string> cppTokens(std::string_view source) {
  Tokens tokens;
  while (!source.empty()) {
    const auto through = [&](std::string_view end) {
      return std::min(source.find(end, 2), source.size() - end.size()) + end.size();
    };
    const bool isComment = source.starts_with("//") || source.starts_with("/*");
    const std::size_t length =
        isComment ? through(source[1] == '/' ? "\n" : "*/") : tokenLength(source);
    if (!isComment && std::isspace(static_cast<unsigned char>(source[0])) == 0)
      tokens.emplace_back(source.substr(0, length));
    source.remove_prefix(length);
  }
  return tokens;
}

std::string shrink(const std::vector<std::string>& lines, std::set<std::string> taken) {
  return Shrinker(lines, std::move(taken)).text();
}

}  // namespace backtrack::cli
