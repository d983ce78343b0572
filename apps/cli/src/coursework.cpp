#include "run.hpp"

#include <stdexcept>

namespace backtrack::cli {

Outcome runWatched(const std::string& /*title*/, const StrategyInfo& /*strategy*/,
                   const Solver& /*solver*/, const Request& /*request*/, Output& /*output*/) {
  throw std::invalid_argument("--trace, --tree and --explore are not available yet");
}

int runComparison(const Command& /*command*/, Request /*request*/, Output& /*output*/) {
  throw std::invalid_argument("--compare is not available yet");
}

}  // namespace backtrack::cli
