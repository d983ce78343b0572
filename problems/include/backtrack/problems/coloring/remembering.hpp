// The coloring problems with a key. It is as long as the graph has vertices, so it is for small
// graphs, where it pays if there is much to count or the graph falls into loosely joined parts.
//
//   backtrack::count(backtrack::RememberingColoringCounter(pathOf50, 3)).value;   // 3 * 2^49
#pragma once

#include <backtrack/problems/coloring/colorings.hpp>
#include <backtrack/problems/coloring/fewest_colors.hpp>

#include <string>
#include <utility>

namespace backtrack {

struct RememberingColoringCounter : ColoringCounter {
  using ColoringCounter::ColoringCounter;
  static constexpr bool neverCycles = true;
  std::string stateKey() const { return prospects(); }
};

/// Which names are taken makes no difference, only how many.
struct RememberingColorings : Colorings {
  using Colorings::Colorings;
  static constexpr bool neverCycles = true;
  auto stateKey() const { return std::pair(classes().prospects(), namesGiven()); }
};

struct RememberingFewestColors : FewestColors {
  using FewestColors::FewestColors;
  static constexpr bool neverCycles = true;
  auto stateKey() const { return std::pair(dsatur().prospects(), hasChosenK()); }
  int costSoFar() const { return cost(); }
};

}  // namespace backtrack
