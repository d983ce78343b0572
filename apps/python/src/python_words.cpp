// What a PythonState tells the checker and the pictures. The adapter has checked each value, and
// hands it over as plain tuples.
#include "python_state.hpp"

#include "bindings.hpp"

#include <set>
#include <utility>

namespace backtrack::python {
namespace {

/// A Fact does not own its name, and there are only as many names as attributes.
const char* lastingName(std::string name) {
  static std::set<std::string> names;
  return names.insert(std::move(name)).first->c_str();
}

template <class T>
T partOf(py::handle parts, int place) {
  return parts[py::int_(place)].cast<T>();
}

Mark markOf(py::handle parts, int place) { return static_cast<Mark>(partOf<int>(parts, place)); }

std::optional<CellPosition> toPosition(py::handle pair) {
  if (pair.is_none()) return std::nullopt;
  return CellPosition{partOf<int>(pair, 0), partOf<int>(pair, 1)};
}

void readEdgesAndGauges(const py::dict& parts, auto& view) {
  for (const py::handle edge : parts["edges"]) {
    view.edges.push_back({partOf<std::size_t>(edge, 0), partOf<std::size_t>(edge, 1),
                          markOf(edge, 2), partOf<std::string>(edge, 3), partOf<bool>(edge, 4)});
  }
  for (const py::handle gauge : parts["gauges"])
    view.gauges.push_back({partOf<std::string>(gauge, 0), partOf<double>(gauge, 1)});
}

Grid toGrid(const py::dict& parts) {
  Grid grid(parts["rows"].cast<std::size_t>(), parts["columns"].cast<std::size_t>());
  for (const py::handle cell : parts["cells"]) {
    grid.cells.at(partOf<std::size_t>(cell, 0)) = {partOf<std::string>(cell, 1), markOf(cell, 2)};
  }
  readEntry(parts, "row_names", grid.rowNames);
  readEntry(parts, "column_names", grid.columnNames);
  readEntry(parts, "checkered", grid.checkered);
  readEntry(parts, "box_size", grid.boxSize);
  readEdgesAndGauges(parts, grid);
  return grid;
}

GraphView toGraph(const py::dict& parts) {
  GraphView graph;
  for (const py::handle given : parts["vertices"]) {
    GraphView::Vertex vertex{partOf<std::string>(given, 0), markOf(given, 1), partOf<int>(given, 2),
                             partOf<std::string>(given, 3)};
    const auto place = partOf<py::object>(given, 4);
    if (!place.is_none()) vertex.place = {partOf<double>(place, 0), partOf<double>(place, 1)};
    graph.vertices.push_back(std::move(vertex));
  }
  readEdgesAndGauges(parts, graph);
  return graph;
}

}  // namespace

std::vector<runtime::Fact> PythonState::facts() {
  std::vector<runtime::Fact> facts;
  for (const py::handle fact : ask("facts", py::bool_(hasJustUndone_)))
    facts.push_back({lastingName(partOf<std::string>(fact, 0)), partOf<std::string>(fact, 1)});
  return facts;
}

std::optional<std::string> PythonState::describe(std::size_t move) {
  return ask("describe", moveAt(move)).cast<std::string>();
}

std::string PythonState::explain(std::size_t move) {
  return members.explain ? ask("explain", moveAt(move)).cast<std::string>() : "not allowed";
}

std::optional<MoveFacts> PythonState::moveFacts(std::size_t move) {
  if (!members.moveFacts) return std::nullopt;
  const py::object parts = ask("move_facts", moveAt(move));
  return MoveFacts{partOf<std::string>(parts, 0), toPosition(partOf<py::object>(parts, 1)),
                   toPosition(partOf<py::object>(parts, 2))};
}

std::optional<View> PythonState::view() const {
  if (!members.view) return std::nullopt;
  const py::object parts = ask("view");
  if (py::isinstance<py::str>(parts)) return parts.cast<std::string>();
  if (parts.contains("vertices")) return toGraph(parts);
  return toGrid(parts);
}

NodeFacts PythonState::nodeFacts() const {
  if (!members.nodeFacts) return {};
  const py::object parts = ask("node_facts");
  NodeFacts facts{.failure = partOf<std::string>(parts, 1),
                  .note = partOf<std::string>(parts, 2),
                  .key = partOf<std::string>(parts, 3)};
  if (const auto goal = partOf<py::object>(parts, 4); !goal.is_none()) facts.goal = toGrid(goal);
  for (const py::handle given : partOf<py::object>(parts, 0)) {
    NodeFacts::Step step{.reason = partOf<std::string>(given, 0),
                         .loss = partOf<std::string>(given, 1),
                         .queue = partOf<std::optional<std::string>>(given, 3)};
    for (const py::handle cell : partOf<py::object>(given, 2))
      step.cells.push_back(toPosition(cell).value());
    facts.steps.push_back(std::move(step));
  }
  return facts;
}

std::optional<std::string> PythonState::keyText() const {
  if (!members.stateKey) return std::nullopt;
  return ask("key_text").cast<std::string>();
}

std::optional<std::string> PythonState::resourcesText() const {
  if (!members.resources) return std::nullopt;
  return ask("resources_text").cast<std::string>();
}

std::optional<std::string> PythonState::solutionText() const {
  if (members.multiplicity) return std::nullopt;
  return ask("distinct_text", solution().as<Object>().value).cast<std::optional<std::string>>();
}

std::string PythonState::costText(const runtime::AnyValue& cost) const {
  return cost ? ask("text", cost.as<Object>().value).cast<std::string>() : "";
}

runtime::AnyValue PythonState::costAbove(const runtime::AnyValue& cost) const {
  if (!members.requireBetterThan) return {};
  return runtime::AnyValue::ordered(Object{ask("cost_above", cost.as<Object>().value)});
}

runtime::AnyValue PythonState::highestTie(const runtime::AnyValue& cost) const {
  const py::object& value = cost.as<Object>().value;
  if (!py::isinstance<py::float_>(value)) return cost;
  const py::float_ highest(runtime::withRoundingError(value.cast<double>()));
  return runtime::AnyValue::ordered(Object{highest});
}

}  // namespace backtrack::python
