// Everything needed to write a problem and search it. Needs only the standard library.
//
//   auto total = backtrack::count(problem, {.threads = 4}).value;
//   for (const auto& solution : backtrack::solutions(problem)) print(solution);
//   std::cout << backtrack::check(problem);
#pragma once

// Programs for judges often `#define int long long`.
#pragma push_macro("int")
#undef int

// IWYU pragma: begin_exports
#include <backtrack/calls.hpp>
#include <backtrack/check.hpp>
#include <backtrack/conflict_set.hpp>
#include <backtrack/estimate.hpp>
#include <backtrack/graph_view.hpp>
#include <backtrack/grid.hpp>
#include <backtrack/node_facts.hpp>
#include <backtrack/problem.hpp>
#include <backtrack/search.hpp>
#include <backtrack/set_bits.hpp>
#include <backtrack/trail.hpp>
#include <backtrack/view.hpp>
// IWYU pragma: end_exports

#pragma pop_macro("int")
