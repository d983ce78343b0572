// The parts of the module `backtrack._engine`. Its Python side has checked every argument, and
// `_engine.pyi` gives the types.
#pragma once

#include "objects.hpp"
#include "subject.hpp"

#include <backtrack/options.hpp>

#include <functional>

namespace backtrack::python {

void bindProblem(py::module_& module);
void bindModel(py::module_& module);
void bindQueens(py::module_& module);
void bindSearches(py::module_& module);
void bindExaminations(py::module_& module);
void bindCommandLine(py::module_& module);

/// Leaves `target` as it is if the dictionary lacks the entry.
template <class T>
void readEntry(const py::dict& entries, const char* name, T& target) {
  if (entries.contains(name)) target = entries[name].cast<T>();
}

/// The value of an enumeration, which Python passes as its number.
template <class Enum>
Enum toEnum(py::handle number) {
  return static_cast<Enum>(number.cast<int>());
}

py::object solutionToPython(const Subject& subject, const runtime::AnyValue& solution);
runtime::AnyValue costFromPython(const Subject& subject, py::handle cost);

/// A cost, a bound or a number of moves; None for no value.
py::object costToPython(const runtime::AnyValue& cost);
py::dict toPython(Status status, const Statistics& statistics);

/// One call of the engine, with its options.
class EngineCall {
 public:
  EngineCall(const py::dict& settings, bool usesInterpreter);

  /// Work that needs no interpreter goes to another thread. The calling thread then waits without
  /// the lock, and wakes now and then to report progress and to see whether Ctrl-C was pressed.
  void run(const std::function<void()>& work);

  void stop() { stopSource_.request_stop(); }

  Options options;

 private:
  void report(const Progress& progress) const;

  bool usesInterpreter_;
  py::object onProgress_;
  StopSource stopSource_;
};

}  // namespace backtrack::python
