// Finds where the rows of a file begin and end.
#pragma once

#include <backtrack/problems/tables/table.hpp>

namespace backtrack::tables {

/// `text` is what `lines.rest()` gave.
Records readRecords(std::string text, const LineReader& lines, const Dialect& dialect);

}  // namespace backtrack::tables
