// A variable, and a value for it.
#pragma once

#include <cstdint>

namespace backtrack::csp {

/// Names one variable of a Model, which numbers them from 0.
struct Variable {
  std::uint32_t index = 0;
};

struct Assignment {
  Variable variable;
  int value = 0;
};

}  // namespace backtrack::csp
