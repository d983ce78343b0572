// The reasons for a failure that several propagators share. A function that begins with `explain`
// returns whether its kind of failure is there, and adds nothing if it is not.
#pragma once

#include <backtrack/constraints/kernel/reason.hpp>
#include <backtrack/constraints/propagators/linear_sum.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// Adds that `lower + gap <= upper`, as their bounds must show. Where one of the two bounds is
/// free, the other is as weak as it can be.
inline void addOrder(Reason& reason, Variable lower, Value gap, Variable upper) {
  const bool isLowerFree = reason.isFree(atMost(lower, reason.max(lower)));
  const Value pivot = isLowerFree ? reason.max(lower) : reason.min(upper) - gap;
  reason.add(atMost(lower, pivot));
  reason.add(atLeast(upper, pivot + gap));
}

/// Adds that x has none of these values, which must be so. One bound stands for many beyond it.
inline void addLostValues(Reason& reason, Variable x, std::vector<Value>& values) {
  constexpr std::ptrdiff_t maxListed = 2;
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  auto first = std::ranges::lower_bound(values, reason.min(x));
  auto last = std::ranges::upper_bound(values, reason.max(x));
  if (first - values.begin() > maxListed) {
    reason.add(atLeast(x, *(first - 1) + 1));
  } else {
    first = values.begin();
  }
  if (values.end() - last > maxListed) {
    reason.add(atMost(x, *last - 1));
  } else {
    last = values.end();
  }
  for (; first != last; ++first) reason.add(otherThan(x, *first));
}

/// Adds that `x = y + offset` for none of their values, which must be so.
inline void addDisjoint(Reason& reason, Variable x, Variable y, Value offset = 0) {
  const Range ofX = reason.bounds(x);
  const Range ofY{reason.min(y) + offset, reason.max(y) + offset};
  const bool isXFixed = ofX.least == ofX.most;
  const bool isYFixed = ofY.least == ofY.most;
  if (isXFixed && reason.isFree(equalTo(x, ofX.least))) {
    reason.add(otherThan(y, ofX.least - offset));
  } else if (isYFixed && reason.isFree(equalTo(y, ofY.least - offset))) {
    reason.add(otherThan(x, ofY.least));
  } else if (ofX.most < ofY.least) {
    addOrder(reason, x, 1 - offset, y);
  } else if (ofY.most < ofX.least) {
    addOrder(reason, y, 1 + offset, x);
  } else if (isXFixed || isYFixed) {
    const Value value = isXFixed ? ofX.least : ofY.least;
    reason.add(isXFixed ? equalTo(x, value) : otherThan(x, value));
    reason.add(isXFixed ? otherThan(y, value - offset) : equalTo(y, value - offset));
  } else {
    const Range both{std::max(ofX.least, ofY.least), std::min(ofX.most, ofY.most)};
    reason.addMin(ofX.least > ofY.least ? x : y);
    reason.addMax(ofX.most < ofY.most ? x : y);
    reason.addHoles(x, both.least, both.most);
    reason.addHoles(y, both.least - offset, both.most - offset);
  }
}

/// Explains that the sum times the sign is above the limit. What it has to spare goes to leaving
/// out whole terms, and the rest of that to weakening one bound.
inline bool explainExcess(Reason& reason, const LinearSum& sum, int sign, Value limit = 0) {
  struct Bound {
    Atom atom;
    std::int64_t step;
    Value distance;  // from the bound at the root
  };
  thread_local std::vector<Bound> bounds;
  bounds.clear();
  Wide spare = Wide{sign * sum.constant} - limit - 1;
  for (const auto& [coefficient, x] : sum.terms) {
    const bool rises = sign * coefficient > 0;
    const Value value = rises ? reason.min(x) : reason.max(x);
    spare += Wide{sign * coefficient} * value;
    const Range root = reason.rootBounds(x);
    const Value distance = rises ? value - root.least : root.most - value;
    const Atom atom = rises ? atLeast(x, value) : atMost(x, value);
    if (distance > 0 && !reason.isAssumed(atom))
      bounds.push_back({atom, std::abs(coefficient), distance});
  }
  if (spare < 0) return false;
  for (Bound& bound : bounds) {
    const Wide share = Wide{bound.step} * bound.distance;
    if (share > spare) continue;
    spare -= share;
    bound.distance = 0;
  }
  for (auto [atom, step, distance] : bounds) {
    if (distance == 0) continue;
    if (spare >= step) {
      const auto steps = static_cast<Value>(spare / step);
      atom.value += atom.relation == Atom::Relation::above ? -steps : steps;
      spare -= Wide{step} * steps;
    }
    reason.add(atom);
  }
  return true;
}

/// The sum must be zero for none of the values.
inline bool explainNonzero(Reason& reason, const LinearSum& sum) {
  if (!sum.isDifference()) return explainExcess(reason, sum, 1) || explainExcess(reason, sum, -1);
  addDisjoint(reason, sum.terms[0].variable, sum.terms[1].variable, sum.offsetOfDifference());
  return true;
}

/// Explains that two variables are fixed to the same value, after the offsets if there are any.
inline bool explainEqualPair(Reason& reason, std::span<const Variable> variables,
                             std::span<const Value> offsets = {}) {
  struct Holder {
    Value value;
    Variable variable;
  };
  thread_local std::vector<Holder> holders;
  holders.clear();
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const Variable x = variables[i];
    if (!reason.isFixed(x)) continue;
    holders.push_back({reason.min(x) + (offsets.empty() ? 0 : offsets[i]), x});
    if (reason.isAssumed(x)) std::swap(holders.front(), holders.back());
  }
  if (holders.empty()) return false;
  auto first = holders.begin();
  auto second = std::ranges::find(first + 1, holders.end(), first->value, &Holder::value);
  if (second == holders.end()) {
    std::ranges::sort(holders, {},
                      [](Holder holder) { return std::pair(holder.value, holder.variable.index); });
    first = std::ranges::adjacent_find(holders, {}, &Holder::value);
    if (first == holders.end()) return false;
    second = first + 1;
  }
  reason.addValue(first->variable);
  reason.addValue(second->variable);
  return true;
}

}  // namespace backtrack::csp
