// What the framework needs of <cmath>. Where the compiler has it built in, that header is left out:
// it would make a small program's compilation a sixth longer, and take names such as y1.
#pragma once

#ifdef __GNUC__
#define BACKTRACK_MATH(name) __builtin_##name
#else
#include <cmath>
#define BACKTRACK_MATH(name) std::name
#endif

namespace backtrack::detail {

inline bool isFinite(double value) { return BACKTRACK_MATH(isfinite)(value) != 0; }
inline double squareRoot(double value) { return BACKTRACK_MATH(sqrt)(value); }
inline double hypotenuse(double one, double other) { return BACKTRACK_MATH(hypot)(one, other); }
inline double halved(double value, int times) { return BACKTRACK_MATH(ldexp)(value, -times); }

}  // namespace backtrack::detail

#undef BACKTRACK_MATH
