// With core.hpp alone, a call that is given options gets one error, which names the header to add.
#pragma once

#include <backtrack/problem.hpp>
#include <backtrack/values/optimum.hpp>
#include <backtrack/values/wide_count.hpp>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <vector>

namespace backtrack {

namespace detail {

struct AnyOption {
  AnyOption() = default;
  template <class T>
  AnyOption(const T& /*value*/) {}  // NOLINT(google-explicit-constructor)
  AnyOption(unsigned /*index*/, unsigned /*count*/) {}
};

/// Takes the braces that `Options` would, so it has the same members in the same order.
struct OptionsStandIn {
  AnyOption threads, timeLimit, nodeLimit, solutionLimit, stopToken, seed, probes, onProgress,
      progressEvery, resume, onSnapshot, snapshotEvery, shard, sliceSteps, memoryLimit, memo, order,
      backtracking, countsChecks;
};

template <class P>
struct CallOn {};

/// calls.hpp declares `takesOptions`.
template <class P>
concept LacksOptions = !requires(CallOn<P> call) { takesOptions(call); };

template <class P>
[[noreturn]] void refuseOptions() {
  static_assert(!LacksOptions<P>,
                "backtrack: options need `#include <backtrack/backtrack.hpp>`; core.hpp has only "
                "the calls without them");
  std::terminate();
}

}  // namespace detail

template <detail::LacksOptions P>
Result<std::uint64_t> count(const P& /*problem*/, detail::OptionsStandIn /*options*/) {
  detail::refuseOptions<P>();
}

template <class T, detail::LacksOptions P>
Result<T> countAs(const P& /*problem*/, detail::OptionsStandIn /*options*/) {
  detail::refuseOptions<P>();
}

template <detail::LacksOptions P, class Visit>
Result<std::uint64_t> forEach(const P& /*problem*/, const Visit& /*visit*/,
                              detail::OptionsStandIn /*options*/) {
  detail::refuseOptions<P>();
}

// Clang forms a return type before it checks the concept, and a State has no SolutionOf. The second
// parameter rules a State out sooner.

template <detail::LacksOptions P, class = MoveOf<P>>
Result<std::vector<SolutionOf<P>>> all(const P& /*problem*/, detail::OptionsStandIn /*options*/) {
  detail::refuseOptions<P>();
}

template <detail::LacksOptions P, class = MoveOf<P>>
Result<std::optional<SolutionOf<P>>> first(const P& /*problem*/,
                                           detail::OptionsStandIn /*options*/) {
  detail::refuseOptions<P>();
}

template <detail::LacksOptions P, class = MoveOf<P>>
Optimum<SolutionOf<P>, CostOf<P>> best(const P& /*problem*/, detail::OptionsStandIn /*options*/) {
  detail::refuseOptions<P>();
}

template <detail::LacksOptions P, class = MoveOf<P>>
Result<std::optional<SolutionOf<P>>> shortest(const P& /*problem*/,
                                              detail::OptionsStandIn /*options*/) {
  detail::refuseOptions<P>();
}

template <detail::LacksOptions P, class = MoveOf<P>>
Result<std::optional<SolutionOf<P>>> nth(const P& /*problem*/, const WideCount& /*k*/,
                                         detail::OptionsStandIn /*options*/) {
  detail::refuseOptions<P>();
}

template <detail::LacksOptions P, class = MoveOf<P>>
Result<std::vector<SolutionOf<P>>> sample(const P& /*problem*/, std::size_t /*k*/,
                                          detail::OptionsStandIn /*options*/) {
  detail::refuseOptions<P>();
}

}  // namespace backtrack
