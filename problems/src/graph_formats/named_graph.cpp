#include "graph_formats/named_graph.hpp"

#include "tables/readings.hpp"
#include "tables/unicode.hpp"

#include <backtrack/problems/tables/headings.hpp>
#include <backtrack/problems/tables/numbers.hpp>

#include <boost/algorithm/string.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::graph_formats {
namespace {

/// Like `7` and `12`, `v1` and `v20`, or `a` and `c`.
bool areOfOneSeries(std::string one, std::string other) {
  constexpr int nearInAlphabet = 3;
  if (tables::isNumber(one) || tables::isNumber(other))
    return tables::isNumber(one) && tables::isNumber(other);
  if (one.size() == 1 && other.size() == 1) return std::abs(one[0] - other[0]) <= nearInAlphabet;
  const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
  return std::erase_if(one, isDigit) > 0 && std::erase_if(other, isDigit) > 0 && one == other;
}

/// What a program writes for a missing value, or to start or end its data.
bool isNoName(std::string_view name) {
  constexpr std::array marks{"NaN",     "nan", "N/A",       "n/a",      "#N/A", "#REF!",
                             "#VALUE!", "EOF", "None",      "null",     "NULL", "-",
                             "–",       "—",   "*Vertices", "*vertices"};
  return std::ranges::count(marks, name) > 0;
}

bool hasUnmatchedBracket(std::string_view name) {
  const auto count = [name](std::string_view brackets) {
    return std::ranges::count_if(name, [brackets](char c) {
      return c == brackets[0] || c == brackets[1] || c == brackets[2];
    });
  };
  return count("([{") != count(")]}");
}

/// The parts between the marks with which people list names in one cell. A space is no such mark.
std::vector<std::string> namesListedIn(std::string_view cell) {
  std::vector<std::string> names;
  std::string text = tables::normalized(cell);
  boost::replace_all(text, "、", ",");
  boost::split(names, text, boost::is_any_of(",;/|"));
  return names;
}

/// Like `1-2`, `a--b` or `a->b`.
bool mayBeAnEdge(std::string_view name) {
  constexpr std::array dashes{"-", "–", "—", "→"};
  const auto isWithin = [name](std::string_view dash) {
    return name.find(dash, 1) != std::string_view::npos && !name.ends_with(dash);
  };
  return std::ranges::any_of(dashes, isWithin);
}

}  // namespace

int NamedGraph::addVertex(std::string_view name, std::size_t line) {
  const int known = names_.size();
  const int vertex = names_.add(name);
  if (vertex < namesInFirstRow_) isFirstRowApart_ = false;
  if (vertex < namesSoFar_) rowHasOldName_ = true;
  if (vertex < known) return vertex;
  if (vertex == Graph::maxVertices) {
    table_.fail("there are more vertices than the limit of " + std::to_string(Graph::maxVertices),
                line);
  }
  if (!choices_.format && isNoName(name)) {
    table_.fail(
        quote(name) + " is not a vertex; remove it, or give --input-format pairs if it is one",
        line);
  }
  if (!choices_.format && hasUnmatchedBracket(name)) {
    table_.fail(quote(name) +
                    " has half a pair of brackets; put all edges in brackets, or none, or "
                    "give --input-format pairs if that is its name",
                line);
  }
  return vertex;
}

void NamedGraph::endRow(std::size_t line) {
  namesAboveLastRow_ = namesSoFar_;
  namesSoFar_ = names_.size();
  lastLine_ = line;
  lastRowHasOldName_ = rowHasOldName_;
  rowHasOldName_ = false;
  if (firstLine_ != 0 || names_.size() == 0) return;
  firstLine_ = line;
  namesInFirstRow_ = names_.size();
}

/// The words of a title or a header are in no other row, and are unlike the names there.
void NamedGraph::refuseTitle() const {
  constexpr int mostWordsOfTitle = 20;
  if (!isFirstRowApart_ || namesInFirstRow_ == names_.size() || namesInFirstRow_ > mostWordsOfTitle)
    return;
  if (choices_.format || choices_.hasHeader) return;
  if (table_.size() == 0 || firstLine_ != table_.line(0)) return;
  const auto isInSeries = [&](int vertex) {
    for (int other = namesInFirstRow_; other < names_.size(); ++other) {
      if (areOfOneSeries(names_[vertex], names_[other])) return true;
    }
    return false;
  };
  for (int vertex = 0; vertex < namesInFirstRow_; ++vertex) {
    if (isInSeries(vertex)) return;
  }
  throw tables::Ambiguity(table_.locate(
      "no other row has these names, so this may be a header or a title, or part of the graph; "
      "choose --header yes or --header no, or start the line with #",
      firstLine_));
}

