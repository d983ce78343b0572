// A problem cannot change its tree while that is walked, but it can learn between rounds.
//
//   backtrack::Lesson lessonLearned() const;      // asked of the root, and where a round ends
//   void takeLesson(const backtrack::Lesson&);    // told to the root of the next round
//   std::optional<std::size_t> culprit() const;   // asked at each dead end
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace backtrack {

struct Weight {
  std::size_t culprit = 0;
  std::uint64_t count = 0;

  bool operator==(const Weight&) const = default;
};

/// Sorted by culprit.
using Weights = std::vector<Weight>;

/// Adds to Weights. It is a template so that a program that learns nothing does not compile it.
void addWeight(auto& weights, Weight more) {
  auto place = std::ranges::lower_bound(weights, more.culprit, {}, &Weight::culprit);
  if (place == weights.end() || place->culprit != more.culprit)
    place = weights.insert(place, {more.culprit});
  place->count += more.count;
}

struct Lesson {
  std::vector<std::vector<std::uint64_t>> notes{};  ///< only the problem reads these
  Weights weights{};  ///< the engine adds the dead ends of a round that had a budget
  std::optional<std::uint64_t> budget{};  ///< the nodes after which the next round ends

  bool operator==(const Lesson&) const = default;
};

}  // namespace backtrack
