#pragma once

#include <backtrack/constraints/propagators/regular.hpp>
#include <backtrack/constraints/propagators/support.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

namespace backtrack::csp {

BACKTRACK_INLINE Regular::Regular(std::vector<Variable> word, int start,
                                  const std::vector<Transition>& transitions,
                                  std::vector<int> accepting)
    : Propagator(word), word_(std::move(word)), start_(start), accepting_(std::move(accepting)) {
  declare(start);
  for (const int state : accepting_) declare(state);
  for (const Transition& transition : transitions) {
    declare(transition.from);
    declare(transition.to);
    leaving_[transition.from].push_back(transition);
  }
}

BACKTRACK_INLINE void Regular::declare(int state) {
  if (state < 0 || state >= maxStates)
    throw std::invalid_argument("the states of an automaton must be from 0 to 999999");
  leaving_.resize(std::max<std::size_t>(leaving_.size(), state + 1));
}

BACKTRACK_INLINE bool Regular::isMetBy(const Valuation& value) const {
  std::set<int> states{start_};
  for (const Variable x : word_) {
    std::set<int> next;
    for (const int state : states) {
      for (const Transition& transition : leaving_[state]) {
        if (transition.value == value[x]) next.insert(transition.to);
      }
    }
    states = std::move(next);
  }
  return std::ranges::any_of(accepting_, [&](int state) { return states.contains(state); });
}

BACKTRACK_INLINE void Regular::attach(Wiring& wiring) {
  for (std::size_t place = 0; place <= word_.size(); ++place)
    states_.emplace_back(wiring, leaving_.size());
  sizes_ = wiring.addSlots(word_.size(), -1);
  wiring.wakeOn(scope(), Event::any);
  wiring.cost = Cost::high;
  wiring.ticks = word_.size() * (4 + leaving_.size());
}

/// Goes forward from each variable that has shrunk, and then back, as far as states are lost.
BACKTRACK_INLINE bool Regular::narrow(Domains& domains) const {
  if (word_.empty()) return holds({});
  const bool isFirstRun = domains.get(sizes_) < 0;
  if (isFirstRun) {
    keepListedStates(domains, 0, std::span(&start_, 1));
    keepListedStates(domains, word_.size(), accepting_);
  }
  thread_local std::vector<char> isStale;
  isStale.resize(word_.size());
  bool lostStates = false;
  for (std::size_t place = 0; place < word_.size(); ++place) {
    const bool needsStep = lostStates || domains.size(word_[place]) != domains.get(sizes_ + place);
    isStale[place] = needsStep ? 1 : 0;
    if (needsStep) lostStates = stepForward(domains, place);
  }
  lostStates = false;
  for (std::size_t left = word_.size(); left > 0; --left) {
    const std::size_t place = left - 1;
    const bool needsStep = lostStates || isStale[place] != 0;
    if (needsStep && !stepBack(domains, place, lostStates)) return false;
  }
  return true;
}

/// Each thread has one such set, so it is valid only until the next call.
BACKTRACK_INLINE Regular::StateSet& Regular::emptyScratchSet() const {
  thread_local StateSet states;
  states.resize((leaving_.size() + 63) / 64);
  for (std::uint64_t& word : states) word = 0;
  return states;
}

/// Returns whether any state was lost.
BACKTRACK_INLINE bool Regular::keepStates(Domains& domains, std::size_t place,
                                          const StateSet& kept) const {
  bool lost = false;
  for (std::size_t word = 0; word < kept.size(); ++word)
    lost |= states_[place].keep(domains, word, kept[word]);
  return lost;
}

BACKTRACK_INLINE void Regular::keepListedStates(Domains& domains, std::size_t place,
                                                std::span<const int> states) const {
  StateSet& kept = emptyScratchSet();
  for (const int state : states) insert(kept, state);
  keepStates(domains, place, kept);
}

/// Keeps the states after this place that can be reached, and returns whether any was lost.
BACKTRACK_INLINE bool Regular::stepForward(Domains& domains, std::size_t place) const {
  StateSet& reached = emptyScratchSet();
  forEachTransition(domains, place, [&](Transition transition) { insert(reached, transition.to); });
  return keepStates(domains, place + 1, reached);
}

/// Keeps the states and values at this place that lead on, and returns whether a value is left.
BACKTRACK_INLINE bool Regular::stepBack(Domains& domains, std::size_t place,
                                        bool& lostStates) const {
  StateSet& leadingOn = emptyScratchSet();
  Support values(domains, word_[place]);
  forEachTransition(domains, place, [&](Transition transition) {
    if (!states_[place + 1].contains(domains, transition.to)) return;
    insert(leadingOn, transition.from);
    values.add(transition.value);
  });
  lostStates = keepStates(domains, place, leadingOn);
  if (!values.enforce(domains)) return false;
  // Where a variable repeats, one place narrows another, so that none is ever up to date.
  const bool hasRepeats = scope().size() != word_.size();
  const Value size = hasRepeats ? 0 : domains.size(word_[place]);
  if (size != domains.get(sizes_ + place)) domains.set(sizes_ + place, size);
  return true;
}

/// Goes forward through all values, lost ones too, except where a lost value would lead to a state
/// from which the word can be completed. Those values are the reason.
BACKTRACK_INLINE bool Regular::explainFailure(Reason& reason) const {
  const std::size_t stateCount = leaving_.size();
  const auto forEachAtRoot = [&](std::size_t place, const auto& visit) {
    forEachTransition(reason.atRoot(), place, visit);
  };
  std::vector<std::vector<bool>> leadsToEnd(word_.size() + 1, std::vector<bool>(stateCount));
  for (const int state : accepting_) leadsToEnd.back()[state] = true;
  for (std::size_t left = word_.size(); left > 0; --left) {
    forEachAtRoot(left - 1, [&](Transition transition) {
      if (leadsToEnd[left][transition.to] && reason.contains(word_[left - 1], transition.value))
        leadsToEnd[left - 1][transition.from] = true;
    });
  }
  if (leadsToEnd.front()[start_]) return false;  // which takes a variable that repeats

  std::vector<bool> isReached(stateCount);
  isReached[start_] = true;
  for (std::size_t place = 0; place < word_.size(); ++place) {
    const Variable x = word_[place];
    std::set<Value> barred;
    forEachAtRoot(place, [&](Transition transition) {
      if (isReached[transition.from] && leadsToEnd[place + 1][transition.to])
        barred.insert(transition.value);
    });
    for (const Value value : barred) reason.add(otherThan(x, value));
    std::vector<bool> isReachedNext(stateCount);
    forEachAtRoot(place, [&](Transition transition) {
      if (!isReached[transition.from] || barred.contains(transition.value)) return;
      if (!reason.isFree(otherThan(x, transition.value))) isReachedNext[transition.to] = true;
    });
    isReached = std::move(isReachedNext);
  }
  return true;
}

}  // namespace backtrack::csp
