// What the framework needs of <cmath>, a header that would make a small program's compilation a
// sixth longer.
#pragma once

namespace backtrack::detail {

inline bool isFinite(double value) { return __builtin_isfinite(value) != 0; }
inline double squareRoot(double value) { return __builtin_sqrt(value); }
inline double hypotenuse(double first, double second) { return __builtin_hypot(first, second); }
inline double halved(double value, int times) { return __builtin_ldexp(value, -times); }

}  // namespace backtrack::detail
