// What each constraint of FlatZinc says about the bounds of its variables. Unlike the kernel's
// propagators, these rules know no limit on values.
#pragma once

#include "flatzinc/bounds/interval.hpp"
#include "flatzinc/syntax.hpp"

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

namespace backtrack::flatzinc {

/// An interval for each declared variable, and a trail that takes changes back.
class Box {
 public:
  explicit Box(std::vector<Interval> intervals) : intervals_(std::move(intervals)) {}

  /// Here and in `narrow`, the value is a variable or a number.
  Interval operator[](const Value& value) const {
    if (value.kind == Value::Kind::variable) return intervals_[value.number];
    return {value.number, value.number};
  }

  /// Returns false, and changes nothing, if no value would be left.
  bool narrow(const Value& value, Interval allowed) {
    const Interval before = (*this)[value];
    const Interval after = intersection(before, allowed);
    if (after.isEmpty()) return false;
    if (value.kind != Value::Kind::variable || after == before) return true;
    trail_.emplace_back(value.number, before);
    intervals_[value.number] = after;
    return true;
  }

  std::size_t mark() const { return trail_.size(); }
  std::size_t changed(std::size_t change) const { return trail_[change].first; }

  void restore(std::size_t mark) {
    while (trail_.size() > mark) {
      const auto& [variable, before] = trail_.back();
      intervals_[variable] = before;
      trail_.pop_back();
    }
  }

 private:
  std::vector<Interval> intervals_;
  std::vector<std::pair<std::size_t, Interval>> trail_;
};

/// Narrows the box, and returns false if the constraint cannot hold in it.
using Rule = std::function<bool(Box&)>;

/// The constraint must have passed `post`, and must outlive its rule. One that bounds nothing, such
/// as all-different, has none.
Rule ruleOf(const Statement& constraint);

}  // namespace backtrack::flatzinc
