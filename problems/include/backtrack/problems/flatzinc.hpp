// FlatZinc, the language into which MiniZinc compiles a model and its data.
//
//   backtrack::LineReader lines(stream, "model.fzn");
//   const backtrack::FlatZinc file = backtrack::readFlatZinc(lines);
//   if (auto found = backtrack::first(backtrack::csp::Solver(file.model)).value)
//     std::cout << backtrack::assignmentsText(file.outputs, *found);
#pragma once

#include <backtrack/constraints/model/model.hpp>
#include <backtrack/problems/input.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace backtrack {

namespace flatzinc {
struct Source;
struct Syntax;
}  // namespace flatzinc

inline constexpr int maxFlatZincNesting = 100;

/// A variable or an array that a solution shows.
struct FlatZincOutput {
  std::string name;
  bool isBoolean = false;
  std::vector<csp::Range> dimensions{};  ///< none for a variable
  csp::Operands values{};
};

struct FlatZinc {
  csp::Model model;
  std::vector<FlatZincOutput> outputs;
  std::vector<std::string> warnings;    ///< each begins with its place
  bool hasFreeAuxiliaries = false;      ///< which the model's own variables may leave a choice
  std::uint64_t fingerprint = 0;        ///< of all but its comments and layout
  bool turnsAroundInRevision1 = false;  ///< see `SolverSettings::turnsAround`
  std::shared_ptr<const flatzinc::Syntax> unbounded{};  ///< the file, if it has a `var int`
  csp::Value valueLimit = csp::maxValue;                ///< on the size of a `var int`
  std::shared_ptr<const flatzinc::Source> source{};     ///< only with `KeepSource::yes`
};

enum class KeepSource : std::uint8_t { no, yes };

/// Throws std::invalid_argument, with the line, for what is malformed or not supported. The output
/// model is the .ozn file that MiniZinc writes beside the FlatZinc. Without it, an optional Boolean
/// is absent in two ways, which matters for counting and listing. Each `var int` gets the bounds
/// that follow from the constraints.
FlatZinc readFlatZinc(LineReader& lines, LineReader* outputModel = nullptr,
                      KeepSource keep = KeepSource::no);

/// Names each variable that MiniZinc introduced by what it stands for, such as `(a = Ida)`, in the
/// names that the other variables have by now. The file must have been read with `KeepSource::yes`.
void nameIntroducedVariables(FlatZinc& file);

/// Returns the model with each `var int` from -1e9 to 1e9, whatever the constraints say. The stored
/// searches from before values had 64 bits have the tree of that model.
FlatZinc withShortValues(const FlatZinc& file);

/// A `var int` is searched only up to `valueLimit`. Unless the constraints show that no solution
/// needs more, this says which variable may, and then a finished search proves no optimum, total or
/// unsatisfiability. With a cost, which is negated for a maximum, only better solutions matter.
std::optional<std::string> doubtAboutBounds(const FlatZinc& file,
                                            std::optional<std::int64_t> costToBeat = {});

/// Returns whether there is such a doubt about a search that has found no solution. A variable that
/// is in no constraint raises none.
bool mayHideSolutions(const FlatZinc& file);

/// A line for each: `x = 3;` or `q = array1d(1..2, [4, 5]);`.
std::string assignmentsText(std::span<const FlatZincOutput> outputs, const csp::Solution& solution);

/// An object with a key for each, and nested arrays.
std::string assignmentsJson(std::span<const FlatZincOutput> outputs, const csp::Solution& solution);

}  // namespace backtrack
