// The module, and what all its calls share.
#include "bindings.hpp"

#include "system/resources.hpp"

#include <chrono>
#include <cstdint>
#include <exception>
#include <future>
#include <mutex>
#include <optional>
#include <system_error>
#include <utility>

namespace backtrack::python {
namespace {

/// Counts the calls that wait for a member which has called the engine again. Each holds a piece of
/// the thread's stack that Python's own limit on recursion does not know of.
class Nesting {
 public:
  Nesting() {
    if (depth == deepest) {
      PyErr_SetString(PyExc_RecursionError,
                      "a member keeps calling backtrack from within a search");
      throw Raised{};
    }
    ++depth;
  }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --depth; }

 private:
  static constexpr int deepest = 32;
  static inline thread_local int depth = 0;
};

void translate(std::exception_ptr thrown) {  // NOLINT(performance-*): pybind11's signature
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (Raised& raised) {
    raised.error.restore();
  } catch (const std::system_error& error) {
    const py::tuple arguments = py::make_tuple(error.code().value(), toStr(error.what()));
    PyErr_SetObject(PyExc_OSError, arguments.ptr());
  }
}

}  // namespace

py::object solutionToPython(const Subject& subject, const runtime::AnyValue& solution) {
  if (subject.isNative()) return py::cast(subject.numbersOf(solution));
  return solution.as<Object>().value;
}

runtime::AnyValue costFromPython(const Subject& subject, py::handle cost) {
  if (subject.isNative()) return runtime::AnyValue::ordered(cost.cast<std::int64_t>());
  return runtime::AnyValue::ordered(Object{py::reinterpret_borrow<py::object>(cost)});
}

py::object costToPython(const runtime::AnyValue& cost) {
  if (!cost) return py::none();
  if (cost.holds<std::uint64_t>()) return py::int_(cost.as<std::uint64_t>());
  if (cost.holds<std::int64_t>()) return py::int_(cost.as<std::int64_t>());
  return cost.as<Object>().value;
}

py::dict toPython(Status status, const Statistics& statistics) {
  py::dict outcome;
  outcome["status"] = static_cast<int>(status);
  outcome["statistics"] =
      py::make_tuple(statistics.solutions, statistics.nodes, statistics.tried, statistics.deadEnds,
                     statistics.hits, statistics.states, statistics.checks, statistics.profile);
  return outcome;
}

EngineCall::EngineCall(const py::dict& settings, bool usesInterpreter)
    : usesInterpreter_(usesInterpreter) {
  static const std::size_t usualMemoryLimit = cli::defaultTableBytes();
  options.memoryLimit = usualMemoryLimit;
  readEntry(settings, "threads", options.threads);
  readEntry(settings, "node_limit", options.nodeLimit);
  readEntry(settings, "solution_limit", options.solutionLimit);
  readEntry(settings, "seed", options.seed);
  readEntry(settings, "probes", options.probes);
  readEntry(settings, "memory_limit", options.memoryLimit);
  readEntry(settings, "memo", options.memo);
  readEntry(settings, "counts_checks", options.countsChecks);
  readEntry(settings, "progress", onProgress_);
  if (settings.contains("time_limit"))
    options.timeLimit = Seconds(settings["time_limit"].cast<double>());
  if (settings.contains("checkpoint_every"))
    options.snapshotEvery = Seconds(settings["checkpoint_every"].cast<double>());
  if (settings.contains("order")) options.order = toEnum<Order>(settings["order"]);
  if (settings.contains("backtracking"))
    options.backtracking = toEnum<BacktrackingRule>(settings["backtracking"]);
  if (settings.contains("shard")) {
    const auto [index, count] = settings["shard"].cast<std::pair<unsigned, unsigned>>();
    options.shard = {index, count};
  }
  if (!usesInterpreter || settings.contains("pause_after"))
    options.stopToken = stopSource_.get_token();
}

void EngineCall::report(const Progress& progress) const {
  std::optional<double> remaining;
  if (progress.remaining) remaining = progress.remaining->count();
  call(onProgress_, py::make_tuple(progress.solutions, progress.nodes, progress.elapsed.count(),
                                   progress.fraction, remaining, costToPython(progress.cost),
                                   costToPython(progress.bound)));
}

void EngineCall::run(const std::function<void()>& work) {
  const Nesting nesting;
  if (usesInterpreter_) {
    if (onProgress_) options.onProgress = [this](const Progress& progress) { report(progress); };
    work();
    return;
  }

  std::mutex mutex;
  std::optional<Progress> latest;
  if (onProgress_) {
    options.onProgress = [&](const Progress& progress) {
      const std::scoped_lock lock(mutex);
      latest = progress;
    };
  }
  const auto takeLatest = [&] {
    const std::scoped_lock lock(mutex);
    return std::exchange(latest, std::nullopt);
  };

  std::future<void> working = std::async(std::launch::async, work);
  const auto waitAWhile = [&working] {
    constexpr std::chrono::milliseconds betweenLooks{20};
    const py::gil_scoped_release unlocked;
    return working.wait_for(betweenLooks);
  };
  try {
    while (waitAWhile() != std::future_status::ready) {
      heedSignals();
      if (const std::optional<Progress> progress = takeLatest()) report(*progress);
    }
  } catch (...) {
    stop();
    working.wait();  // it saves its checkpoint as it ends
    throw;
  }
  working.get();
}

}  // namespace backtrack::python

PYBIND11_MODULE(_engine, module) {
  using namespace backtrack::python;
  py::register_local_exception_translator(translate);
  module.attr("version") = BACKTRACK_VERSION;
  module.def("default_threads", &backtrack::cli::defaultThreads);
  py::class_<Subject, SharedSubject>(module, "Subject")
      .def_property_readonly("uses_interpreter", &Subject::usesInterpreter);
  bindProblem(module);
  bindModel(module);
  bindQueens(module);
  bindSearches(module);
  bindExaminations(module);
  bindCommandLine(module);
}
