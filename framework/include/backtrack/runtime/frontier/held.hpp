// An open node holds a copy of the problem if that is cheap, so that the search can go on from it
// at once. Any other problem is brought there by moves.
#pragma once

#include <backtrack/runtime/state/state.hpp>
#include <backtrack/values/random.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace backtrack::runtime {

inline constexpr std::size_t mostHeldBytes = 256;

/// A copy that cannot throw allocates nothing, so its size tells all that it costs.
template <class P>
concept CheapToCopy = sizeof(P) <= mostHeldBytes && std::is_nothrow_copy_constructible_v<P>;

/// This does without assignment, which a problem with a reference or a constant lacks.
template <class T>
void overwrite(T& target, const T& source) noexcept {
  std::destroy_at(&target);
  std::construct_at(&target, source);
}

template <class P>
struct Held {
  explicit Held(const P& /*problem*/) {}
};

template <CheapToCopy P>
struct Held<P> {
  explicit Held(const P& problem) : state(problem) {}
  Held(const Held&) = default;
  Held& operator=(const Held& other) noexcept {
    if (this != &other) runtime::overwrite(state, other.state);
    return *this;
  }
  ~Held() = default;

  P state;
};

/// What the members of a problem show at one node.
class Appearance {
 public:
  explicit Appearance(State& state)
      : children(state.children(0, mostCandidates).allowed),
        isComplete_(state.isComplete()),
        key_(state.stateKey()),
        costSoFar_(state.costSoFar()),
        costOrBound_(state.isComplete() ? state.cost() : state.bound()),
        movesToGo_(state.isComplete() ? 0 : state.movesToGo()) {}

  bool operator==(const Appearance& other) const {
    if (isComplete_ != other.isComplete_) return false;
    const auto differ = [](const AnyValue& a, const AnyValue& b) { return a < b || b < a; };
    return children == other.children && key_ == other.key_ && movesToGo_ == other.movesToGo_ &&
           !differ(costSoFar_, other.costSoFar_) && !differ(costOrBound_, other.costOrBound_);
  }

  std::vector<std::size_t> children;

 private:
  static constexpr std::size_t mostCandidates = 256;

  bool isComplete_;
  AnyKey key_;
  AnyValue costSoFar_;
  AnyValue costOrBound_;
  std::uint64_t movesToGo_;
};

/// On one thread, a problem may keep a part of its state in globals, which a copy would not hold.
/// That shows once the moves are undone: the copies from a random path then look different.
template <class Lazy = void>
bool copiesStandAlone(const State& root) {
  constexpr std::size_t mostMoves = 64;
  Random random(0);
  const std::unique_ptr<State> walker = root.copy();
  std::vector<std::pair<std::unique_ptr<State>, Appearance>> copies;
  while (true) {
    copies.emplace_back(walker->copy(), Appearance(*walker));
    const std::vector<std::size_t>& children = copies.back().second.children;
    if (children.empty() || walker->depth() == mostMoves) break;
    walker->apply(children[random.below(children.size())]);
  }
  walker->rewind();
  return std::all_of(copies.begin(), copies.end(),
                     [](const auto& copy) { return Appearance(*copy.first) == copy.second; });
}

}  // namespace backtrack::runtime
