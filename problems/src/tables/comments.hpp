// A spreadsheet puts no quotes around a name such as `#1 boiler` or `% scrap`, so its row looks
// like a comment.
#pragma once

#include <backtrack/problems/tables/table.hpp>

namespace backtrack::tables {

/// Throws if a comment is shaped like the row next to it, and starts as a name might.
void refuseRowsAsComments(const Table& table);

}  // namespace backtrack::tables
