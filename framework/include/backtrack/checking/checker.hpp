// The door to the checker.
#pragma once

#include <backtrack/checking/report.hpp>
#include <backtrack/options.hpp>
#include <backtrack/runtime/state/described_state.hpp>
#include <backtrack/values/linkage.hpp>

namespace backtrack::checking {

template <class Lazy = void>
CheckReport check(const runtime::DescribedState& root, const Options& options);

}  // namespace backtrack::checking

#if BACKTRACK_HEADER_ONLY
#include <backtrack/checking/checker.ipp>
#endif
