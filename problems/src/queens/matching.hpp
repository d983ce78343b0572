// A largest matching in a bipartite graph that is too dense to store, and whose edges are asked for
// one at a time.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

namespace backtrack::detail {

/// Hall's theorem: unless everyone can have a partner, some have too few choices among them.
struct Shortage {
  std::vector<int> seekers;  ///< in ascending order
  std::size_t choices;
};

/// Both lists hold different numbers from 0. A seeker without any choice is named alone. Finds
/// nothing if the question takes more than a second or so to settle.
std::optional<Shortage> findShortage(const std::vector<int>& seekers,
                                     const std::vector<int>& partners,
                                     const std::function<bool(int seeker, int partner)>& fits);

}  // namespace backtrack::detail
