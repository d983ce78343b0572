// Shows a search's progress: a bar on a terminal, lines in a log, and a warning about long runs.
#pragma once

#include <backtrack/cli/request.hpp>
#include <backtrack/cli/solver.hpp>
#include <backtrack/snapshot.hpp>

#include <optional>

namespace backtrack::cli {

class ProgressDisplay {
 public:
  ProgressDisplay(const Request& request, const Solver& solver);

  void update(const Progress& progress);

 private:
  std::uint64_t divisor_;
  bool showsBar_;
  bool logs_;
  bool warns_;
  bool mayEndEarly_;
  std::optional<Progress> first_;  // rates are measured from here
  detail::Stopwatch watch_;
  Seconds nextLog_{1};
};

}  // namespace backtrack::cli
