// The subsets of some items. Repeated items give each subset once.
//
//   backtrack::all(backtrack::Subsets(std::vector{1, 2, 3})).value;      // all 8
//   backtrack::all(backtrack::Subsets(std::vector{1, 2, 3}, 2)).value;   // of 2 items each
#pragma once

// IWYU pragma: begin_exports
#include <backtrack/problems/subsets/extend.hpp>
#include <backtrack/problems/subsets/include_exclude.hpp>
// IWYU pragma: end_exports
