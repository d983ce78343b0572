// Exact cover by Knuth's Algorithm X: take the primary item that the fewest options can still cover
// (ties to the first), and try each of those options. Two problems search this one tree.
//
//   if (backtrack::BitsetCover::suits(*table)) backtrack::count(backtrack::BitsetCover(table));
//   else backtrack::count(backtrack::SparseCover(table));
#pragma once

// IWYU pragma: begin_exports
#include <backtrack/problems/exact_cover/bitset.hpp>
#include <backtrack/problems/exact_cover/sparse.hpp>
#include <backtrack/problems/exact_cover/table.hpp>
// IWYU pragma: end_exports
