// The benchmarks. Machines differ and drift, so each job is timed in turn with a reference, and the
// result is the median of their ratios.
//
//   const bool added = suite::add("queens 18 --count", [] { suite::expect(count(18) == 666090624);
//   });
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace suite {

struct Reference {
  std::string name;
  std::function<void()> run;
};

/// The textbook recursion on three bit masks, counting N = 15.
Reference yardstick();

/// Call it to initialize a variable at namespace scope. A job that throws is reported as skipped.
bool add(const std::string& name, std::function<void()> job, Reference reference = yardstick(),
         int rounds = 5);

/// Ends the program if a job's answer is wrong, which also keeps the compiler from dropping it.
void expect(bool answerIsRight);

/// A file below $BACKTRACK_DATA. Throws if it is not there.
std::filesystem::path dataFile(const std::string& name);

/// A job that runs a command as a whole process and discards its output.
std::function<void()> process(const std::string& command);

/// The same for the built `backtrack` program.
std::function<void()> program(const std::string& arguments);

/// A path in the temporary folder for a job to write to. The file is removed after each round.
std::filesystem::path scratchFile();

}  // namespace suite
