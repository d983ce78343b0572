// The N-Queens strategies, among which `backtrack.queens` chooses.
#include "bindings.hpp"
#include "native/native.hpp"

#include <backtrack/problems/queens/completion.hpp>
#include <backtrack/problems/queens/construct.hpp>
#include <backtrack/problems/queens/obstacle.hpp>
#include <backtrack/problems/queens/questions.hpp>

#include <optional>
#include <utility>
#include <vector>

namespace backtrack::python {
namespace {

using Squares = std::vector<std::pair<int, int>>;

QueensBoard boardOf(int n, const Squares& placed, const Squares& blocked) {
  QueensBoard board(n);
  for (const auto& [row, column] : placed) board.place({row, column});
  for (const auto& [row, column] : blocked) board.block({row, column});
  return board;
}

const char* nameOfFastestCounter(const QueensBoard& board) {
  const QueensCounter counter = fastestCounter(board);
  if (counter == QueensCounter::split) return "split";
  return counter == QueensCounter::mrv ? "mrv" : "bitmask";
}

bool hasObstacle(const QueensBoard& board) { return findObstacle(board, heedSignals).has_value(); }

py::dict completeBoard(const QueensBoard& board, const py::dict& settings) {
  EngineCall engine(settings, false);
  Result<std::optional<Placement>> result;
  engine.run([&] { result = completeQueensMrvFirst(board, engine.options); });
  py::dict outcome = toPython(result.status, result.statistics);
  outcome["solution"] = result.value;
  return outcome;
}

}  // namespace

void bindQueens(py::module_& module) {
  module.def("construct_queens", &constructQueens);
  py::class_<QueensBoard>(module, "Board")
      .def(py::init(&boardOf))
      .def("identity", [](const QueensBoard& board) { return board.identity(); })
      .def("fastest_counter", &nameOfFastestCounter)
      .def("has_obstacle", &hasObstacle)
      .def("complete", &completeBoard)
      .def("subject", &queensOn)
      .def("subject_on_gpu", &queensOnGpu);
}

}  // namespace backtrack::python
