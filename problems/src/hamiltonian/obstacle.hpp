#pragma once

#include <backtrack/problems/coloring/graph.hpp>

#include <string>

namespace backtrack {

/// Why the graph has no Hamiltonian cycle, or path, if that is plain to see. Otherwise it is empty.
std::string hamiltonianObstacle(const Graph& graph, bool isCycle);

}  // namespace backtrack
