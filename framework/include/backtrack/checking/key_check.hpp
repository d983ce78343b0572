// Tests whether two nodes with equal keys have the same subtree, by walking down from both in step.
#pragma once

#include <backtrack/runtime/state/described_state.hpp>
#include <backtrack/values/random.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::checking {

template <class Lazy>
class KeyCheck {
 public:
  KeyCheck(const runtime::DescribedState& root, const Path& one, const Path& other, Random& random)
      : root_(root), random_(random), one_(replay(one)), other_(replay(other)) {}

  /// Follows one random path. What it tells completes "they have equal keys, but ...".
  std::optional<std::string> difference() {
    constexpr std::size_t mostMoves = 100;
    const runtime::AnyValue soFar = one_->costSoFar();
    const runtime::AnyValue otherSoFar = other_->costSoFar();
    for (std::size_t moves = 0; moves < mostMoves; ++moves) {
      const std::string when =
          moves == 0 ? "" : std::to_string(moves) + " of the same moves later, ";
      if (one_->isComplete() != other_->isComplete()) return when + "only one is complete";
      if (one_->isComplete() && one_->multiplicity() != other_->multiplicity())
        return when + "their multiplicities differ";
      if (one_->isComplete() && !foretellsCosts(soFar, otherSoFar)) {
        return when + "they cost " + root_.costText(one_->cost()) + " and " +
               root_.costText(other_->cost()) + ", which costSoFar() did not foretell";
      }
      std::vector<Child> ones = childrenOf(*one_);
      std::vector<Child> others = childrenOf(*other_);
      if (ones.size() != others.size()) {  // perhaps it spares itself a move back to its path
        std::erase_if(ones, [this](const Child& child) { return isAbove(child.key); });
        std::erase_if(others, [this](const Child& child) { return isAbove(child.key); });
      }
      if (ones.size() != others.size()) {
        return when + "one has " + std::to_string(ones.size()) + " children and the other " +
               std::to_string(others.size());
      }
      if (!descend(ones, others)) break;
    }
    return std::nullopt;
  }

 private:
  struct Child {
    std::size_t move;
    runtime::AnyKey key;
  };

  std::unique_ptr<runtime::State> replay(const Path& path) {
    std::unique_ptr<runtime::State> state = root_.copy();
    for (const std::size_t move : path) {
      above_.push_back(state->stateKey());
      state->apply(move);
    }
    return state;
  }

  /// Of the two complete nodes. Costs so far that cannot be compared promise nothing.
  bool foretellsCosts(const runtime::AnyValue& soFar, const runtime::AnyValue& otherSoFar) const {
    const bool isCheaper = one_->cost() < other_->cost();
    const bool isDearer = other_->cost() < one_->cost();
    if (soFar < otherSoFar) return isCheaper;
    if (otherSoFar < soFar) return isDearer;
    if (soFar == otherSoFar) return !isCheaper && !isDearer;
    return true;
  }

  bool isAbove(const runtime::AnyKey& key) const {
    return std::find(above_.begin(), above_.end(), key) != above_.end();
  }

  static std::vector<Child> childrenOf(runtime::State& state) {
    std::vector<Child> children;
    for (const std::size_t move : state.children(0, runtime::mostCheckedCandidates).allowed) {
      state.apply(move);
      children.push_back({move, state.stateKey()});
      state.undo();
    }
    return children;
  }

  /// A key may join states that mirror each other, so children pair up by key, and else by place.
  bool descend(const std::vector<Child>& ones, const std::vector<Child>& others) {
    if (ones.empty()) return false;
    const std::size_t place = random_.below(ones.size());
    auto twin = others.begin() + static_cast<std::ptrdiff_t>(place);
    if (!(twin->key == ones[place].key)) {
      const auto sameKey = std::ranges::find(others, ones[place].key, &Child::key);
      if (sameKey == others.end() && (isAbove(twin->key) || isAbove(ones[place].key))) return false;
      if (sameKey != others.end()) twin = sameKey;
    }
    above_.push_back(one_->stateKey());
    above_.push_back(other_->stateKey());
    one_->apply(ones[place].move);
    other_->apply(twin->move);
    return true;
  }

  const runtime::DescribedState& root_;
  Random& random_;
  std::vector<runtime::AnyKey> above_;
  std::unique_ptr<runtime::State> one_;
  std::unique_ptr<runtime::State> other_;
};

}  // namespace backtrack::checking
