#include <backtrack/problems/coloring/graph_analysis.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <utility>

namespace backtrack {
namespace {

/// For K = 1, 2, ..., removes vertices until all that are left have K neighbors.
void peelCores(GraphAnalysis& analysis) {
  const Graph& graph = analysis.graph;
  std::vector<int> left(graph.vertexCount());
  std::iota(left.rbegin(), left.rend(), 0);
  std::vector<int> degrees(left.size());
  for (const int vertex : left) degrees[vertex] = graph.degree(vertex);

  std::vector<int>& removed = analysis.order;
  for (int colors = 1; !left.empty(); ++colors) {
    analysis.coreSizes.push_back(static_cast<int>(left.size()));
    const auto isOutside = [&](int vertex) { return degrees[vertex] < colors; };
    std::size_t next = removed.size();
    std::ranges::copy_if(left, std::back_inserter(removed), isOutside);
    for (; next < removed.size(); ++next) {
      for (const int neighbor : graph.neighbors(removed[next])) {
        if (degrees[neighbor]-- == colors) removed.push_back(neighbor);
      }
    }
    std::erase_if(left, isOutside);
  }
  std::ranges::reverse(analysis.order);
  analysis.rank.resize(analysis.order.size());
  for (int place = 0; place < graph.vertexCount(); ++place)
    analysis.rank[analysis.order[place]] = place;
  analysis.enoughColors = static_cast<int>(analysis.coreSizes.size());
}

/// Grows a clique from each vertex in turn, always by the common neighbor deepest in the cores.
std::vector<int> findLargeClique(const GraphAnalysis& analysis) {
  const Graph& graph = analysis.graph;
  std::int64_t edgeTestsLeft = 20'000'000;  // a count and not a time, so that every run agrees
  std::vector<int> best;
  std::vector<int> clique;
  std::vector<int> common;
  // A larger clique than `best` lies within the core of that size.
  for (int place = 0; place < analysis.coreSize(static_cast<int>(best.size())) && edgeTestsLeft > 0;
       ++place) {
    clique = {analysis.order[place]};
    common.assign(graph.neighbors(clique[0]).begin(), graph.neighbors(clique[0]).end());
    while (!common.empty() && clique.size() + common.size() > best.size()) {
      const int added =
          std::ranges::min(common, {}, [&](int vertex) { return analysis.rank[vertex]; });
      clique.push_back(added);
      edgeTestsLeft -= std::ssize(common);
      std::erase_if(common, [&](int vertex) { return !graph.hasEdge(added, vertex); });
    }
    if (clique.size() > best.size()) best = clique;
  }
  return best;
}

bool hasOddCycle(const Graph& graph) {
  std::vector<int> sides(graph.vertexCount());  // 1 or -1, once it is reached
  std::vector<int> reached;
  for (int start = 0; start < graph.vertexCount(); ++start) {
    if (sides[start] != 0) continue;
    sides[start] = 1;
    for (reached = {start}; !reached.empty();) {
      const int vertex = reached.back();
      reached.pop_back();
      for (const int neighbor : graph.neighbors(vertex)) {
        if (sides[neighbor] == sides[vertex]) return true;
        if (std::exchange(sides[neighbor], -sides[vertex]) == 0) reached.push_back(neighbor);
      }
    }
  }
  return false;
}

}  // namespace

GraphAnalysis analyze(Graph graph) {
  GraphAnalysis analysis{std::move(graph)};
  peelCores(analysis);
  analysis.clique = findLargeClique(analysis);
  std::ranges::sort(analysis.clique);
  analysis.leastColors = static_cast<int>(analysis.clique.size());
  if (analysis.leastColors == 2 && hasOddCycle(analysis.graph)) analysis.leastColors = 3;
  return analysis;
}

}  // namespace backtrack
