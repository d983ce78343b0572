#include "hamiltonian/obstacle.hpp"

#include <cstddef>
#include <cstdlib>
#include <numeric>
#include <vector>

namespace backtrack {

std::string hamiltonianObstacle(const Graph& graph, bool isCycle) {
  const int shortestCycle = graph.isDirected() ? 2 : 3;
  if (graph.vertexCount() < (isCycle ? shortestCycle : 1)) return "the graph has too few vertices";
  std::vector<int> side(graph.vertexCount());
  std::vector<int> reached{0};
  side[0] = 1;
  bool isBipartite = true;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const int vertex = reached[next];
    for (const int neighbor : graph.neighbors(vertex)) {
      isBipartite = isBipartite && side[neighbor] != side[vertex];
      if (side[neighbor] != 0) continue;
      side[neighbor] = -side[vertex];
      reached.push_back(neighbor);
    }
  }
  if (reached.size() < side.size()) return "the graph is not connected";
  if (isBipartite && std::abs(std::reduce(side.begin(), side.end())) > (isCycle ? 0 : 1))
    return "every edge joins two sides of the graph, and one side is too large";
  return "";
}

}  // namespace backtrack
