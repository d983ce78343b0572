// The variables of a MiniZinc model as its author declared them, with enums, index sets, sets and
// optional values. FlatZinc has lost all that, and the .ozn file beside it tells how to get it
// back.
//
//   const backtrack::minizinc::OutputModel words(textOfOzn, file);
//   words.json(solution);   // {"duty":{"Lunch":"Ida"},"team":["Ida","Bo"],"spare":null}
#pragma once

#include <backtrack/problems/flatzinc.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::minizinc {

struct NamedTerm;

class OutputModel {
 public:
  /// Throws std::invalid_argument if the two do not belong together.
  OutputModel(std::string_view source, const FlatZinc& file);

  /// A line of data for each variable: `duty = array1d(Lunch..Dinner, [Ida, Bo]);`.
  std::string text(const csp::Solution& solution) const;

  /// An object with a key for each variable.
  std::string json(const csp::Solution& solution) const;

  /// Renames the variables and their values, for traces and pictures, and adds those that the
  /// compiler has fixed. A search that is stored must do without these.
  void lendNamesTo(csp::Model& model) const;

  /// Whether the model has an output item, and was compiled with `--output-output-item`.
  bool hasOutputItem() const { return hasOutputItem_; }

  /// The variables that only MiniZinc can compute. Those of the FlatZinc are shown in their place.
  const std::vector<std::string>& omitted() const { return omitted_; }

 private:
  std::shared_ptr<const std::vector<NamedTerm>> terms_;
  std::vector<std::string> omitted_;
  bool hasOutputItem_ = false;
};

}  // namespace backtrack::minizinc
