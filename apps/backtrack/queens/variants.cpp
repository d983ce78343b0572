#include "variants.hpp"

#include "../shared/constraint_options.hpp"
#include "printing.hpp"

#include <backtrack/problems/queens/variants.hpp>

#include <algorithm>
#include <stdexcept>

namespace backtrack::cli {
namespace {

/// Only the first solution of that tree, depth first, is sure to have the fewest queens.
void refuseMoreThanTheFewest(const Request& request) {
  const bool walksWholeTree = request.uses(Shared::estimate) ||
                              (request.uses(Shared::compare) && !request.uses(Shared::first));
  const bool picksAnother = request.options.order != Order::depthFirst ||
                            request.uses(Shared::shortest) || request.uses(Shared::nth) ||
                            request.uses(Shared::sample);
  if (request.counts() || request.options.solutionLimit > 1U || walksWholeTree || picksAnother) {
    throw std::invalid_argument(
        "--dominate alone finds one set of the fewest queens; add --queens K for all sets of K");
  }
}

template <class P>
Method searchVariant(const QueensInput& input, const Request& /*request*/) {
  const QueensVariant& variant = input.variant.value();
  const QueensVariantPrinter printer{variant.rows, variant.columns, variant.fillsEveryRow()};
  return search(P(variant), printer, queensLayout(variant));
}

Method attacksMethod(const QueensInput& input, const Request& request) {
  const QueensVariant& variant = input.variant.value();
  if (!variant.dominate) return searchVariant<PeacefulQueens>(input, request);
  Method method = searchVariant<DominatingQueens>(input, request);
  if (!variant.queens) {
    refuseMoreThanTheFewest(request);
    method.defaultLimit = 1;
  }
  return method;
}

Method attacksCountMethod(const QueensInput& input, const Request& /*request*/) {
  return search(PeacefulQueensCounter(input.variant.value()));
}

Objection attacksObjection(const QueensInput& input, const Request& request) {
  if (!input.variant) return notForThisInput;
  if (hasConstraintOptions(request)) return "has no constraint model, and neither has any variant";
  return std::nullopt;
}

Objection tunedAttacksObjection(const QueensInput& input, const Request& request) {
  if (input.variant && input.variant->dominate) return "has no --dominate; use --strategy attacks";
  if (input.variant && input.unique) return "has no --unique; use --strategy attacks";
  return attacksObjection(input, request);
}

}  // namespace

Definition<QueensInput>::Strategy queensAttacksStrategy() {
  return {{"attacks", "Any variant, by a table of the squares that each queen attacks",
           "a board with the given queens and some others, under the rules in force"},
          attacksMethod,
          attacksObjection};
}

Definition<QueensInput>::Strategy queensAttacksMrvStrategy() {
  return {{"attacks-mrv", "As attacks, but fill the row with the fewest free squares next",
           "a board with queens of which none attacks another"},
          searchVariant<PeacefulQueensMrv>,
          tunedAttacksObjection};
}

Definition<QueensInput>::Strategy queensAttacksCountStrategy() {
  return {{.name = "attacks-count",
           .summary = "Count a variant as attacks does, but the last queens at once",
           .node = "a board with queens of which none attacks another",
           .finds = Finds::onlyCounts},
          attacksCountMethod,
          tunedAttacksObjection};
}

Names preferOnVariant(const QueensVariant& variant, const Request& request) {
  // On a larger board, the first solution in the order of the rows can take long to reach.
  constexpr int largestInOrder = 20;
  if (request.options.solutionLimit && std::min(variant.rows, variant.columns) > largestInOrder)
    return {"attacks-mrv", "attacks"};
  return request.wantsTextbook() ? Names{"attacks"} : Names{"attacks-count", "attacks"};
}

}  // namespace backtrack::cli
