#include "commands.hpp"
#include "queens/any_rules.hpp"
#include "queens/default_strategy.hpp"
#include "queens/direct.hpp"
#include "queens/input.hpp"
#include "queens/models.hpp"
#include "queens/printing.hpp"
#include "queens/tally.hpp"
#include "shared/constraint_options.hpp"

#include <backtrack/problems/queens.hpp>
#include <backtrack/problems/queens/model_sizes.hpp>

#include <fmt/format.h>

#include <ranges>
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

/// It counts free squares by lines under the usual rules, and in a table of attacks under others.
Method mrvMethod(const QueensInput& input, const Request& request) {
  if (!input.board.hasUsualRules()) return attacksMrvMethod(input, request);
  return searchQueens<MrvQueens>(input, request);
}

template <class P>
Method countByColor(P queens, const Request& request) {
  if (request.has("gpu")) queens.useGpu();
  return search(std::move(queens));
}

template <int Revision>
Method splitMethod(const QueensInput& input, const Request& request) {
  if (!input.unique) return countByColor(SplitQueens(input.board, Revision), request);
  Method method = countByColor(BurnsideQueens(input.board.size(), Revision), request);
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
    if (!input.board.hasUsualRules()) return notForThisInput;
    const int n = input.board.size();
    if (!hasModel && hasConstraintOptions(request)) return lackOfModel(request);
    if (needsEmptyBoard && !input.board.isEmpty())
      return "takes no given queens or blocked squares; use --strategy mrv";
    if (!hasUnique && input.unique) return "finds one solution, so it has no --unique";
    if (input.unique && n > maxUniqueQueensSize)
      return fmt::format("with --unique takes N up to {}, not {}", maxUniqueQueensSize, n);
    if (n > maxSize) {
      const char* advice = "use --strategy mrv";
      if (request.counts() && input.board.isEmpty()) advice = "--estimate can predict the count";
      if (n > MrvQueens::maxSize) advice = "--first --format compact finds one solution";
      return fmt::format("takes N up to {}, not {}; {}", maxSize, n, advice);
    }
    return std::nullopt;
  }
};

Objection completeObjection(const QueensInput& input, const Request& request) {
  if (input.board.isEmpty()) return notForThisInput;
  return QueensScope{QueensBoard::maxSize}(input, request);
}

Objection splitObjection(const QueensInput& input, const Request& request) {
  if (Objection objection = QueensScope{SplitQueens::maxSize}(input, request)) return objection;
  if (input.unique && !input.board.isEmpty()) return "has --unique only on an empty board";
  return std::nullopt;
}

Objection attacksObjection(const QueensInput& input, const Request& request) {
  return input.board.hasUsualRules() ? notForThisInput : lackOfModel(input, request);
}

Objection peacefulObjection(const QueensInput& input, const Request& request) {
  if (input.board.variant().dominate) return "has no --dominate; use --strategy attacks";
  return attacksObjection(input, request);
}

Objection mrvObjection(const QueensInput& input, const Request& request) {
  if (!input.board.hasUsualRules()) return peacefulObjection(input, request);
  return QueensScope{input.obstacle ? QueensBoard::maxSize : MrvQueens::maxSize}(input, request);
}

Objection attacksCountObjection(const QueensInput& input, const Request& request) {
  if (Objection objection = peacefulObjection(input, request)) return objection;
  return input.unique ? Objection("has no --unique; use --strategy attacks") : std::nullopt;
}

/// The tree of the former strategy `obstacle`, which is only a root.
struct ObstructedQueens {
  static auto candidates() { return std::views::iota(0, 0); }
  static void apply(int /*move*/) {}
  static void undo(int /*move*/) {}
  static bool isComplete() { return false; }
  static Placement solution() { return {}; }
};

Method obstacleMethod(const QueensInput& input, const Request& request) {
  return search(ObstructedQueens{}, &printQueens, queensLayout(input.board, request));
}

Objection obstacleObjection(const QueensInput& input, const Request& request) {
  return input.obstacle ? lackOfModel(input, request) : notForThisInput;
}

template <int Revision>
Definition<QueensInput>::Strategy splitStrategy() {
  return {{.name = "split",
           .summary = "Count the dark and the light squares apart; N up to 28",
           .node = "a choice of colors for some rows and columns",
           .revision = Revision,
           .finds = Finds::onlyCounts},
          splitMethod<Revision>,
          splitObjection};
}

std::vector<Definition<QueensInput>::Strategy> queensStrategies() {
  const std::string rows = "a board whose first rows hold queens that do not attack each other";
  const std::string peaceful =
      "a board with the given queens and others, of which none attacks another";
  return {
      {{"permute", "Try every permutation, and test the diagonals last",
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
      {{"mrv", "Fill the row or column with the fewest free squares next", peaceful},
       mrvMethod,
       mrvObjection},
      {{"csp", "Three all-different constraints", constraintNode},
       allDifferentMethod,
       QueensScope{.maxSize = maxQueensModelSize, .hasModel = true}},
      {{"csp-pairs", "One constraint for each pair of rows", constraintNode},
       pairsMethod,
       QueensScope{.maxSize = maxQueensPairsModelSize, .hasModel = true}},
      splitStrategy<SplitQueens::latestRevision>(),
      splitStrategy<2>(),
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
      {{"attacks", "Any variant, by a table of the squares that each queen attacks",
        "a board with the given queens and some others, under the rules in force"},
       attacksMethod,
       attacksObjection},
      {{.name = "attacks-count",
        .summary = "Count a variant as attacks does, but the last queens at once",
        .node = peaceful,
        .finds = Finds::onlyCounts},
       attacksCountMethod,
       attacksCountObjection},
      {{.name = "attacks-mrv", .node = peaceful, .isListed = false}, mrvMethod, peacefulObjection},
      {{.name = "obstacle", .isListed = false}, obstacleMethod, obstacleObjection}};
}

/// An obstacle spares every strategy its search.
auto heedingObstacles(std::vector<Definition<QueensInput>::Strategy> strategies) {
  for (auto& strategy : strategies) {
    strategy.make = [make = strategy.make](const QueensInput& input, const Request& request) {
      Method method = make(input, request);
      method.isRefuted = input.isRefuted();
      return method;
    };
  }
  return strategies;
}

auto refusingGpuButForSplit(std::vector<Definition<QueensInput>::Strategy> strategies) {
  for (auto& strategy : strategies) {
    if (strategy.info.name == "split") continue;
    strategy.objection = [own = strategy.objection](const QueensInput& input,
                                                    const Request& request) -> Objection {
      if (request.has("gpu")) return "cannot use a GPU; only split can";
      return own ? own(input, request) : std::nullopt;
    };
  }
  return strategies;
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
      .strategies = heedingObstacles(refusingGpuButForSplit(queensStrategies())),
      .identify = identifyQueensInput,
      .prefer = preferQueensStrategies};
}

}  // namespace backtrack::cli
