// Reads a FlatZinc file, or has MiniZinc compile a model, together with the model's own words.
#pragma once

#include "minizinc.hpp"

#include <backtrack/cli/request.hpp>
#include <backtrack/problems/flatzinc.hpp>
#include <backtrack/problems/minizinc/output_model.hpp>

#include <memory>
#include <optional>
#include <string>

namespace backtrack::cli {

/// How solutions are printed. With neither member, it is in the words of the FlatZinc.
struct ModelWords {
  std::optional<minizinc::OutputModel> variables{};
  std::shared_ptr<OutputItem> outputItem{};

  /// Returns the solution without a last line end. Thread-safe.
  std::string print(const FlatZinc& file, const csp::Solution& solution, Format format) const;
};

struct CompiledModel {
  FlatZinc file;
  ModelWords words{};
};

struct ModelReading {
  bool hidesAbsentValues = false;  ///< see `readFlatZinc`
  bool usesOwnWords = true;
};

CompiledModel readCompiledModel(const Request& request, ModelReading reading);

}  // namespace backtrack::cli
