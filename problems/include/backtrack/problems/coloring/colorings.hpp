// The colorings of a graph with K labeled colors. Each is a split into color classes and a naming
// of those classes, so a part of the search that fails does so once, and not K! times.
//
//   backtrack::count(backtrack::ColoringCounter(australia, 3)).value;   // 18
//   backtrack::all(backtrack::Colorings(australia, 3)).value;           // the 18 colorings
#pragma once

#include <backtrack/node_facts.hpp>
#include <backtrack/problems/coloring/dsatur.hpp>
#include <backtrack/view.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <ranges>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace backtrack {

/// Counts the namings of each split without making them.
class ColoringCounter final : public Dsatur {
 public:
  using Dsatur::Dsatur;

  static constexpr bool neverCycles = true;
  std::string stateKey() const { return prospects(); }
  std::size_t keyBytes() const { return prospectsBytes(colors()); }
  NodeFacts nodeFacts() const { return {.key = prospectsText()}; }

  std::uint64_t multiplicity() const {
    std::uint64_t namings = 1;
    for (int named = 0; named < colorsUsed(); ++named) {
      const auto choices = static_cast<std::uint64_t>(colors() - named);
      if (namings > std::numeric_limits<std::uint64_t>::max() / choices) {
        throw std::overflow_error("the number of colorings does not fit in 64 bits");
      }
      namings *= choices;
    }
    return namings;
  }
};

/// The first moves are those of Dsatur. Each later one gives the next class its final color.
class Colorings final {
 public:
  Colorings(Graph graph, int colors) : classes_(std::move(graph), colors) {}

  std::ranges::iota_view<int, int> candidates() const {
    return isNaming() ? std::views::iota(0, classes_.colors()) : classes_.candidates();
  }

  bool allows(int color) const {
    return isNaming() ? std::ranges::find(names_, color) == names_.end() : classes_.allows(color);
  }

  void apply(int color) {
    if (isNaming()) {
      names_.push_back(color);
    } else {
      classes_.apply(color);
    }
  }

  void undo(int color) {
    if (names_.empty()) {
      classes_.undo(color);
    } else {
      names_.pop_back();
    }
  }

  bool isComplete() const { return isNaming() && std::ssize(names_) == classes_.colorsUsed(); }

  /// Which names are taken makes no difference, only how many.
  auto stateKey() const { return std::pair(classes_.prospects(), names_.size()); }
  std::size_t keyBytes() const { return classes_.prospectsBytes(classes_.colors()); }
  static constexpr bool neverCycles = true;

  /// A color from 0 for each vertex.
  std::vector<int> solution() const {
    std::vector<int> colorOf = classes_.solution();
    for (int& color : colorOf) color = names_[color];
    return colorOf;
  }

  std::string describe(int color) const {
    if (!isNaming()) return classes_.describe(color);
    const std::string name = std::to_string(color + 1);
    if (color == std::ssize(names_)) return "keep color " + name;
    return "rename color " + std::to_string(names_.size() + 1) + " to " + name;
  }

  std::string explain(int color) const {
    return isNaming() ? "other vertices have got color " + std::to_string(color + 1)
                      : classes_.explain(color);
  }

  MoveFacts moveFacts(int color) const {
    return isNaming() ? MoveFacts{} : classes_.moveFacts(color);
  }

  NodeFacts nodeFacts() const {
    const std::string renamed = isNaming() ? "; renamed: " + std::to_string(names_.size()) : "";
    return {.key = classes_.prospectsText() + renamed};
  }

  View view() const { return isComplete() ? classes_.viewOf(solution()) : classes_.view(); }

 private:
  bool isNaming() const { return classes_.isComplete(); }

  Dsatur classes_;
  std::vector<int> names_;
};

}  // namespace backtrack
