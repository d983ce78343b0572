// The rounds of `best`. One holds the cost to beat as 64 bits, so that it can be stored whatever
// its type, and what the problem has learned.
#pragma once

#include <backtrack/problem.hpp>
#include <backtrack/values/round.hpp>

#include <bit>
#include <concepts>
#include <cstdint>
#include <optional>
#include <utility>

namespace backtrack::detail {

template <class Cost>
std::uint64_t bitsOf(Cost cost) {
  if constexpr (std::floating_point<Cost>) return std::bit_cast<std::uint64_t>(double{cost});
  return static_cast<std::uint64_t>(cost);
}

/// Makes a fresh copy of the root that of the round's tree.
template <class P>
void tighten([[maybe_unused]] P& root, [[maybe_unused]] const Round& round) {
  if constexpr (HasRequireBetterThan<P>) {
    using Bits = std::conditional_t<std::floating_point<CostOf<P>>, double, std::uint64_t>;
    if (round.betterThan)
      root.requireBetterThan(static_cast<CostOf<P>>(std::bit_cast<Bits>(*round.betterThan)));
  }
  if constexpr (Learns<P>) {
    if (round.lesson) root.takeLesson(*round.lesson);
  }
}

/// The round after `last`, from the Lesson that a problem has learned where that ends.
Round roundAfter(const Round& last, auto lesson, std::optional<std::uint64_t> toBeat) {
  for (const Weight weight : last.deadEnds) addWeight(lesson.weights, weight);
  return {.number = last.lesson ? last.number + 1 : 0,
          .betterThan = toBeat,
          .budget = lesson.budget,
          .lesson = std::move(lesson)};
}

}  // namespace backtrack::detail
