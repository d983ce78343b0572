// Which strategy of the `queens` command serves a request that names none.
#pragma once

#include "input.hpp"

namespace backtrack::cli {

Names preferQueensStrategies(const QueensInput& input, const Request& request);

}  // namespace backtrack::cli
