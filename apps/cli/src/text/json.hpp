// The program writes JSON as the pictures do.
#pragma once

#include <backtrack/pictures/json.hpp>  // IWYU pragma: export

namespace backtrack::cli {

using pictures::Json;
using pictures::JsonMembers;
using pictures::spelled;
using pictures::spelledInOrder;
using pictures::verbatim;

}  // namespace backtrack::cli
