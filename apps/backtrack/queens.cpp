#include "commands.hpp"
#include "queens/direct.hpp"
#include "queens/input.hpp"
#include "queens/models.hpp"
#include "queens/obstacle.hpp"
#include "queens/printing.hpp"
#include "queens/tally.hpp"
#include "queens/variants.hpp"
#include "shared/constraint_options.hpp"

#include <backtrack/problems/queens.hpp>
#include <backtrack/problems/queens/model_sizes.hpp>

#include <fmt/format.h>

#include <utility>

namespace backtrack::cli {
namespace {

/// Past this size, a search may run for ages below a start that no least board has.
constexpr int maxUniqueQueensSize = 32;

template <class P>
Method searchQueens(const QueensInput& input, const Request& request) {
  const Layout layout = queensLayout(input.board, request);
  return search(UniqueQueens(P(input.boardToSearch()), input.unique), &printQueens, layout);
}

Method bitmaskMethod(const QueensInput& input, const Request& request) {
  if (!input.board.isEmpty() || input.unique || request.watches()) {
    return searchQueens<QueensOnBoard<BitmaskQueens>>(input, request);
  }
  return search(BitmaskQueens(input.board.size()), &printQueens,
                queensLayout(input.board, request));
}

template <int Revision>
Method splitMethod(const QueensInput& input, const Request& /*request*/) {
  if (!input.unique) return search(SplitQueens(input.board, Revision));
  Method method = search(BurnsideQueens(input.board.size(), Revision));
  method.divisor = BurnsideQueens::divisor;
  return method;
}

/// The boards that a strategy takes.
struct QueensScope {
  int maxSize;
  bool needsEmptyBoard = false;
  bool hasModel = false;
  bool hasUnique = true;

