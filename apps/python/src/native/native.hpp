// The subjects that are written in C++.
#pragma once

#include "subject.hpp"

#include <backtrack/constraints/branching/settings.hpp>
#include <backtrack/constraints/model/model.hpp>
#include <backtrack/constraints/textbook/heuristics.hpp>
#include <backtrack/contract/interruption.hpp>
#include <backtrack/problems/queens/board.hpp>

#include <string>

namespace backtrack::python {

// `callsPython` says that the model has a predicate that is written in Python. These two propagate
// at the root, and throw Interrupted if `limits` is due before that ends.
SharedSubject solverOf(const csp::Model& model, csp::SolverSettings settings, bool callsPython,
                       const detail::Interrupter& limits);
SharedSubject textbookSearchOf(const csp::Model& model, csp::Heuristics heuristics,
                               bool callsPython, const detail::Interrupter& limits);

/// The strategy is "bitmask", "mrv" or "split".
SharedSubject queensOn(const QueensBoard& board, const std::string& strategy);
/// By the strategy "split".
SharedSubject queensOnGpu(const QueensBoard& board);

}  // namespace backtrack::python
