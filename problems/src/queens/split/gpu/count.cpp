#include "count.hpp"

#include <vector>

#include "device.hpp"

namespace backtrack::detail::split::gpu {
namespace {

JoinView viewOf(const Join& join) {
  const Feed feed = join.feed();
  return {.slots = join.evenQuarter->onGpu->view,
          .stream = join.oddQuarter->onGpu->view,
          .streamGroups = static_cast<std::uint32_t>(feed.groups),
          .streamPlacements = feed.stream->groupStart[feed.groups],
          .drop = feed.drop};
}

}  // namespace

std::uint64_t count(const Term& term, Lists& lists) {
  const Balance& shares = *term.balance;
  const JoinKind kind = shares.isSparse() ? JoinKind::sparse : JoinKind::dense;
  const Join major = lists.join(term, shares.majorColor(), kind, term.windows.first);
  TermView view{.major = viewOf(major), .isSparse = shares.isSparse()};

  // A full tile keeps no more lists, so these must own them until the GPU is done.
  std::vector<Join> minors;
  for (int window = term.windows.first; window <= term.windows.last; ++window) {
    minors.push_back(lists.join(term, shares.minorColor(), JoinKind::dense, window));
    view.minors.push_back(viewOf(minors.back()));
  }

  view.columns = {.sets = {static_cast<std::uint32_t>(term.columns(even).size()),
                           static_cast<std::uint32_t>(term.columns(odd).size())},
                  .weights = major.evenQuarter->onGpu->weights,
                  .majorCellOf = major.evenQuarter->onGpu->cellOf,
                  .minorCellOf = minors.front().evenQuarter->onGpu->cellOf};
  return term.rowWeight() * lists.device()->sum(view);
}

}  // namespace backtrack::detail::split::gpu
