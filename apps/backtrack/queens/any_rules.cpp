#include "any_rules.hpp"

#include "../shared/constraint_options.hpp"
#include "printing.hpp"

#include <backtrack/problems/queens/variants.hpp>

#include <stdexcept>

namespace backtrack::cli {
namespace {

template <class P>
Method searchUnderAnyRules(const QueensInput& input, const Request& request) {
  const QueensVariant& variant = input.board.variant();
  const QueensVariantPrinter printer{variant.rows, variant.columns, variant.fillsEveryRow()};
  return search(UniqueQueens(P(input.board), input.unique), printer,
                queensLayout(input.board, request));
}

}  // namespace

Method attacksMethod(const QueensInput& input, const Request& request) {
  const QueensVariant& variant = input.board.variant();
  if (!variant.dominate) return searchUnderAnyRules<PeacefulQueens>(input, request);
  refuseMoreThanTheFewest(input, request);
  Method method = searchUnderAnyRules<DominatingQueens>(input, request);
  if (!variant.queens) method.defaultLimit = 1;
  return method;
}

Method attacksMrvMethod(const QueensInput& input, const Request& request) {
  return searchUnderAnyRules<PeacefulQueensMrv>(input, request);
}

Method attacksCountMethod(const QueensInput& input, const Request& /*request*/) {
  return search(PeacefulQueensCounter(input.board));
}

Objection lackOfModel(const QueensInput& input, const Request& request) {
  if (input.board.hasUsualRules() || !hasConstraintOptions(request)) return lackOfModel(request);
  return "has no constraint model, and neither has any variant";
}

// Only the first solution of that tree, depth first, is sure to have the fewest queens.
void refuseMoreThanTheFewest(const QueensInput& input, const Request& request) {
  if (input.board.variant().queenCount()) return;
  const bool walksWholeTree = request.uses(Shared::estimate) || request.has("heat-map") ||
                              (request.uses(Shared::compare) && !request.uses(Shared::first));
  const bool picksAnother = request.options.order != Order::depthFirst ||
                            request.uses(Shared::shortest) || request.uses(Shared::nth) ||
                            request.uses(Shared::sample);
  if (request.counts() || request.options.solutionLimit > 1U || walksWholeTree || picksAnother) {
    throw std::invalid_argument(
        "--dominate alone finds one set of the fewest queens; add --queens K for all sets of K");
  }
}

}  // namespace backtrack::cli