  Objection operator()(const QueensInput& input, const Request& request) const {
    const int n = input.board.size();
    if (input.variant) return notForThisInput;
    if (!hasModel && hasConstraintOptions(request)) return lackOfModel(request);
    if (needsEmptyBoard && !input.board.isEmpty())
      return "takes no given queens or blocked squares; use --strategy mrv";
    if (!hasUnique && input.unique) return "finds one solution, so it has no --unique";
    if (n > maxSize) {
      const char* advice = "use --strategy mrv";
      if (request.counts() && input.board.isEmpty()) advice = "--estimate can predict the count";
      if (n > MrvQueens::maxSize) advice = "--first --format compact finds one solution";
      return fmt::format("takes N up to {}, not {}; {}", maxSize, n, advice);
    }
    if (input.unique && n > maxUniqueQueensSize)
      return fmt::format("with --unique takes N up to {}, not {}", maxUniqueQueensSize, n);
    return std::nullopt;
  }
};

Objection completeObjection(const QueensInput& input, const Request& request) {
  if (input.board.isEmpty()) return notForThisInput;
  return QueensScope{QueensBoard::maxSize}(input, request);
}

template <int Revision>
Definition<QueensInput>::Strategy splitStrategy() {
  return {{.name = "split",
           .summary = "Count the dark and the light squares apart; N up to 28",
           .node = "a choice of colors for some rows and columns",
           .revision = Revision,
           .finds = Finds::onlyCounts},
          splitMethod<Revision>,
          QueensScope{SplitQueens::maxSize}};
}

std::vector<Definition<QueensInput>::Strategy> queensStrategies() {
  const std::string rows = "a board whose first rows hold queens that do not attack each other";
  return {{{"permute", "Try every permutation, and test the diagonals last",
            "a board whose first rows hold queens in different columns"},
           searchQueens<QueensOnBoard<PermuteQueens>>,
           QueensScope{PermuteQueens::maxSize}},
          {{"scan", "Row by row, comparing with each earlier queen", rows},
           searchQueens<QueensOnBoard<ScanQueens>>,
           QueensScope{ScanQueens::maxSize}},
          {{"markers", "Row by row, with column and diagonal markers", rows},
           searchQueens<QueensOnBoard<MarkersQueens>>,
           QueensScope{MarkersQueens::maxSize}},
          {{"bitmask", "Row by row, offering only free squares; N up to 32", rows},
           bitmaskMethod,
           QueensScope{BitmaskQueens::maxSize}},
          {{"mrv", "Fill the row or column with the fewest free squares next",
            "a board with the given queens and others, of which none attacks another"},
           searchQueens<MrvQueens>,
           QueensScope{MrvQueens::maxSize}},
          {{"csp", "Three all-different constraints", constraintNode},
           allDifferentMethod,
           QueensScope{.maxSize = maxQueensModelSize, .hasModel = true}},
          {{"csp-pairs", "One constraint for each pair of rows", constraintNode},
           pairsMethod,
           QueensScope{.maxSize = maxQueensPairsModelSize, .hasModel = true}},
          splitStrategy<SplitQueens::latestRevision>(),
          splitStrategy<1>(),
          queensTallyStrategy(),
          {{.name = "construct",
            .summary = "One solution from a formula; N up to 1,000,000,000",
            .node = "",
            .finds = Finds::onlyOne},
           constructMethod,
           QueensScope{.maxSize = maxQueensSize, .needsEmptyBoard = true, .hasUnique = false}},
          {{.name = "min-conflicts",
            .summary = "One random solution by local search",
            .node = "",
            .seeded = true,
            .finds = Finds::onlyOne,
            .isJob = true},
           minConflictsMethod,
           QueensScope{.maxSize = maxMinConflictsSize, .hasUnique = false}},
          {{.name = "complete",
            .summary = "One solution with givens or blocks: mrv for a while, then min-conflicts",
            .node = "",
            .seeded = true,
            .finds = Finds::onlyOne},
           completeMethod,
           completeObjection},
          queensObstacleStrategy(),
          queensAttacksStrategy(),
          queensAttacksMrvStrategy(),
          queensAttacksCountStrategy()};
}

std::string nameOfCounter(QueensCounter counter) {
  if (counter == QueensCounter::split) return "split";
  return counter == QueensCounter::mrv ? "mrv" : "bitmask";
}

Names preferOnUsualBoard(const QueensInput& input, const Request& request) {
  const int n = input.board.size();
  if (request.uses(Shared::backtracking))
    return hasConstraintOptions(request) ? Names{"csp-pairs", "csp"} : Names{"scan"};
  if (hasConstraintOptions(request)) return {"csp"};
  if (request.watches()) return {n <= 20 ? "markers" : "mrv"};
  if (request.uses(Shared::stats) && n <= 12) return {"markers"};
  if (!input.board.isEmpty() && request.options.solutionLimit == 1U && n > 100) {
    return n > MrvQueens::maxSize ? Names{"complete", "min-conflicts"} : Names{"complete", "mrv"};
  }
  if (request.k() != 0 && n >= smallestSplitSize && !input.unique) {
    // A tree takes the options that `tally` lacks, and that of `bitmask` has the same order.
    return n <= BitmaskQueens::maxSize ? Names{"tally", "bitmask"} : Names{"tally"};
  }
  if (!input.board.isEmpty() && request.counts())
    return {nameOfCounter(fastestCounter(input.board))};
  if (!input.board.isEmpty()) return {n <= 16 ? "bitmask" : "mrv"};
  if (request.counts() && n >= smallestSplitSize) {
    // A count that is out of reach is refused, but it can still be estimated.
    return request.examines() ? Names{"split", "bitmask", "mrv"} : Names{"split"};
  }
  if (n <= BitmaskQueens::maxSize) return {"bitmask"};
  return request.uses(Shared::first) ? Names{"construct", "mrv"} : Names{"mrv"};
}

Names preferQueensStrategies(const QueensInput& input, const Request& request) {
  if (request.has("heat-map")) return {"tally"};
  Names names =
      input.variant ? preferOnVariant(*input.variant, request) : preferOnUsualBoard(input, request);
  if (prefersObstacle(input, request)) names.insert(names.begin(), "obstacle");
  return names;
}

}  // namespace

Command queensCommand() {
  return Definition<QueensInput>{
      .about = {.name = "queens",
                .arguments = "N",
                .summary = "Place N queens so that none attacks another",
                .examples = {"8", "18 --count", "8 --count --stats", "8 --place b4 --place d5",
                             "8 --unique --format svg --output boards.svg",
                             "1000000 --first --format compact", "4x6 --count", "8 --dominate",
                             "8 --heat-map", "8 --verify answer.txt"},
                .options = queensOptions(),
                .takesSize = true},
      .read = readQueensInput,
      .strategies = queensStrategies(),
      .identify = identifyQueensInput,
      .prefer = preferQueensStrategies};
}

}  // namespace backtrack::cli
