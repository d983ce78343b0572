// What `nodeFacts()` tells traces and pictures: what was inferred on the way into this node, and
// why the node fails.
//
//   backtrack::NodeFacts nodeFacts() const { return {.failure = "two queens share a diagonal"}; }
#pragma once

#include <backtrack/grid.hpp>

#include <optional>
#include <string>
#include <vector>

namespace backtrack {

struct NodeFacts {
  struct Step {
    std::string reason{};                ///< such as "the column rule"
    std::string loss{};                  ///< such as "y loses 3"; empty if it removes nothing
    std::vector<CellPosition> cells{};   ///< of the loss; in a graph, the row is the vertex
    std::optional<std::string> queue{};  ///< what waits after it, if there is a queue
  };

  std::vector<Step> steps{};
  std::string failure{};  ///< read at a dead end
};

}  // namespace backtrack
