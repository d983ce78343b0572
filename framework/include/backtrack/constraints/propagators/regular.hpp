// The variables spell a word that an automaton accepts. This one accepts no two 1s in a row:
//
//   // The start state, the transitions {from, value, to}, and the accepting states.
//   model.require(backtrack::csp::Regular(bits, 0, {{0, 0, 0}, {0, 1, 1}, {1, 0, 0}}, {0, 1}));
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/constraints/kernel/shrinking_set.hpp>
#include <backtrack/values/linkage.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace backtrack::csp {

/// It keeps, for each place in the word, the states that some accepted word passes there. The
/// automaton need not be deterministic.
class Regular final : public Propagator {
 public:
  static constexpr int maxStates = 1'000'000;

  struct Transition {
    int from;
    Value value;
    int to;
  };

  Regular(std::vector<Variable> word, int start, const std::vector<Transition>& transitions,
          std::vector<int> accepting);

  std::string_view kind() const override { return "the automaton"; }
  BACKTRACK_INLINE bool isMetBy(const Valuation& value) const override;
  BACKTRACK_INLINE void attach(Wiring& wiring) override;
  BACKTRACK_INLINE bool narrow(Domains& domains) const override;
  BACKTRACK_INLINE bool explainFailure(Reason& reason) const override;

 private:
  using StateSet = std::vector<std::uint64_t>;

  static void insert(StateSet& states, int state) {
    states[state / 64] |= std::uint64_t{1} << state % 64;
  }

  /// Visits the transitions from a state that is left at this place, on a value that is left.
  void forEachTransition(const Domains& domains, std::size_t place, const auto& visit) const {
    const Variable x = word_[place];
    states_[place].forEach(domains, [&](std::size_t state) {
      for (const Transition& transition : leaving_[state]) {
        if (domains.contains(x, transition.value)) visit(transition);
      }
    });
  }

  void declare(int state);
  StateSet& emptyScratchSet() const;
  bool keepStates(Domains& domains, std::size_t place, const StateSet& kept) const;
  void keepListedStates(Domains& domains, std::size_t place, std::span<const int> states) const;
  bool stepForward(Domains& domains, std::size_t place) const;
  bool stepBack(Domains& domains, std::size_t place, bool& lostStates) const;

  std::vector<Variable> word_;
  int start_;
  std::vector<int> accepting_;
  std::vector<std::vector<Transition>> leaving_;  // by state
  std::vector<ShrinkingSet> states_;              // before each place, and after the last
  Slot sizes_;  // of the domains after the last run; -1 before the first
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/propagators/regular.ipp>
#endif
