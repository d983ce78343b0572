// The strategies of the `queens` command that find one solution without a search tree.
#pragma once

#include "input.hpp"

#include <backtrack/cli/method.hpp>

namespace backtrack::cli {

Method constructMethod(const QueensInput& input, const Request& request);
Method minConflictsMethod(const QueensInput& input, const Request& request);
Method completeMethod(const QueensInput& input, const Request& request);

}  // namespace backtrack::cli
