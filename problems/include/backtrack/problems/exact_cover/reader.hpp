// Reads an exact-cover problem in Knuth's DLX text format, or as a matrix of zeros and ones.
//
//   const auto table = backtrack::readExactCover(lines);
//   backtrack::count(backtrack::SparseCover(table));
#pragma once

#include <backtrack/problems/exact_cover/table.hpp>
#include <backtrack/problems/input.hpp>
#include <backtrack/problems/tables/choices.hpp>

#include <memory>
#include <string_view>

namespace backtrack {

inline constexpr std::string_view coverFormatNames = "dlx, matrix";

/// An option without a primary item is in no solution, and is left out.
std::shared_ptr<const CoverTable> readExactCover(LineReader& lines,
                                                 const tables::Choices& choices = {});

}  // namespace backtrack