/// A last row such as `Total,3`, `3 edges`, `END` or `0 0` closes the list, and is no part of it.
void NamedGraph::refuseClosingRow() const {
  constexpr int fewestToCompare = 3;
  if (namesAboveLastRow_ < fewestToCompare || namesAboveLastRow_ == names_.size()) return;
  int numbersAbove = 0;
  for (int vertex = 0; vertex < namesAboveLastRow_; ++vertex) {
    if (tables::isNumber(names_[vertex])) ++numbersAbove;
  }
  const auto standsOut = [&](int vertex) {
    const std::string& name = names_[vertex];
    if (tables::isNumber(name)) {
      const bool isLoop =
          !graph_.edges.empty() && graph_.edges.back() == Graph::Edge(vertex, vertex);
      return numbersAbove == 0 || (isLoop && (name == "0" || name == "-1"));
    }
    // A single letter among numbers is a vertex such as the sink `t`.
    if (numbersAbove == namesAboveLastRow_) return name.size() > 1;
    constexpr tables::Role closing{"end", "note notes source"};
    return !lastRowHasOldName_ && (tables::isTotalLabel(name) || tables::isNameFor(closing, name));
  };
  for (int vertex = namesAboveLastRow_; vertex < names_.size(); ++vertex) {
    if (!standsOut(vertex)) continue;
    throw tables::Ambiguity(table_.locate(
        quote(names_[vertex]) +
            " is unlike the vertices above it, so this row may only close the list; start it with "
            "#, or give --input-format pairs or lists if it is part of the graph",
        lastLine_));
  }
}

/// `b, c`, `b/c` and `b(5)` are no names if `b` is a vertex, and neither is `b c` if both are.
void NamedGraph::refuseListAsName() const {
  const auto isVertex = [this](std::string_view name) {
    return names_.find(trim(name)).has_value();
  };
  const auto mayPart = [](char c) {
    const bool mayBeFullWidth = static_cast<signed char>(c) < 0;
    return mayBeFullWidth || std::string_view(" ,;/|(").find(c) != std::string_view::npos;
  };
  for (int vertex = 0; vertex < names_.size(); ++vertex) {
    const std::string_view name = names_[vertex];
    if (std::ranges::none_of(name, mayPart)) continue;
    const std::vector<std::string_view> words = splitFields(name);
    const std::vector<std::string> listed = namesListedIn(name);
    const bool isList = (words.size() > 1 && std::ranges::all_of(words, isVertex)) ||
                        (listed.size() > 1 && std::ranges::any_of(listed, isVertex));
    const std::size_t bracket = name.find('(');
    const bool hasWeight = bracket != std::string_view::npos && name.ends_with(')') &&
                           isVertex(trim(name.substr(0, bracket))) &&
                           tables::isNumber(name.substr(bracket + 1, name.size() - bracket - 2));
    if (!isList && !hasWeight) continue;
    table_.fail(quote(name) +
                " is made of other vertices' names; write neighbors as 'a: b, c', without "
                "weights, or give --input-format pairs if it is one name");
  }
}

/// `1-2,2-3` may be two edges. If a name comes twice, as the squares of a grid do, it is a vertex.
void NamedGraph::refuseEdgesAsNames() const {
  if (2 * std::ssize(graph_.edges) > names_.size()) return;
  for (int vertex = 0; vertex < names_.size(); ++vertex) {
    if (!mayBeAnEdge(names_[vertex])) return;
  }
  table_.fail(quote(names_[0]) +
              " may be an edge or a name; write each edge on a line of its own as 'a b', or give "
              "--input-format pairs if these are names");
}

ListedGraph NamedGraph::finish(ListedGraph::Order order) {
  if (names_.size() == 0) table_.fail("there is no graph: expected two names to a line");
  if (!choices_.format) refuseEdgesAsNames();
  refuseTitle();
  if (!choices_.format) {
    refuseListAsName();
    refuseClosingRow();
  }
  graph_.vertexCount = names_.size();
  graph_.names = names_.take();
  graph_.order = order;
  return std::move(graph_);
}

}  // namespace backtrack::graph_formats
