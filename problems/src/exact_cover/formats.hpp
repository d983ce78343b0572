// The formats of an exact-cover file, each defined in the file of its name. `reader.cpp` chooses.
#pragma once

#include <backtrack/problems/exact_cover/table.hpp>
#include <backtrack/problems/input.hpp>

namespace backtrack::detail {

CoverTable readDlx(LineReader& lines);
CoverTable readCoverMatrix(LineReader& lines);

/// Whether the first rows below any headings have zeros and ones, perhaps with a faulty cell.
bool startsLikeCoverMatrix(LineReader& lines);

}  // namespace backtrack::detail
