// State a problem as variables and constraints, and search it like any other Problem.
//
//   backtrack::csp::Model model;
//   const auto x = model.variable("x", 1, 9), y = model.variable("y", 1, 9);
//   model.require(3 * x + 2 * y == 20);
//   backtrack::count(backtrack::csp::Solver(model)).value;   // 3
#pragma once

// Programs for judges often `#define int long long`.
#pragma push_macro("int")
#undef int

// IWYU pragma: begin_exports
#include <backtrack/constraints/all_different.hpp>
#include <backtrack/constraints/expressions.hpp>
#include <backtrack/constraints/globals/cardinality.hpp>
#include <backtrack/constraints/globals/circuit.hpp>
#include <backtrack/constraints/globals/cumulative.hpp>
#include <backtrack/constraints/globals/inverse.hpp>
#include <backtrack/constraints/globals/lex.hpp>
#include <backtrack/constraints/globals/no_overlap.hpp>
#include <backtrack/constraints/globals/regular.hpp>
#include <backtrack/constraints/linear.hpp>
#include <backtrack/constraints/minimization.hpp>
#include <backtrack/constraints/model.hpp>
#include <backtrack/constraints/predicate.hpp>
#include <backtrack/constraints/satisfaction.hpp>
#include <backtrack/constraints/solver.hpp>
#include <backtrack/constraints/table.hpp>
// IWYU pragma: end_exports

#pragma pop_macro("int")
