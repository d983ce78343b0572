// Why some variables cannot all differ: between them they have fewer values than there are
// variables. By Hall's theorem there always is such a set.
#pragma once

#include <backtrack/constraints/kernel/reason.hpp>
#include <backtrack/constraints/propagators/hall_intervals.hpp>
#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace backtrack::csp {

/// Explains it by the bounds alone, with an interval that holds too many variables.
inline bool explainCrowdedInterval(Reason& reason, std::span<const Variable> variables,
                                   std::span<const Value> offsets) {
  const auto boundsOf = [&](std::size_t i) {
    return Range{reason.min(variables[i]) + offsets[i], reason.max(variables[i]) + offsets[i]};
  };
  std::vector<Range> ranges(variables.size());
  for (std::size_t i = 0; i < variables.size(); ++i) ranges[i] = boundsOf(i);
  std::vector<Range> raised = ranges;
  thread_local HallIntervals halls;
  if (halls.raise(raised)) return false;

  const Value end = halls.endOfCrowd();
  std::erase_if(ranges, [end](Range range) { return range.most > end; });
  std::ranges::sort(ranges, std::ranges::greater{}, &Range::least);
  Value inside = 1;
  while (inside <= end - ranges.at(inside - 1).least + 1) ++inside;
  const Range crowded{ranges[inside - 1].least, end};
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const auto [least, most] = boundsOf(i);
    if (least < crowded.least || most > crowded.most) continue;
    reason.add(atLeast(variables[i], crowded.least - offsets[i]));
    reason.add(atMost(variables[i], crowded.most - offsets[i]));
  }
  return true;
}

/// Matches one variable after another to a value. When that fails, the variables and values that
/// the search for an augmenting path has visited are such a set.
class HallSet {
 public:
  /// The values, each plus its offset, must lie in `all`.
  HallSet(Reason& reason, std::span<const Variable> variables, std::span<const Value> offsets,
          Range all)
      : reason_(reason),
        variables_(variables),
        offsets_(offsets),
        all_(all),
        owners_(all.most - all.least + 1, nobody) {}

  bool explain() {
    for (std::size_t i = 0; i < variables_.size(); ++i) {
      isVisited_.assign(owners_.size(), false);
      members_.clear();
      if (augment(i)) continue;
      for (const std::size_t member : members_) addConfinement(member);
      return true;
    }
    return false;
  }

 private:
  static constexpr std::size_t nobody = SIZE_MAX;

  /// Takes the first value of the variable that passes the test, and returns whether there is one.
  bool takeValue(std::size_t i, const auto& test) {
    const Variable x = variables_[i];
    for (Value from = reason_.min(x); from <= reason_.max(x); from += 64) {
      for (const int bit : SetBits(reason_.window(x, from))) {
        const auto place = static_cast<std::size_t>(from + bit + offsets_[i] - all_.least);
        if (!test(place)) continue;
        owners_[place] = i;
        return true;
      }
    }
    return false;
  }

  bool augment(std::size_t i) {
    members_.push_back(i);
    const auto isFree = [this](std::size_t place) { return owners_[place] == nobody; };
    const auto canBeFreed = [this](std::size_t place) {
      if (isVisited_[place]) return false;
      isVisited_[place] = true;
      return augment(owners_[place]);
    };
    return takeValue(i, isFree) || takeValue(i, canBeFreed);
  }

  /// Adds that the variable has none but the visited values.
  void addConfinement(std::size_t i) {
    Value startOfGap = -beyondValues;
    for (std::size_t place = 0; place < isVisited_.size(); ++place) {
      if (!isVisited_[place]) continue;
      const Value value = all_.least + static_cast<Value>(place) - offsets_[i];
      reason_.addAbsence(variables_[i], {startOfGap, value - 1});
      startOfGap = value + 1;
    }
    reason_.addAbsence(variables_[i], {startOfGap, beyondValues});
  }

  Reason& reason_;
  std::span<const Variable> variables_;
  std::span<const Value> offsets_;
  Range all_;
  std::vector<std::size_t> owners_;  // by value
  std::vector<bool> isVisited_;      // by value
  std::vector<std::size_t> members_;
};

}  // namespace backtrack::csp
