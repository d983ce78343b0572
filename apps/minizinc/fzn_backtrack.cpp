// The program that MiniZinc runs: the standard flags and output of a FlatZinc solver.
#include "system/exit_code.hpp"
#include "system/platform/platform.hpp"
#include "system/signals.hpp"

#include <backtrack/backtrack.hpp>
#include <backtrack/cli/output.hpp>
#include <backtrack/cli/request.hpp>
#include <backtrack/constraints/search/solver.hpp>
#include <backtrack/problems/flatzinc.hpp>
#include <backtrack/runtime/ticker.hpp>

#include <fmt/format.h>
#include <boost/program_options.hpp>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <system_error>

namespace backtrack::cli {
namespace {

/// Twice this many still fit in 64 bits as nanoseconds.
constexpr std::int64_t maxMilliseconds = INT64_MAX >> 21;

struct Flags {
  std::string file;
  std::string relayed;
  bool all = false;
  bool intermediate = false;
  bool statistics = false;
  bool verbose = false;
  csp::SolverSettings settings;
  Options options;
};

/// None if the help was asked for.
std::optional<Flags> readFlags(int argc, char** argv) {
  namespace po = boost::program_options;
  Flags flags;
  const auto number = [](const char* name, std::int64_t least, std::int64_t most, auto take) {
    return po::value<std::string>()->value_name("N")->notifier(
        [=](const std::string& text) { take(parseInteger(text, name, least, most)); });
  };
  Options& options = flags.options;
  po::options_description known("Usage: fzn-backtrack [OPTIONS] FILE.fzn\n\nOptions");
  // clang-format off
  known.add_options()
      ("all-solutions,a", po::bool_switch(&flags.all), "Print all solutions, or each better one")
      ("num-solutions,n", number("-n", 0, INT64_MAX, [&](std::int64_t n) {
           options.solutionLimit = n == 0 ? unlimited : n; }), "Stop after N solutions; 0 for all")
      ("intermediate,i", po::bool_switch(&flags.intermediate), "Print each better solution")
      ("free-search,f", po::bool_switch(&flags.settings.searchesFreely), "Search freely")
      ("parallel,p", number("-p", 0, maxThreads, [&](std::int64_t n) {
           options.threads = std::max(1U, static_cast<unsigned>(n)); }), "Use N threads")
      ("random-seed,r", number("-r", INT64_MIN, INT64_MAX, [&](std::int64_t n) {
           flags.settings.seed = n; }), "Seed the random choices")
      ("statistics,s", po::bool_switch(&flags.statistics), "Print statistics")
      ("time-limit,t", number("-t", 0, maxMilliseconds, [&](std::int64_t n) {
           if (n > 0) options.timeLimit = std::chrono::milliseconds(n); }), "Stop after N ms")
      ("verbose,v", po::bool_switch(&flags.verbose), "Log to standard error")
      ("relay", po::value(&flags.relayed)->value_name("FILE"),
       "Solve nothing, but pass on the solutions that arrive in FILE")
      ("file", po::value(&flags.file), "The model; - for standard input")
      ("help,h", "Print this");
  // clang-format on
  po::variables_map given;
  po::store(po::command_line_parser(argc, argv)
                .options(known)
                .positional(po::positional_options_description().add("file", 1))
                .run(),
            given);
  po::notify(given);
  if (given.contains("help")) {
    std::cout << known;
    return std::nullopt;
  }
  if (flags.file.empty()) throw std::invalid_argument("name a FlatZinc file; see --help");
  return flags;
}

void printStatistics(Output& output, const csp::Solver& solver, const Statistics& counters,
                     std::optional<std::int64_t> cost, Seconds reading, Seconds solving) {
  const auto print = [&](std::string_view name, auto value) {
    output.write(fmt::format("%%%mzn-stat: {}={}\n", name, value));
  };
  if (cost) print("objective", solver.model().plan().maximizes ? -*cost : *cost);
  print("solutions", counters.solutions);
  print("nodes", counters.nodes);
  print("failures", counters.deadEnds);
  // Each round enters the root once.
  const std::uint64_t rounds = counters.profile.empty() ? 0 : counters.profile[0];
  print("restarts", rounds > 0 ? rounds - 1 : 0);
  print("peakDepth", std::max<std::size_t>(counters.profile.size(), 1) - 1);
  print("variables", solver.domains().variableCount());
  print("propagators", solver.model().constraintCount());
  print("initTime", fmt::format("{:.6f}", reading.count()));
  print("solveTime", fmt::format("{:.6f}", solving.count()));
  output.write("%%%mzn-stat-end\n");
}

/// `backtrack flatzinc` has MiniZinc print its solutions in this way, and waits for each. A stream
/// of libc++ would in turn wait until the pipe had filled its buffer, so this reads as C does.
void relay(const std::string& path) {
  const auto close = [](std::FILE* file) { (void)std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> input(std::fopen(path.c_str(), "rb"));
  if (!input) throw std::system_error(errno, std::generic_category(), "cannot read " + path);
  Output output("-");
  std::string solution;
  for (int c = std::getc(input.get()); c != EOF; c = std::getc(input.get())) {
    solution += static_cast<char>(c);
    if (!solution.ends_with("----------\n")) continue;
    output.write(solution);
    output.flush();
    solution.clear();
  }
  output.write(solution);
  output.flush();
}

void solve(Flags flags) {
  Output output("-");
  Options& options = flags.options;
  const runtime::Deadline deadline(options);
  // Reading and the root's propagation cannot be interrupted, so a watchdog ends the program.
  std::optional<runtime::Ticker> watchdog;
  if (options.timeLimit) {
    watchdog.emplace(*options.timeLimit, [] {
      std::cout << "=====UNKNOWN=====" << std::endl;  // NOLINT(*-avoid-endl)
      std::_Exit(success);
    });
  }
  const InputFile input = Request{}.open(flags.file);
  LineReader lines(*input.stream, input.name);
  FlatZinc file = readFlatZinc(lines);
  for (const std::string& warning : file.warnings) note("Warning: " + warning);
  const bool optimizes = file.model.plan().objective.has_value();
  if (!flags.all && !options.solutionLimit) options.solutionLimit = 1;
  if (optimizes) options.solutionLimit.reset();
  flags.settings.hidesAuxiliaries = !optimizes && options.solutionLimit != 1U;
  const csp::Solver solver(std::move(file.model), flags.settings);
  watchdog.reset();

  const Seconds reading = deadline.elapsed();
  options.timeLimit = deadline.timeLeft();
  options.stopToken = catchSignals(Seconds(1));
  options.progressEvery = Seconds(1);
  if (flags.verbose) {
    note(fmt::format("Read {} variables and {} constraints in {:.3f} s.",
                     solver.domains().variableCount(), solver.model().constraintCount(),
                     reading.count()));
    options.onProgress = [](const Progress& now) {
      note(fmt::format("{:.0f} s: {} nodes, {} solutions", now.elapsed.count(), now.nodes,
                       now.solutions));
    };
  }
  const auto print = [&](const csp::Solution& solution, std::int64_t /*itsCost*/ = 0) {
    output.write(assignmentsText(file.outputs, solution) + "----------\n");
    output.flush();
  };
  Result<std::uint64_t> run;
  std::optional<std::int64_t> cost;
  if (optimizes) {
    const bool printsEach = flags.all || flags.intermediate;
    Improving<csp::Solver> improving;
    if (printsEach) improving.onImprovement = print;
    auto optimum = best(solver, options, improving);
    if (optimum.value && !printsEach) print(*optimum.value);
    cost = optimum.cost;
    run = {optimum.value ? 1U : 0U, optimum.status, std::move(optimum.statistics)};
  } else {
    run = forEach(solver, print, options);
  }

  std::optional<std::string> doubt;
  if (run.status == Status::exhausted) doubt = doubtAboutBounds(file, cost);
  if (doubt) note("Warning: " + *doubt + ", so solutions may be missing and nothing is proved.");
  if (run.status == Status::exhausted && !doubt) {
    output.write(run.value > 0 ? "==========\n" : "=====UNSATISFIABLE=====\n");
  } else if (run.value == 0) {
    output.write("=====UNKNOWN=====\n");
  }
  if (flags.statistics)
    printStatistics(output, solver, run.statistics, cost, reading, deadline.elapsed() - reading);
  output.flush();
}

}  // namespace
}  // namespace backtrack::cli

int main(int argc, char** argv) try {
  backtrack::cli::platform::prepareProcess();
  const auto flags = backtrack::cli::readFlags(argc, argv);
  if (flags && flags->relayed.empty()) backtrack::cli::solve(*flags);
  if (flags && !flags->relayed.empty()) backtrack::cli::relay(flags->relayed);
  return backtrack::cli::success;
} catch (const std::exception& error) {
  backtrack::cli::note(std::string("fzn-backtrack: ") + error.what());
  const bool isBadInput = dynamic_cast<const std::logic_error*>(&error) != nullptr;
  return isBadInput ? backtrack::cli::badUsage : backtrack::cli::failure;
}
