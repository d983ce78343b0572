// The parts that know no problem type can be compiled once. `backtrack::framework` defines
// BACKTRACK_COMPILED, and then their headers only declare them. Without it, each such header ends
// by including its `.ipp` file of definitions, so that the framework needs no library.
#pragma once

// The debug mode of libstdc++ changes the layout of containers, which the library does not follow.
#if defined(BACKTRACK_COMPILED) && !defined(_GLIBCXX_DEBUG)
#define BACKTRACK_HEADER_ONLY 0
#define BACKTRACK_INLINE
#else
#define BACKTRACK_HEADER_ONLY 1
#define BACKTRACK_INLINE inline
#endif
