// How the checker words moves, and the difference between two states.
#pragma once

#include <backtrack/runtime/state/described_state.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace backtrack::checking {

using Facts = std::vector<runtime::Fact>;
using Labels = std::vector<std::string>;

inline std::string labelOf(runtime::DescribedState& state, std::size_t move) {
  return state.describe(move).value_or("candidate " + std::to_string(move + 1));
}

/// The moves of a path, as "a > b > c".
inline std::string pathText(const runtime::DescribedState& root, const Path& path) {
  std::string text;
  const auto state = root.describedCopy();
  for (const std::size_t move : path) {
    if (!text.empty()) text += " > ";
    text += labelOf(*state, move);
    state->apply(move);
  }
  return text;
}

/// About a line of the text, in whole words, that shows the character at `focus`.
inline std::string excerpt(const std::string& text, std::size_t focus) {
  constexpr std::size_t length = 80;
  constexpr std::size_t nearStart = 30;
  constexpr std::size_t context = 20;  // before the focus
  const bool showsStart = text.size() <= length || focus < nearStart;
  const std::size_t start = showsStart ? 0 : text.rfind(' ', focus - context) + 1;
  const std::size_t end = std::min(text.find(' ', start + length), text.size());
  std::string part = text.substr(start, end - start);
  if (start > 0) part.insert(0, "...");
  if (end < text.size()) part += "...";
  return part;
}

/// The first fact that differs. That of `isComplete()` comes first, and decides which ones follow.
inline std::optional<std::string> difference(const Facts& now, const Facts& expected,
                                             const std::string& source = "it was") {
  for (std::size_t i = 0; i < now.size(); ++i) {
    const std::string& is = now[i].value;
    const std::string& was = expected[i].value;
    if (is == was) continue;
    const auto firstChange = std::mismatch(is.begin(), is.end(), was.begin(), was.end()).first;
    const auto focus = static_cast<std::size_t>(firstChange - is.begin());
    return now[i].member + (" is " + excerpt(is, focus)) + ", but " + source + ' ' +
           excerpt(was, focus);
  }
  return std::nullopt;
}

}  // namespace backtrack::checking
