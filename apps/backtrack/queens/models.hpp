// The two strategies of N-Queens that need the constraint solver.
#pragma once

#include "input.hpp"

namespace backtrack::cli {

Method allDifferentMethod(const QueensInput& input, const Request& request);
Method pairsMethod(const QueensInput& input, const Request& request);

}  // namespace backtrack::cli
