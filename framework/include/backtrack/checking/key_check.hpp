// Tests whether two nodes with equal keys have the same subtree, or whether the one that has spent
// less of the resources can do all that the other can. It walks down from both in step.
#pragma once

#include <backtrack/checking/wording.hpp>
#include <backtrack/runtime/state/described_state.hpp>
#include <backtrack/values/random.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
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
    const runtime::AnyValue soFar = one_->costSoFar();
    const runtime::AnyValue otherSoFar = other_->costSoFar();
    for (std::size_t moves = 0; moves < mostMoves; ++moves) {
      const std::string when = wordsForAfter(moves);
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

  /// The same if the first has no greater resources. Here the other chooses the path.
  std::optional<std::string> shortfall() {
    const bool mustNotCostMore = detail::isProvedAtMost(one_->costSoFar(), other_->costSoFar());
    for (std::size_t moves = 0; moves < mostMoves; ++moves) {
      const std::string when = wordsForAfter(moves);
      if (other_->isComplete()) {
        if (!one_->isComplete()) return when + "only the other is complete";
        if (mustNotCostMore && other_->cost() < one_->cost()) {
          return when + "it costs " + root_.costText(one_->cost()) + " and the other only " +
                 root_.costText(other_->cost());
        }
      }
      if (one_->isComplete() && !root_.members.extendsComplete) break;
      const std::vector<Child> ones = childrenOf(*one_);
      std::vector<Child> others = childrenOf(*other_);
      std::erase_if(others, [this](const Child& child) { return isKeyAbove(child.key); });
      for (const Child& child : others) {
        if (counterpartOf(child, ones) != nullptr) continue;
        return when + "only the other allows the move " + labelOf(*other_, child.move);
      }
      if (others.empty()) break;
      const Child& chosen = others[random_.below(others.size())];
      apply(counterpartOf(chosen, ones)->move, chosen.move);
    }
    return std::nullopt;
  }

 private:
  static constexpr std::size_t mostMoves = 100;

  struct Child {
    std::size_t move;
    runtime::AnyKey key;
    runtime::AnyValue costSoFar;
  };

  static std::string wordsForAfter(std::size_t moves) {
    return moves == 0 ? "" : std::to_string(moves) + " of the same moves later, ";
  }

  /// Candidates that are left out shift the places of the rest, and several may lead to one key. So
  /// this takes the child that looks most like it can stand for the model.
  static const Child* counterpartOf(const Child& model, const std::vector<Child>& children) {
    const auto likeness = [&model](const Child& child) {
      return std::tuple(
          child.key.hashOfKey() == model.key.hashOfKey(), child.key.isNoWorseThan(model.key),
          detail::isProvedAtMost(child.costSoFar, model.costSoFar), child.move == model.move);
    };
    const auto best = std::ranges::max_element(children, {}, likeness);
    return best != children.end() && std::get<0>(likeness(*best)) ? &*best : nullptr;
  }

  bool isKeyAbove(const runtime::AnyKey& key) const {
    return std::ranges::find(above_, key.hashOfKey(), &runtime::AnyKey::hashOfKey) != above_.end();
  }

  std::unique_ptr<runtime::DescribedState> replay(const Path& path) {
    std::unique_ptr<runtime::DescribedState> state = root_.describedCopy();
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
      children.push_back({move, state.stateKey(), state.costSoFar()});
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
    apply(ones[place].move, twin->move);
    return true;
  }

  void apply(std::size_t move, std::size_t otherMove) {
    above_.push_back(one_->stateKey());
    above_.push_back(other_->stateKey());
    one_->apply(move);
    other_->apply(otherMove);
  }

  const runtime::DescribedState& root_;
  Random& random_;
  std::vector<runtime::AnyKey> above_;
  std::unique_ptr<runtime::DescribedState> one_;
  std::unique_ptr<runtime::DescribedState> other_;
};

}  // namespace backtrack::checking
