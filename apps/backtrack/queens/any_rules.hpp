// The methods of the `queens` command that search under any attack relation.
#pragma once

#include "input.hpp"

#include <backtrack/cli/command.hpp>

namespace backtrack::cli {

Method attacksMethod(const QueensInput& input, const Request& request);
Method attacksMrvMethod(const QueensInput& input, const Request& request);
Method attacksCountMethod(const QueensInput& input, const Request& request);

/// Of a strategy without a constraint model, to the options that need one.
Objection lackOfModel(const QueensInput& input, const Request& request);

/// Throws if `--dominate` comes without `--queens`, and the request is about more than one set.
void refuseMoreThanTheFewest(const QueensInput& input, const Request& request);

}  // namespace backtrack::cli
