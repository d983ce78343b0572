// Tasks that wait for each other in a circle, as in a < b < c < a, make propagation push their
// bounds through the whole domain, a step at a time. With Unix times that would never end. So a
// propagation that takes long is checked for such a cycle.
#pragma once

#include <backtrack/constraints/kernel/network.hpp>
#include <backtrack/constraints/kernel/relaxation.hpp>
#include <backtrack/constraints/propagators/equation.hpp>
#include <backtrack/constraints/propagators/linear.hpp>
#include <backtrack/constraints/propagators/reified.hpp>
#include <backtrack/contract/interruption.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace backtrack::csp {

/// It is due if it has found a cycle, or if the limits are. Its work grows with that of the
/// propagation.
class CycleWatch final : public detail::Interrupter {
 public:
  CycleWatch(const ConstraintNetwork& network, const Domains& domains,
             const detail::Interrupter* limits)
      : network_(network), domains_(domains), limits_(limits) {}

  bool isDue() const override {
    constexpr std::size_t firstCheck = 4096;
    constexpr std::size_t workPerPoll = 256;
    ++polls_;
    if (polls_ >= firstCheck && std::has_single_bit(polls_))
      hasFoundCycle_ = hasCycle(workPerPoll * polls_);
    return hasFoundCycle_ || (limits_ != nullptr && limits_->isDue());
  }

  /// Then there is no solution.
  bool hasFoundCycle() const { return hasFoundCycle_; }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  /// later >= earlier + delay
  struct Precedence {
    std::uint32_t earlier;
    std::uint32_t later;
    Wide delay;
  };

  std::vector<Precedence> precedences() const {
    constexpr std::size_t maxAddends = 6;
    Relaxation relaxation{domains_};
    for (const ConstraintNetwork::Entry& entry : network_.entries()) {
      const Propagator* constraint = entry.propagator.get();
      const bool isSum = dynamic_cast<const Linear*>(constraint) != nullptr ||
                         dynamic_cast<const Equation*>(constraint) != nullptr ||
                         dynamic_cast<const Reified*>(constraint) != nullptr;
      if (isSum) constraint->relax(relaxation);
    }
    std::vector<Precedence> found;
    for (const Addends& sum : relaxation.inequalities) {
      if (sum.size() <= maxAddends) addPrecedences(sum, found);
    }
    return found;
  }

  /// The sum is at most zero. Two of its variables make a precedence, with the rest at its least.
  void addPrecedences(const Addends& sum, std::vector<Precedence>& found) const {
    const auto leastOf = [this](const Addend& addend) {
      return std::min(addend.at(addend.operand.min(domains_)),
                      addend.at(addend.operand.max(domains_)));
    };
    Wide least = 0;
    for (const Addend& addend : sum) {
      if (addend.within) return;
      least += leastOf(addend);
    }
    for (const Addend& earlier : sum) {
      for (const Addend& later : sum) {
        if (earlier.coefficient != 1 || later.coefficient != -1) continue;
        if (!earlier.operand.isVariable() || !later.operand.isVariable()) continue;
        found.push_back({earlier.operand.variable().index, later.operand.variable().index,
                         least - leastOf(earlier) - leastOf(later)});
      }
    }
  }

  /// This is Bellman and Ford's method. If the variables that pushed each other last form a cycle,
  /// its delays add up to more than zero.
  bool hasCycle(std::size_t maxWork) const {
    const std::vector<Precedence> arcs = precedences();
    std::vector<Wide> times(domains_.variableCount());
    std::vector<std::uint32_t> pushedBy(times.size(), none);
    for (std::size_t work = 0; work < maxWork; work += arcs.size() + times.size()) {
      bool hasPushed = false;
      for (const auto& [earlier, later, delay] : arcs) {
        if (times[later] >= times[earlier] + delay) continue;
        times[later] = times[earlier] + delay;
        pushedBy[later] = earlier;
        hasPushed = true;
      }
      if (!hasPushed) return false;
      if (leadsInCircle(pushedBy)) return true;
    }
    return false;
  }

  static bool leadsInCircle(const std::vector<std::uint32_t>& next) {
    std::vector<std::uint32_t> reachedFrom(next.size(), none);
    for (std::uint32_t start = 0; start < next.size(); ++start) {
      std::uint32_t node = start;
      for (; node != none && reachedFrom[node] == none; node = next[node])
        reachedFrom[node] = start;
      if (node != none && reachedFrom[node] == start) return true;
    }
    return false;
  }

  const ConstraintNetwork& network_;
  const Domains& domains_;
  const detail::Interrupter* limits_;
  mutable std::size_t polls_ = 0;
  mutable bool hasFoundCycle_ = false;
};

}  // namespace backtrack::csp
