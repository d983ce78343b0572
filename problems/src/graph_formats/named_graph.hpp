// Gathers a graph whose vertices have names, and refuses the words that may be no names.
#pragma once

#include "graph_formats/formats.hpp"

#include <backtrack/problems/tables/names.hpp>

#include <cstddef>
#include <string_view>

namespace backtrack::graph_formats {

class NamedGraph {
 public:
  NamedGraph(const Table& table, const Choices& choices)
      : table_(table), choices_(choices), names_(table, choices.caseMatters) {}

  int addVertex(std::string_view name, std::size_t line);
  void addEdge(int from, int to, std::size_t line) { graph_.add(from, to, table_, line); }

  /// To be called after each row.
  void endRow(std::size_t line);

  const tables::Names& names() const { return names_; }
  std::size_t edgeCount() const { return graph_.edges.size(); }

  ListedGraph finish(ListedGraph::Order order);

 private:
  void refuseTitle() const;
  void refuseClosingRow() const;
  void refuseListAsName() const;
  void refuseEdgesAsNames() const;

  const Table& table_;
  const Choices& choices_;
  tables::Names names_;
  ListedGraph graph_;
  std::size_t firstLine_ = 0;
  int namesInFirstRow_ = 0;
  bool isFirstRowApart_ = true;  // none of its names is in a later row

  std::size_t lastLine_ = 0;
  int namesSoFar_ = 0;  // in the rows that have ended
  int namesAboveLastRow_ = 0;
  bool rowHasOldName_ = false;
  bool lastRowHasOldName_ = false;
};

}  // namespace backtrack::graph_formats
