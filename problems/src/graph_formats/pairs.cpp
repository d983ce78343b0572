// A list of named pairs, as people type it and as spreadsheets and NetworkX save it: an edge or a
// lone vertex to a row.
#include "graph_formats/formats.hpp"
#include "graph_formats/named_graph.hpp"
#include "graph_formats/pair_header.hpp"
#include "graph_formats/table_numbers.hpp"
#include "tables/entries.hpp"

#include <backtrack/problems/tables/headings.hpp>
#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace backtrack::graph_formats {
namespace {

using tables::Cells;
using tables::Columns;
using tables::Row;

class PairReader {
 public:
  PairReader(const Table& table, const Choices& choices)
      : table_(table), choices_(choices), graph_(table, choices) {}

  ListedGraph read() {
    const std::optional<std::size_t> header = findPairHeader(table_, choices_);
    if (header) header_ = table_.row(*header);
    if (!choices_.format) refuseLabelsAboveEdges();
    chooseColumns();
    addAnnouncedVertices();
    Row row;
    for (std::size_t index = header ? *header + 1 : 0; index < table_.size(); ++index) {
      table_.read(index, row);
      if (row.cells == header_.cells) continue;  // where two files were joined
      if (index + 1 == table_.size() && isTotal(row)) break;
      addRow(row, table_.text(index));
    }
    if (announced_ && graph_.names().size() > *announced_) {
      table_.fail("the edges have more vertices than n = " + std::to_string(*announced_));
    }
    if (graph_.edgeCount() == 0 && graph_.names().size() > 0 && !choices_.format && !announced_) {
      table_.fail(
          "there is no edge; write one as 'a b', not as 'a-b'. A line of graph6 may be cut "
          "short. If each line is a vertex, give --input-format pairs");
    }
    return graph_.finish(ListedGraph::Order::nothing);
  }

 private:
  void chooseColumns() {
    const Columns columns = choices_.columns ? Columns::listed(*choices_.columns, edgeRoles)
                                             : Columns::headed(header_.cells, edgeRoles);
    if (choices_.columns && !tables::namesBothEnds(columns))
      throw std::invalid_argument("--columns needs from and to");
    if (!tables::namesBothEnds(columns)) return;
    ends_ = {*columns.of("from"), *columns.of("to")};
    width_ = columns.size();
  }

  /// The Trivial Graph Format has rows such as `1 Rome`, then a lone `#`, and then its edges.
  void refuseLabelsAboveEdges() const {
    for (const tables::Record& comment : table_.records().comments) {
      const std::size_t above = comment.position;
      if (comment.length > 0 || above == 0 || above >= table_.size()) continue;
      const Cells vertex = table_.row(above - 1).filled();
      const Cells edge = table_.row(above).filled();
      if (vertex.size() < 2 || edge.size() < 2) continue;
      if (tables::isNumber(vertex[0]) && !tables::isNumber(vertex[1]) &&
          tables::isNumber(edge[1])) {
        table_.fail(
            "the rows above this # may be labels of vertices, or edges; remove them, or give "
            "--input-format pairs",
            comment.line);
      }
    }
  }

  /// LeetCode's `n = 4, edges = [...]` counts the isolated vertices too.
  void addAnnouncedVertices() {
    std::string label = table_.records().label;
    std::ranges::replace(label, '=', ' ');
    const std::vector<std::string_view> words = splitFields(label);
    const auto count = std::ranges::find_if(words, tables::isNumber);
    if (count == words.end()) return;
    announced_ = vertexCountIn(table_, *count, 0);
    bool hasLast = false;
    Row row;
    for (std::size_t index = 0; index < table_.size() && !hasLast; ++index) {
      table_.read(index, row);
      hasLast = std::ranges::count(row.cells, *count) > 0;
    }
    for (int vertex = 0; vertex < *announced_; ++vertex)
      graph_.addVertex(std::to_string(vertex + (hasLast ? 1 : 0)), 0);
  }

  static bool isTotal(const Row& row) {
    return row.cells.size() > 2 && tables::isTotalLabel(row.cells[0]) && row.cells[1].empty();
  }

  /// Leaves the one or two names, in the order of their columns.
  void keepEnds(Row& row) const {
    Cells& cells = row.cells;
    const std::size_t filled = cells.size() - std::ranges::count(cells, std::string_view());
    const bool fitsColumns = table_.separator() == tables::spaces
                                 ? cells.size() == width_
                                 : tables::filledLength(cells) <= width_;
    if (ends_ && fitsColumns) {
      cells.resize(width_);
      cells = {cells[std::min(ends_->first, ends_->second)],
               cells[std::max(ends_->first, ends_->second)]};
      row.dropEmptyCells();
      if (cells.size() < 2 && filled > cells.size())
        table_.fail("an end of this edge is missing", row.line);
      return;
    }
    row.dropEmptyCells();
    // In `1 2 3`, the third number may as well be a second neighbor.
    const bool hasWeight =
        cells.size() == 3 &&
        (cells[2].starts_with('{') ||
         (tables::isNumber(cells[2]) && !(tables::isNumber(cells[1]) && toInteger(cells[2]))));
    if (hasWeight && !ends_) cells.pop_back();
  }

  /// Whether the row was typed with another separator than the others.
  bool isUnclear(const Row& row, std::string_view text) const {
    const bool bySpaces = table_.separator() == tables::spaces;
    if (!bySpaces && row.cells.size() != 1) return false;
    const auto mayPart = [](char c) {
      return c == ',' || c == ';' || c == '|' || static_cast<signed char>(c) < 0;
    };
    if (bySpaces && std::ranges::none_of(text, mayPart)) return false;
    const std::optional<tables::Separator> own = table_.splitter().separatorOf(text);
    if (!own || own == table_.separator()) return false;
    return !bySpaces || own != "\t";
  }

  void addRow(Row& row, std::string_view text) {
    if (isUnclear(row, text)) {
      table_.fail(
          "this may be one name or two; put a name with spaces or commas in double quotes, "
          "separate all pairs in the same way, and start a title with #",
          row.line);
    }
    keepEnds(row);
    if (row.cells.size() > 2 || (!row.cells.empty() && row.cells[0].ends_with(':'))) {
      table_.fail(
          "expected two names or one, not " + quote(trim(text)) +
              "; start a title with #, give --columns from,to,weight for weighted edges, or "
              "--input-format lists for a vertex with its neighbors",
          row.line);
    }
    if (row.cells.empty()) return;
    int from = graph_.addVertex(row.cells[0], row.line);
    if (row.cells.size() == 2) {
      int to = graph_.addVertex(row.cells[1], row.line);
      if (ends_ && ends_->first > ends_->second) std::swap(from, to);
      graph_.addEdge(from, to, row.line);
    }
    graph_.endRow(row.line);
  }

  const Table& table_;
  const Choices& choices_;
  NamedGraph graph_;
  Row header_;
  std::optional<std::pair<std::size_t, std::size_t>> ends_;  // their columns
  std::size_t width_ = 0;
  std::optional<int> announced_;
};

}  // namespace

ListedGraph readPairs(const Table& table, const Choices& choices) {
  return PairReader(table, choices).read();
}

}  // namespace backtrack::graph_formats
