// State a problem as variables and constraints, and search it like any other Problem.
//
//   backtrack::csp::Model model;
//   const auto x = model.variable("x", 1, 9), y = model.variable("y", 1, 9);
//   model.require(3 * x + 2 * y == 20);
//   backtrack::count(backtrack::csp::Satisfaction(model)).value;   // 3
//
// Beside the standard library, these headers need Boost.dynamic_bitset.
#pragma once

// IWYU pragma: begin_exports
#include <backtrack/constraints/all_different.hpp>
#include <backtrack/constraints/linear.hpp>
#include <backtrack/constraints/minimization.hpp>
#include <backtrack/constraints/model.hpp>
#include <backtrack/constraints/predicate.hpp>
#include <backtrack/constraints/satisfaction.hpp>
#include <backtrack/constraints/table.hpp>
// IWYU pragma: end_exports
