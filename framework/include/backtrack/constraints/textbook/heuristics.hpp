// How the textbook searches a model: how much it infers, which variable it takes next, and which
// value first.
//
//   backtrack::csp::Satisfaction(model, {.inference = backtrack::csp::Inference::forward,
//                                        .variableOrder = backtrack::csp::VariableOrder::input});
#pragma once

#include <backtrack/constraints/model/plan.hpp>

#include <cstdint>

namespace backtrack::csp {

enum class Inference : std::uint8_t {
  none,     ///< test each value against the assignments so far
  forward,  ///< remove the values that an assignment rules out
  arc,      ///< go on removing until every value has support; bounds only, for linear sums
  ac3,      ///< the same by the textbook's queue of arcs, which is slower and can be traced
};

struct Heuristics {
  Inference inference = Inference::arc;
  VariableOrder variableOrder = VariableOrder::mrv;
  ValueOrder valueOrder = ValueOrder::ascending;
};

}  // namespace backtrack::csp
