// The largest boards of the constraint models in csp.hpp.
#pragma once

namespace backtrack {

inline constexpr int maxQueensModelSize = 1000;
inline constexpr int maxQueensPairsModelSize = 100;

}  // namespace backtrack
