// The ways to choose numbers that add up to a target. It shows pruning, and how to give each result
// once when items repeat: choose among distinct values, in ascending order.
//
//   backtrack::all(backtrack::CombinationSum({1, 2, 1, 3}, 4)).value;   // {1 1 2}, {1 3}
#pragma once

#include <backtrack/contract/text.hpp>
#include <backtrack/node_facts.hpp>
#include <backtrack/problems/combination_sum/stock.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <string>
#include <tuple>
#include <vector>

namespace backtrack {

/// A move is the index of a pile, from which it takes one item. The class is final because a
/// derived one would inherit a key that misses its own state.
class CombinationSum final {
 public:
  static constexpr bool extendsComplete = true;  // zeros and negatives can hit the target again
  static constexpr bool neverCycles = true;

  CombinationSum(const std::vector<std::int64_t>& items, std::int64_t target, bool reuse = false)
      : piles_(stockPiles(items, target, reuse)), missing_(target) {}

  /// From the pile last used, up to the first positive value that overshoots.
  auto candidates() const {
    const std::size_t first = firstPile();
    const auto end =
        std::ranges::upper_bound(piles_.begin() + first, piles_.end(),
                                 std::max<std::int64_t>(missing_, 0), {}, &Pile::value);
    return std::views::iota(first, static_cast<std::size_t>(end - piles_.begin()));
  }

  bool allows(std::size_t pile) const { return piles_[pile].canStartSum(missing_); }

  void apply(std::size_t pile) {
    --piles_[pile].left;
    missing_ -= piles_[pile].value;
    path_.push_back(pile);
  }

  void undo(std::size_t pile) {
    path_.pop_back();
    missing_ += piles_[pile].value;
    ++piles_[pile].left;
  }

  bool isComplete() const { return missing_ == 0; }

  /// Later piles are untouched. In this one, items past the first that overshoots make no
  /// difference.
  auto stateKey() const {
    const std::size_t first = firstPile();
    const Pile pile = first < piles_.size() ? piles_[first] : Pile{};
    const bool isAmple = pile.value > 0 && pile.value * pile.left > missing_;
    return std::tuple(first, isAmple ? -1 : pile.left, missing_);
  }

  std::vector<std::int64_t> solution() const {
    const auto values =
        path_ | std::views::transform([&](auto pile) { return piles_[pile].value; });
    return {values.begin(), values.end()};
  }

  std::string describe(std::size_t pile) const { return "add " + toText(piles_[pile].value); }
  std::string explain(std::size_t) const { return "the items left cannot reach the target"; }
  NodeFacts nodeFacts() const {
    const std::string missing = "missing " + toText(missing_);
    return {.failure = candidates().empty() ? "no item that is left fits the " + missing : "",
            .key = missing + ", with the same items to choose from"};
  }
  std::string view() const { return '{' + toText(solution()) + "}, missing " + toText(missing_); }
  bool operator==(const CombinationSum&) const = default;

 private:
  std::size_t firstPile() const {
    return path_.empty() ? 0 : path_.back() + (piles_[path_.back()].left == 0 ? 1 : 0);
  }

  std::vector<Pile> piles_;
  std::int64_t missing_;
  std::vector<std::size_t> path_;
};

}  // namespace backtrack
