// Runs a search under an observer that tells each event to a Watcher, which knows no problem type.
#pragma once

#include <backtrack/detail/workers.hpp>
#include <backtrack/grid.hpp>
#include <backtrack/observer.hpp>
#include <backtrack/text.hpp>

#include <utility>

namespace backtrack::cli {

class Watcher {
 public:
  virtual ~Watcher() = default;
};

template <class P, class Printer>
class WatchJob final : public detail::ProblemJob<P, WatchJob<P, Printer>> {
 public:
  WatchJob(P root, const Printer& /*printer*/, Watcher& /*watcher*/, bool /*optimizes*/)
      : detail::ProblemJob<P, WatchJob>(std::move(root)) {}

  static detail::Slice runSlice(Search<P>& search, const detail::Allowance& allowance, bool alone) {
    return detail::CountJob<P>::runSlice(search, allowance, alone);
  }
};

}  // namespace backtrack::cli
