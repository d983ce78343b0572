// `--why`: constraints that cannot hold together, and of which none can be left out.
#pragma once

#include <backtrack/cli/command.hpp>

namespace backtrack::cli {

Option whyOption();

}  // namespace backtrack::cli
