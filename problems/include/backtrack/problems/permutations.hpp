// The arrangements of some items. Repeated items give each arrangement once.
//
//   backtrack::all(backtrack::Permutations(std::vector{1, 2, 3})).value;      // all 6
//   backtrack::all(backtrack::Permutations(std::vector{1, 2, 3}, 2)).value;   // of 2 items each
#pragma once

// IWYU pragma: begin_exports
#include <backtrack/problems/permutations/swap.hpp>
#include <backtrack/problems/permutations/used.hpp>
// IWYU pragma: end_exports
