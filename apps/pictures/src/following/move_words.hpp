// The one place that reads English: what a label tells about a move, where the problem has no
// `moveFacts` to say it. The manual promises these two readings.
#pragma once

#include <backtrack/grid.hpp>

#include <optional>
#include <string>

namespace backtrack::pictures {

/// The name of "x = 1 leaves y {2,3}; z fails" is "x = 1". The cells are the first "row R,
/// column C" in the label, and in the reason for a rejection.
MoveFacts factsFromWords(const std::string& label, const std::string& reason);

/// For a move that is named after its cell, what the name says beside: ": 5" for "row 1,
/// column 2: 5", and nothing for "row 1, column 2". None for any other move.
std::optional<std::string> nameBesideCell(const MoveFacts& facts);

}  // namespace backtrack::pictures
