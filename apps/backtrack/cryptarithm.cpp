#include "commands.hpp"
#include "shared/model_search.hpp"

#include <backtrack/problems/cryptarithm.hpp>

#include <fmt/format.h>

namespace backtrack::cli {
namespace {

struct CryptarithmInput {
  Cryptarithm puzzle;
  csp::Heuristics heuristics;
};

Method searchDigits(const CryptarithmInput& input, const Request& request) {
  const auto print = [&puzzle = input.puzzle](std::string& out, const csp::Solution& solution,
                                              Format format) {
    if (!isJson(format)) {
      out += puzzle.withDigits(solution);
      return;
    }
    char separator = '{';
    for (const auto& [letter, variable] : puzzle.letters()) {
      out += fmt::format("{}\"{}\":{}", separator, letter, solution[variable]);
      separator = ',';
    }
    out += '}';
  };
  return searchModel(input.puzzle.model(), readHeuristics(request), print);
}

}  // namespace

Command cryptarithmCommand() {
  return Definition<CryptarithmInput>{
      .about = {.name = "cryptarithm",
                .arguments = "PUZZLE",
                .summary = "Find the digits that make an equation of words true",
                .examples = {"SEND+MORE=MONEY", "TWO+TWO=FOUR --count", "'AB*CD=EFGH' --count",
                             "SEND+MORE=MONEY --inference forward --stats"},
                .options = withConstraintOptions()},
      .read =
          [](const Request& request) {
            return CryptarithmInput{Cryptarithm(request.joinedArguments()),
                                    readHeuristics(request)};
          },
      .strategies = {{{"csp", "An equation for each column, with carries", constraintNode},
                      searchDigits}},
      .identify =
          [](const CryptarithmInput& input) {
            return input.puzzle.text() + ' ' + identifyHeuristics(input.heuristics);
          }};
}

}  // namespace backtrack::cli
