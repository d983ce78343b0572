// --compare: what each strategy took at each size, and the table and the plot of it.
#pragma once

#include "plan/plan.hpp"

#include <backtrack/cli/command.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace backtrack::cli {

struct Measurement {
  std::optional<std::int64_t> size{};  ///< none if the input is a list or a file
  std::string strategy{};
  std::vector<std::string> settings{};  ///< a value for each option that varies

  /// If not, the time limit stopped the run, and only `seconds` has a meaning.
  bool isFinished = true;

  std::string solutions = "0";
  std::uint64_t nodes = 0;
  std::uint64_t tried = 0;
  std::uint64_t checks = 0;
  double seconds = 0;

  // For a random method the figures above are means, and these their standard deviations.
  std::size_t seeds = 0;
  double nodesDeviation = 0;
  double secondsDeviation = 0;

  // Of the optimum.
  std::optional<std::string> amount{};  ///< for people, in the comparison's measure
  std::string cost{};
  std::string costJson = "null";
  std::string valueJson = "null";

  /// The strategy and the settings.
  std::string method() const;
};

struct Comparison {
  std::string title;
  std::string arguments;
  std::vector<std::string> varied{};  ///< the names of those options
  std::string measure{};              ///< as in Plan; empty unless an optimum is sought
  std::vector<Measurement> rows{};    ///< by size, then by strategy
};

/// Without its size, strategy and settings.
Measurement measure(const Plan& plan);

/// Returns the exit code.
int runComparison(const Command& command, Request request, Output& output);

/// Among strategies that mostly count none, checks would be a column of dashes.
bool showsChecks(const Comparison& comparison);

std::string comparisonTable(const Comparison& comparison, Format format);
std::string comparisonPlot(const Comparison& comparison);

/// Three digits and a unit: "1.25 µs", "340 ms", "2.00 s".
std::string shortTime(double seconds);

}  // namespace backtrack::cli
