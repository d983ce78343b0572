// What the commands on a graph share: the FILE argument, its options, and vertices by name.
#pragma once

#include <backtrack/cli/command.hpp>
#include <backtrack/cli/request.hpp>
#include <backtrack/problems/coloring/graph_file.hpp>

#include <functional>
#include <string>
#include <vector>

namespace backtrack::cli {

/// The command's own options, and then those for reading a graph.
std::vector<Option> withGraphOptions(std::vector<Option> own = {});

Graph readGraphArgument(const Request& request, Directions directions = Directions::ignored);

/// For `identify`.
std::string identifyGraph(const Graph& graph);

/// Prints vertices or cities by name. In JSON, names are numbers if all of them are.
class NameList {
 public:
  NameList(int count, const std::function<std::string(int)>& nameOf);
  explicit NameList(const Graph& graph)
      : NameList(graph.vertexCount(), [&](int vertex) { return graph.name(vertex); }) {}

  void operator()(std::string& out, const std::vector<int>& chosen, Format format) const;

 private:
  std::vector<std::string> names_;
  bool hasSpaces_ = false;
  bool areNumbers_ = true;
};

}  // namespace backtrack::cli
