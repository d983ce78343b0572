// Shows a search's progress: a bar on a terminal, lines in a log, and a warning about long runs.
#pragma once

#include "plan/plan.hpp"

#include <optional>
#include <string>

namespace backtrack::cli {

class ProgressDisplay {
 public:
  explicit ProgressDisplay(const Plan& plan);

  void update(const Progress& progress);
  void improved(const std::string& what) const;

 private:
  /// The best solution and the bound or, if the search has neither, its solutions.
  std::string achievement(const Progress& progress) const;

  const Plan& plan_;
  bool showsBar_;
  bool logs_;
  bool warns_;
  bool mayEndEarly_;
  std::optional<Progress> first_;  // rates are measured from here
  runtime::Stopwatch watch_;
  Seconds nextLog_{1};
};

}  // namespace backtrack::cli
