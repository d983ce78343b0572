#pragma once

#include <backtrack/constraints/propagators/circuit.hpp>
#include <backtrack/constraints/propagators/digraph.hpp>
#include <backtrack/constraints/propagators/explanations.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

namespace backtrack::csp {

BACKTRACK_INLINE Circuit::Circuit(std::vector<Variable> successors, Value first)
    : Propagator(successors), next_(std::move(successors)), first_(checkedValue(first)) {}

BACKTRACK_INLINE bool Circuit::isMetBy(const Valuation& value) const {
  if (size() == 1) return false;
  std::int64_t node = 0;
  for (std::int64_t steps = 1; steps <= size(); ++steps) {
    node = value[next_[node]] - first_;
    if (node < 0 || node >= size()) return false;
    const bool isBack = node == 0;
    if (isBack != (steps == size())) return false;
  }
  return true;
}

BACKTRACK_INLINE void Circuit::attach(Wiring& wiring) {
  wiring.wakeOn(scope(), Event::any);
  wiring.cost = Cost::high;
  wiring.ticks = next_.size() * (10 + next_.size() / 2);
  hasPredecessor_ = wiring.addSlots(next_.size());
}

BACKTRACK_INLINE bool Circuit::narrow(Domains& domains) const {
  for (std::int64_t node = 0; node < size(); ++node) {
    if (!domains.keepBetween(next_[node], first_, first_ + size() - 1)) return false;
    if (!domains.remove(next_[node], first_ + node)) return false;
  }
  return keepSuccessorsDistinct(domains) && preventSubtours(domains) &&
         isStronglyConnected(domains);
}

/// A node that has a predecessor can have no other.
BACKTRACK_INLINE bool Circuit::keepSuccessorsDistinct(Domains& domains) const {
  for (std::int64_t node = 0; node < size(); ++node) {
    if (!domains.isFixed(next_[node])) continue;
    const Value value = domains.min(next_[node]);
    const Slot isTaken = hasPredecessor_ + (value - first_);
    if (domains.get(isTaken) != 0) continue;
    domains.set(isTaken, 1);
    for (std::int64_t other = 0; other < size(); ++other) {
      if (other != node && !domains.remove(next_[other], value)) return false;
    }
  }
  return true;
}

/// A path of fixed arcs must not close before it holds every node.
BACKTRACK_INLINE bool Circuit::preventSubtours(Domains& domains) const {
  for (std::int64_t start = 0; start < size(); ++start) {
    if (domains.get(hasPredecessor_ + start) != 0) continue;
    std::int64_t end = start;
    std::int64_t length = 1;
    while (domains.isFixed(next_[end]) && length < size()) {
      end = domains.min(next_[end]) - first_;
      ++length;
    }
    if (length < size() && !domains.remove(next_[end], first_ + start)) return false;
  }
  return true;
}

BACKTRACK_INLINE bool Circuit::isStronglyConnected(const Domains& domains) const {
  thread_local Digraph graph;
  graph.clear();
  for (const Variable x : next_) {
    for (const Value value : domains.values(x)) graph.addArc(static_cast<int>(value - first_));
    graph.endNode();
  }
  const std::span<const int> components = graph.components();
  return std::ranges::adjacent_find(components, std::not_equal_to{}) == components.end();
}

/// Two nodes have the same successor, or no arc leaves some of the nodes.
BACKTRACK_INLINE bool Circuit::explainFailure(Reason& reason) const {
  const auto isInRange = [&](Variable x) {
    return reason.rootBounds(x).least >= first_ && reason.rootBounds(x).most < first_ + size();
  };
  if (!std::ranges::all_of(next_, isInRange)) return false;
  if (explainEqualPair(reason, next_)) return true;
  const auto isAssumed = [&](Variable x) { return reason.isAssumed(x); };
  const std::int64_t likeliest = std::ranges::find_if(next_, isAssumed) - next_.begin();
  for (std::int64_t tries = 0; tries < size(); ++tries) {
    const std::vector<bool> isInside = reachableFrom(reason, (likeliest + tries) % size());
    if (std::ranges::count(isInside, true) == size()) continue;
    for (std::int64_t node = 0; node < size(); ++node) {
      if (!isInside[node]) continue;
      if (reason.isFixed(next_[node])) {
        reason.addValue(next_[node]);
        continue;
      }
      for (std::int64_t other = 0; other < size(); ++other) {
        if (!isInside[other]) reason.add(otherThan(next_[node], first_ + other));
      }
    }
    return true;
  }
  return false;
}

BACKTRACK_INLINE std::vector<bool> Circuit::reachableFrom(const Reason& reason,
                                                          std::int64_t start) const {
  std::vector<bool> isReached(next_.size());
  isReached[start] = true;
  std::vector<std::int64_t> reached{start};
  for (std::size_t i = 0; i < reached.size() && reached.size() < next_.size(); ++i) {
    for (std::int64_t from = 0; from < size(); from += 64) {
      for (const int bit : SetBits(reason.window(next_[reached[i]], first_ + from))) {
        if (!isReached[from + bit]) reached.push_back(from + bit);
        isReached[from + bit] = true;
      }
    }
  }
  return isReached;
}

/// Each node has a predecessor. The propagator stays.
BACKTRACK_INLINE bool Circuit::encode(Encoder& encoder) const {
  if (!encoder.hasRoomFor(next_.size() * next_.size())) return false;
  for (std::int64_t node = 0; node < size(); ++node) {
    std::vector<Atom> arcs;
    arcs.reserve(next_.size());
    for (const Variable x : next_) arcs.push_back(equalTo(x, first_ + node));
    encoder.addClause(std::move(arcs));
  }
  return false;
}

}  // namespace backtrack::csp
