// Reads Knuth's DLX text format: a line of items, with the secondary ones after a lone bar, and
// then an option to a line. Lines that start with a bar are comments.
//
//   const backtrack::CoverFile file = backtrack::readExactCover(lines);
//   backtrack::count(backtrack::SparseCover(file.table));
#pragma once

#include <backtrack/problems/exact_cover/table.hpp>
#include <backtrack/problems/input.hpp>

#include <memory>
#include <optional>
#include <string>

namespace backtrack {

struct CoverFile {
  std::shared_ptr<const CoverTable> table;
  std::optional<std::string> warning;  ///< that options without a primary item were dropped
};

CoverFile readExactCover(LineReader& lines);

}  // namespace backtrack
