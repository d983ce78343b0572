#include "tally.hpp"

#include "any_rules.hpp"
#include "heat_map.hpp"
#include "printing.hpp"

#include <backtrack/problems/queens.hpp>

#include <fmt/format.h>

#include <functional>

namespace backtrack::cli {
namespace {

/// Row by row, a search among more may never reach the first solution.
constexpr std::size_t maxOpenRowsInOrder = 40;

Result<std::vector<Placement>> pickQueens(const QueensBoard& board, const Request& request) {
  const std::uint64_t k = request.k().saturated();
  if (request.uses(Shared::sample)) return sampleQueens(board, k, request.options);
  const auto [queens, status, statistics] = nthQueens(board, k, request.options);
  return {queens ? std::vector<Placement>{*queens} : std::vector<Placement>(), status, statistics};
}

Method tallyMethod(const QueensInput& input, const Request& request) {
  const QueensBoard& board = input.board;
  if (request.has("heat-map")) return direct(std::bind_front(printHeatMap, std::cref(board)));
  return direct(
      [&board, layout = queensLayout(board, request)](const Request& run, Output& output) {
        const auto [picks, status, statistics] = pickQueens(board, run);
        Listing listing(output, run.format, layout);
        for (const Placement& queens : picks) {
          std::string text;
          printQueens(text, queens, run.format);
          listing.add(text);
        }
        listing.close();
        if (picks.empty() && !isPartial(status)) noteNoPick(statistics.solutions);
        return Outcome{status, statistics};
      });
}

Objection tallyObjection(const QueensInput& input, const Request& request) {
  if (request.k() == 0 && !request.has("heat-map")) return "needs --heat-map, --nth or --sample";
  if (input.unique) return "has no --unique";
  if (!input.board.hasUsualRules()) {
    if (request.k() != 0)
      return "has --nth and --sample only under the usual rules; use --strategy attacks";
    refuseMoreThanTheFewest(input, request);
    return lackOfModel(input, request);
  }
  for (const char* option : {"checkpoint", "node-limit", "progress"}) {
    if (request.k() == 0 || !request.has(option)) continue;
    return fmt::format("has no search tree for this question, which --{} needs", option);
  }
  const QueensBoard& board = input.board;
  int largest = request.has("heat-map") ? maxHeatMapSize : MrvQueens::maxSize;
  if (board.isEmpty() && !request.uses(Shared::nth)) largest = SplitQueens::maxSize;
  if (board.size() > largest) {
    return fmt::format("takes N up to {} for this question, not {}", largest, board.size());
  }
  if (request.uses(Shared::nth) && board.openRows().size() > maxOpenRowsInOrder) {
    return fmt::format(
        "finds the lexicographic order for at most {} rows without a queen; --strategy mrv "
        "numbers the solutions in its own order",
        maxOpenRowsInOrder);
  }
  return lackOfModel(input, request);
}

}  // namespace

Definition<QueensInput>::Strategy queensTallyStrategy() {
  return {{.name = "tally",
           .summary = "Answer --heat-map, --nth or --sample from counts",
           .node = "",
           .picks = true,
           .isJob = true},
          tallyMethod,
          tallyObjection};
}

}  // namespace backtrack::cli
