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
#include <backtrack/calls.hpp>
#include <backtrack/constraints/model/expressions.hpp>
#include <backtrack/constraints/model/model.hpp>
#include <backtrack/constraints/propagators/all_different.hpp>
#include <backtrack/constraints/propagators/cardinality.hpp>
#include <backtrack/constraints/propagators/circuit.hpp>
#include <backtrack/constraints/propagators/cumulative.hpp>
#include <backtrack/constraints/propagators/inverse.hpp>
#include <backtrack/constraints/propagators/lex.hpp>
#include <backtrack/constraints/propagators/no_overlap.hpp>
#include <backtrack/constraints/propagators/predicate.hpp>
#include <backtrack/constraints/propagators/regular.hpp>
#include <backtrack/constraints/propagators/table.hpp>
#include <backtrack/constraints/search/solver.hpp>
#include <backtrack/constraints/search/why.hpp>
#include <backtrack/constraints/textbook/minimization.hpp>
#include <backtrack/constraints/textbook/satisfaction.hpp>
#include <backtrack/core.hpp>
// IWYU pragma: end_exports

namespace backtrack::csp {

// Within this namespace, the `count` of expressions would otherwise hide the call.
using backtrack::count;

}  // namespace backtrack::csp

#pragma pop_macro("int")
