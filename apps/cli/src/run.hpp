// Runs a request: the parts that it can be, each in a file of its own.
#pragma once

#include <backtrack/cli/command.hpp>
#include <backtrack/cli/output.hpp>
#include <backtrack/cli/request.hpp>
#include <backtrack/cli/solver.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace backtrack::cli {

enum ExitCode : std::uint8_t {
  success = 0,
  faultFound = 1,
  badUsage = 2,
  stoppedByLimit = 3,
  failure = 4
};

class Checkpointer;
class Cluster;

/// Returns the exit code.
int runCommand(const Command& command, Request request);

std::vector<std::string> strategyNames(const Command& command);

/// The index of a strategy's latest revision, or of the given one. Throws if there is none.
std::size_t findStrategy(const Command& command, const std::string& name,
                         std::optional<int> revision = {});

/// Makes a strategy's solver, and gives the request that solver's default limit.
Solver makeSolver(const Instance& instance, std::size_t strategy, Request& request);

/// Whether the request is for the best solution of this tree.
bool optimizes(const Solver& solver, const Request& request);

/// Counts, lists or optimizes.
Outcome runSearch(const Solver& solver, const Request& request, Output& output,
                  Checkpointer* checkpointer = nullptr, Cluster* cluster = nullptr);

/// The same, and writes what --trace, --tree and --explore ask for.
Outcome runWatched(const std::string& title, const StrategyInfo& strategy, const Solver& solver,
                   const Request& request, Output& output);

/// These return the exit code.
int runComparison(const Command& command, Request request, Output& output);
int runCheck(const Solver& solver, const Request& request, Output& output);
int runEstimate(const StrategyInfo& strategy, const Solver& solver, const Request& request,
                Output& output);
int showStatus(const std::vector<std::string>& paths, Output& output);
int mergeShards(const std::vector<std::string>& paths, Output& output);

}  // namespace backtrack::cli
