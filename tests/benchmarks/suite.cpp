// Usage: benchmarks [--benchmark_filter=REGEX] [--peer 'COMMAND']...
#include "suite.hpp"

#include "textbook.hpp"

#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <boost/program_options/parsers.hpp>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <stdexcept>
#include <vector>

namespace suite {
namespace {

double secondsOf(const std::function<void()>& job) {
  const auto start = std::chrono::steady_clock::now();
  job();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// With no shell in between, whose start would be timed too.
void runProcess(const std::string& command) {
  std::vector<std::string> words = boost::program_options::split_unix(command);
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  int status = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (status == 0) waitpid(child, &status, 0);
  if (status != 0) throw std::runtime_error("failed: " + command);
}

class Table : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override {
    GetOutputStream() << fmt::format("{:<66} {:>9} {:>8}  {}\n", "job", "seconds", "ratio", "to");
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      const auto figure = [&run](const char* name) {
        return run.counters.contains(name) ? fmt::format("{:.3g}", run.counters.at(name).value)
                                           : "-";
      };
      GetOutputStream() << fmt::format("{:<66} {:>9} {:>8}  {}\n", run.run_name.function_name,
                                       figure("seconds"), figure("ratio"), run.report_label)
                        << std::flush;
    }
  }
};

}  // namespace

Reference yardstick() {
  return {"the yardstick", [] { expect(textbook::countQueens(15) == 2'279'184); }};
}

bool add(const std::string& name, std::function<void()> job, Reference reference, int rounds) {
  const auto measure = [job = std::move(job),
                        reference = std::move(reference)](benchmark::State& state) {
    std::vector<double> times;
    std::vector<double> ratios;
    std::string label = reference.name;
    for ([[maybe_unused]] auto round : state) {
      try {
        const double seconds = secondsOf(job);
        std::filesystem::remove(scratchFile());  // or the next round would pay for emptying it
        ratios.push_back(seconds / secondsOf(reference.run));
        times.push_back(seconds);
        state.SetIterationTime(seconds);
      } catch (const std::exception& error) {
        label = std::string("skipped: ") + error.what();
      }
    }
    state.SetLabel(label);
    if (times.empty()) return;
    state.counters["seconds"] = median(times);
    state.counters["ratio"] = median(ratios);
  };
  benchmark::RegisterBenchmark(name.c_str(), measure)->Iterations(rounds)->UseManualTime();
  return true;
}

void expect(bool answerIsRight) {
  if (answerIsRight) return;
  fmt::print(stderr, "A benchmark got a wrong answer.\n");
  std::abort();
}

std::filesystem::path dataFile(const std::string& name) {
  const char* folder = std::getenv("BACKTRACK_DATA");
  auto path = std::filesystem::path(folder != nullptr ? folder : "") / name;
  if (!exists(path)) throw std::runtime_error("needs $BACKTRACK_DATA/" + name);
  return path;
}

std::function<void()> process(const std::string& command) {
  return [command] { runProcess(command); };
}

std::function<void()> program(const std::string& arguments) {
  return process("'" BACKTRACK_PROGRAM "' " + arguments);
}

std::filesystem::path scratchFile() {
  return std::filesystem::temp_directory_path() / fmt::format("backtrack-benchmark-{}", getpid());
}

}  // namespace suite

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  for (int i = 1; i < argc; i += 2) {
    if (std::string_view(argv[i]) != "--peer" || i + 1 == argc) {
      fmt::print(stderr, "usage: benchmarks [--benchmark_filter=REGEX] [--peer 'COMMAND']...\n");
      return 2;
    }
    const std::string command = argv[i + 1];
    suite::add("peer: " + command, suite::process(command), suite::yardstick(), 3);
  }
  suite::Table table;
  benchmark::RunSpecifiedBenchmarks(&table);
}
