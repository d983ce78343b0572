// The calls that search for solutions, and their checkpoints.
#include "bindings.hpp"

#include "checkpoints/tools.hpp"
#include "system/files.hpp"

#include <backtrack/calls/limited_solution_range.hpp>
#include <backtrack/cli/checkpoint.hpp>
#include <backtrack/pictures/numbers.hpp>
#include <backtrack/runtime/state/any_problem.hpp>
#include <backtrack/runtime/ticker.hpp>

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <system_error>
#include <tuple>
#include <utility>
#include <vector>

namespace backtrack::python {
namespace {

using runtime::AnyValue;
using runtime::Goal;

/// Holds the lock on a checkpoint, resumes from it, and saves it.
class CheckpointFile {
 public:
  CheckpointFile(const Subject& subject, const py::dict& settings, Goal goal, Options& options)
      : root_(subject.root()),
        goal_(goal),
        path_(settings["checkpoint"].cast<std::string>()),
        lock_(path_) {
    cli::Identity& search = checkpoint_.search;
    using Words = std::tuple<std::string, std::string, std::string, std::string>;
    std::tie(search.command, search.input, search.mode, search.strategy) =
        settings["identity"].cast<Words>();
    search.input = cli::checksum(search.input);
    search.shard = options.shard;
    options.resume = cli::loadSnapshot(path_, search);
    options.onSnapshot = [this](const Snapshot& snapshot) {
      // A snapshot does not hold the solution of `first`, so the next run must find it again.
      if (goal_ != Goal::list || snapshot.statistics.solutions == 0) save(snapshot);
    };
  }

  /// Why the latest save failed, if it did. The search is worth more than its checkpoint.
  const std::string& trouble() const { return trouble_; }

 private:
  std::optional<std::string> amount(const AnyValue& cost) const {
    if (!cost) return std::nullopt;
    if (goal_ == Goal::shortest) return std::to_string(cost.as<std::uint64_t>());
    const std::string text = root_.costText(cost);
    return root_.members.maximizesValue ? pictures::negated(text) : text;
  }

  const char* measure() const {
    if (goal_ == Goal::shortest) return "length";
    return root_.members.maximizesValue ? "value" : "cost";
  }

  void save(const Snapshot& snapshot) {
    checkpoint_.snapshot = snapshot;
    checkpoint_.standing = {measure(), amount(snapshot.progress.cost),
                            amount(snapshot.progress.bound)};
    try {
      cli::writeCheckpoint(path_, checkpoint_);
      trouble_.clear();
    } catch (const std::system_error& error) {
      trouble_ = error.what();
    }
  }

  const runtime::DescribedState& root_;
  Goal goal_;
  std::string path_;
  cli::FileLock lock_;
  cli::Checkpoint checkpoint_;
  std::string trouble_;
};

/// A listing pauses once its solutions take this much memory.
constexpr std::size_t mostListedBytes = std::size_t{4} << 20;

/// With "pause_after", a listing pauses after so many seconds if it has found something. The
/// outcome then has the "rest", from which another call can resume.
py::dict search(const Subject& subject, int goalNumber, const py::dict& settings) {
  const auto goal = static_cast<Goal>(goalNumber);
  EngineCall engine(settings, subject.usesInterpreter());
  runtime::Query query = subject.query(goal);
  if (settings.contains("k")) query.k = WideCount(settings["k"].cast<WideCount::Words>());
  if (settings.contains("better_than"))
    query.betterThan = costFromPython(subject, settings["better_than"]);

  // Python sees Ctrl-C only while it runs, and a search may go far without calling a predicate.
  if (subject.isNative() && subject.usesInterpreter())
    engine.options.onProgress = [](const Progress& /*progress*/) { heedSignals(); };

  std::vector<AnyValue> found;
  std::atomic<std::size_t> listedBytes = 0;
  const bool pauses = settings.contains("pause_after");
  query.listsTies = settings.contains("ties");
  if (goal == Goal::list || query.listsTies) {
    query.show = [&](const AnyValue& solution) {
      found.push_back(solution);
      listedBytes += solution.heapBytes();
      if (pauses && listedBytes >= mostListedBytes) engine.stop();
      return true;
    };
  }

  std::optional<CheckpointFile> file;
  if (settings.contains("checkpoint")) file.emplace(subject, settings, goal, engine.options);
  query.mayBeResumed = file.has_value();
  Snapshot rest;
  std::optional<runtime::Ticker> pauser;
  if (pauses) {
    readEntry(settings, "resume", engine.options.resume);
    engine.options.onSnapshot = [&rest](const Snapshot& snapshot) { rest = snapshot; };
    pauser.emplace(Seconds(settings["pause_after"].cast<double>()), [&] {
      if (listedBytes > 0) engine.stop();
    });
  }

  Result<runtime::Answer> result;
  engine.run([&] {
    result = query.listsTies ? runtime::runTies(query, engine.options)
                             : runtime::run(query, engine.options);
  });

  const runtime::Answer& answer = result.value;
  py::dict outcome = toPython(result.status, result.statistics);
  found.insert(found.end(), answer.picks.begin(), answer.picks.end());
  if (answer.best && !query.listsTies) found.push_back(answer.best->value);
  py::list solutions;
  for (const AnyValue& solution : found) solutions.append(solutionToPython(subject, solution));
  outcome["solutions"] = solutions;
  outcome["total"] = answer.total.words();
  outcome["cost"] = answer.best ? costToPython(answer.best->cost) : py::none();
  outcome["bound"] = costToPython(answer.bound);
  if (pauses) outcome["rest"] = std::move(rest);
  if (file) outcome["trouble"] = toStr(file->trouble());
  return outcome;
}

/// Searches no further than the solution that is asked for.
class SolutionReader {
 public:
  SolutionReader(SharedSubject subject, const py::dict& settings)
      : subject_(std::move(subject)),
        engine_(settings, true),
        reader_(runtime::AnyProblem(subject_->root(), Round{}), engine_.options) {}

  /// A destructor must not call Python's `undo`, which may raise, so only `close` rewinds.
  ~SolutionReader() { reader_.isRunning = true; }

  /// The list is empty at the end.
  py::list next() {
    py::list found;
    engine_.run([&] {
      reader_.isStale = true;
      const std::optional<AnyValue>& solution = reader_.current();
      if (solution) found.append(solutionToPython(*subject_, *solution));
    });
    return found;
  }

  py::dict outcome() const { return toPython(reader_.status, reader_.search.statistics()); }

  void close() {
    if (!reader_.isRunning) reader_.search.rewind();
  }

 private:
  SharedSubject subject_;
  EngineCall engine_;
  detail::LimitedReader<runtime::AnyProblem> reader_;
};

}  // namespace

void bindSearches(py::module_& module) {
  const py::class_<Snapshot> snapshot(module, "Snapshot");
  module.def("search", &search);
  module.def("merge", &cli::mergeShards);
  py::class_<SolutionReader>(module, "Reader")
      .def(py::init<SharedSubject, const py::dict&>())
      .def("next", &SolutionReader::next)
      .def("outcome", &SolutionReader::outcome)
      .def("close", &SolutionReader::close);
}

}  // namespace backtrack::python
