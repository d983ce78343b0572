// What `nodeFacts()` tells traces and pictures: what was inferred on the way into this node, why
// the node fails, and what else a reader needs to follow the step.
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
  std::string failure{};       ///< read at a dead end
  std::string note{};          ///< said after the move and its bound, such as "3 onward jumps"
  std::string key{};           ///< what `stateKey()` stands for; by default, the key as it prints
  std::optional<Grid> goal{};  ///< read at the root: the board to be reached
};

}  // namespace backtrack
