// The variants of N-Queens that courses and puzzle books set. A QueensVariant states the rules, and
// the problems search under its attack relation.
//
//   using namespace backtrack;
//   count(PeacefulQueens({.rows = 13, .columns = 13, .toroidal = true})).value;   // 4,524
//   count(DominatingQueens({.rows = 8, .columns = 8, .queens = 5, .dominate = true})).value;
#pragma once

// IWYU pragma: begin_exports
#include <backtrack/problems/queens/board.hpp>
#include <backtrack/problems/queens/obstacle.hpp>
#include <backtrack/problems/queens/questions.hpp>
#include <backtrack/problems/queens/symmetry.hpp>
#include <backtrack/problems/queens/variants/counter.hpp>
#include <backtrack/problems/queens/variants/dominating.hpp>
#include <backtrack/problems/queens/variants/mrv.hpp>
#include <backtrack/problems/queens/variants/peaceful.hpp>
#include <backtrack/problems/queens/variants/regions.hpp>
#include <backtrack/problems/queens/verify.hpp>
// IWYU pragma: end_exports
