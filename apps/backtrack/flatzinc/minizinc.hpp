// Runs the MiniZinc program: to compile a model, and to print a solution by its output item.
#pragma once

#include <backtrack/cli/child_process.hpp>
#include <backtrack/cli/request.hpp>

#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::cli {

/// The words of a command line for MiniZinc: models, data and flags.
using MiniZincWords = std::vector<std::string>;

/// Returns whether the arguments are for MiniZinc, and not the name of a FlatZinc file.
bool namesMiniZincModel(const Request& request);

/// Returns the arguments, once it has seen that their files can be read and will not be written.
MiniZincWords wordsForMiniZinc(const Request& request);

/// With these, a model that draws random numbers compiles to the same FlatZinc every time.
MiniZincWords withFixedSeed(MiniZincWords words);

/// With these, the FlatZinc also shows all that the model's output item needs.
MiniZincWords withOutputItem(MiniZincWords words);

std::string readWhole(const InputFile& file);

/// Compiles into a temporary folder, which it removes in the end.
class MiniZincCompiler {
 public:
  struct Report {
    bool hasSucceeded = false;
    std::string printed{};  ///< on standard output, as by `trace_stdout`
  };

  MiniZincCompiler();
  MiniZincCompiler(const MiniZincCompiler&) = delete;
  MiniZincCompiler& operator=(const MiniZincCompiler&) = delete;
  ~MiniZincCompiler();

  /// It fails if `isDue` ends it. MiniZinc's warnings and errors are shown only if it `speaks`.
  Report compile(const MiniZincWords& words, bool speaks,
                 const std::function<bool()>& isDue = {}) const;

  std::string pathOf(std::string_view name) const { return (folder_ / name).string(); }
  std::string flatZincPath() const { return pathOf("model.fzn"); }
  std::string outputModelPath() const { return pathOf("model.ozn"); }

 private:
  std::filesystem::path folder_;
};

/// Only the MiniZinc that has compiled a model can evaluate its output item, since the .ozn file
/// forgets which numbers are enums. So MiniZinc is run as usual, with `fzn-backtrack --relay` as a
/// solver that only passes our solutions on.
class OutputItem {
 public:
  /// The words must be those with which the FlatZinc was compiled.
  explicit OutputItem(const MiniZincWords& words);
  OutputItem(const OutputItem&) = delete;
  OutputItem& operator=(const OutputItem&) = delete;
  ~OutputItem();

  /// Takes a solution as a FlatZinc solver prints it. If MiniZinc fails, it warns once, and returns
  /// nothing from then on. Thread-safe.
  std::optional<std::string> print(std::string_view assignments);

 private:
  std::mutex mutex_;
  ChildProcess miniZinc_;
  bool isListening_ = false;
  bool hasFailed_ = false;
};

}  // namespace backtrack::cli
