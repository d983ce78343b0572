// The constraints of a file as its author knows them, and the FlatZinc of any subset of them.
#pragma once

#include <backtrack/cli/request.hpp>
#include <backtrack/constraints/search/unsatisfiable_core.hpp>
#include <backtrack/runtime/clock.hpp>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::cli {

/// One constraint of the source, for one value of each loop around it.
struct ModelPart {
  std::string file;
  std::size_t line = 0;
  std::string text{};
  std::string name{};                                          ///< if the author gave it one
  std::vector<std::pair<std::string, std::string>> indices{};  ///< each with its value
};

struct PartedModel {
  std::vector<ModelPart> parts;

  /// Returns the FlatZinc with only these parts; or nothing, if the deadline has come or if it
  /// cannot be made without the others.
  std::function<std::optional<std::string>(const csp::Subset&)> flatten;
};

/// Each constraint item is a part.
PartedModel partsOfFlatZinc(const Request& request);

/// Returns nothing if the deadline comes first. The deadline must outlive the result.
std::optional<PartedModel> partsOfMiniZinc(const Request& request,
                                           const runtime::Deadline& deadline);

}  // namespace backtrack::cli
