#include "commands.hpp"

#include <backtrack/problems/parentheses.hpp>

namespace backtrack::cli {

Command parenthesesCommand() {
  constexpr int maxPairs = 1'000'000;
  return Definition<int>{
      .about = {.name = "parentheses",
                .arguments = "N",
                .summary = "Write N pairs of parentheses in every well-formed way",
                .examples = {"3", "'n = 3' --format json", "2 --trace"},
                .takesSize = true},
      .read = [](const Request& request) { return request.size("N", 0, maxPairs); },
      .strategies = {{{"extend", "Open before closing", "the start of a well-formed string"},
                      [](int n, const Request&) { return search(Parentheses(n)); }}},
      .identify = [](int n) { return std::to_string(n); }};
}

}  // namespace backtrack::cli
