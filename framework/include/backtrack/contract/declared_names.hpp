// Tells whether a class declares a name at all, so that a wrong member is not taken for a missing
// one.
#pragma once

#include <backtrack/problem.hpp>

#include <type_traits>

namespace backtrack::detail {

struct MemberNames {
  int candidates;
  int isComplete;
#define BACKTRACK_NAME(name, ...) int name;
  BACKTRACK_OPTIONAL_MEMBERS(BACKTRACK_NAME)
#undef BACKTRACK_NAME
};

struct NoNames {};

// A name is ambiguous in this class exactly when P declares it too, even overloaded or private.
template <class P>
struct NameProbe : std::conditional_t<std::is_final_v<P>, NoNames, P>, MemberNames {};

#define BACKTRACK_DECLARES(name) \
  ((!requires { &NameProbe<P>::name; } || requires { &P::name; }) && !BACKTRACK_IS_DATA(name))

}  // namespace backtrack::detail
