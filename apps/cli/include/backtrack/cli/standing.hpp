// How a search for an optimum stands: its best solution so far, its bound, and the gap between
// them.
//
//   const backtrack::cli::Standing standing{"cost", "482", "431"};
//   standing.summary();   // "cost 482, bound 431, gap 10.58%"
#pragma once

#include <optional>
#include <string>

namespace backtrack::cli {

/// The amounts are those that the user sees, so the bound of a value is an upper one.
struct Standing {
  std::string measure = "cost";  ///< or "value" or "length"
  std::optional<std::string> best{};
  std::optional<std::string> bound{};

  /// Their difference as a share of the best. It needs two numbers, and a best that is not 0
  /// unless the bound is too.
  std::optional<double> gap() const;
  std::optional<std::string> gapInPercent() const;

  /// Each says what is known, and is empty if nothing is.
  std::string summary() const;
  std::string sentence() const;

  /// A number, or else a string or null.
  std::string boundJson() const;
  std::string gapJson() const;

  /// Adds `bound` and `gap` to a JSON object. Other JSON, and an object that has such a key, stays
  /// as it is.
  std::string addedTo(std::string json) const;
};

}  // namespace backtrack::cli
