#include "flatzinc/bounds/rules.hpp"

#include <cmath>
#include <map>
#include <optional>
#include <span>
#include <string_view>

namespace backtrack::flatzinc {
namespace {

using Values = std::span<const Value>;

constexpr Interval isFalse{0, 0};
constexpr Interval isTrue{1, 1};

Values itemsOf(const Value& array) { return array.compound->items; }

// Conditions. Every comparison, and all of logic, says that a sum lies in an interval or outside.

struct Summand {
  Interval coefficient;
  Value value;
};

struct SumCondition {
  std::vector<Summand> summands{};
  Interval wanted{};
  bool isNegated = false;
  std::size_t arguments = 2;  ///< without one that tells whether it holds

  void add(Wide coefficient, Values values) {
    for (const Value& value : values) summands.push_back({{coefficient, coefficient}, value});
  }
};

/// The hull of the values of `all` that are not in `part`.
Interval without(Interval all, Interval part) {
  const Interval below =
      all.least < part.least ? intersection(all, {-infinity, part.least - 1}) : Interval::none();
  const Interval above =
      all.most > part.most ? intersection(all, {part.most + 1, infinity}) : Interval::none();
  return hull(below, above);
}

bool narrowSum(Box& box, const SumCondition& condition, const Value& result, bool isHalf) {
  const std::vector<Summand>& summands = condition.summands;
  const auto term = [&](std::size_t i) { return summands[i].coefficient * box[summands[i].value]; };

  // Nothing can be taken back out of an endless sum, so the sum of each tail is kept.
  std::vector<Interval> tails(summands.size() + 1, {0, 0});
  for (std::size_t i = summands.size(); i > 0; --i) tails[i - 1] = term(i - 1) + tails[i];

  Interval ifTrue = intersection(tails.front(), condition.wanted);
  Interval ifFalse = without(tails.front(), condition.wanted);
  if (condition.isNegated) std::swap(ifTrue, ifFalse);
  if (isHalf) ifFalse = tails.front();
  if (ifTrue.isEmpty() && !box.narrow(result, isFalse)) return false;
  if (ifFalse.isEmpty() && !box.narrow(result, isTrue)) return false;
  if (box[result] != isTrue && box[result] != isFalse) return true;

  const Interval total = box[result] == isTrue ? ifTrue : ifFalse;
  Interval head{0, 0};
  for (std::size_t i = 0; i < summands.size(); ++i) {
    const Interval room = total - head - tails[i + 1];
    if (!box.narrow(summands[i].value, factor(room, summands[i].coefficient))) return false;
    head = head + term(i);
  }
  return true;
}

/// int_le, bool_lin_eq and the like.
std::optional<SumCondition> asComparison(std::string_view name, Values arguments) {
  static const std::map<std::string_view, Interval> differences{
      {"eq", {0, 0}},          {"ne", {0, 0}},        {"le", {-infinity, 0}},
      {"lt", {-infinity, -1}}, {"ge", {0, infinity}}, {"gt", {1, infinity}}};
  const std::string_view relation = name.substr(name.rfind('_') + 1);
  if (!differences.contains(relation)) return std::nullopt;
  SumCondition condition{.wanted = differences.at(relation), .isNegated = relation == "ne"};
  if (name.find("_lin_") == std::string_view::npos) {
    condition.add(1, arguments.first(1));
  } else {
    condition.arguments = 3;
    for (std::size_t i = 0; i < itemsOf(arguments[0]).size(); ++i) {
      const std::int64_t coefficient = itemsOf(arguments[0])[i].number;
      condition.summands.push_back({Interval{coefficient, coefficient}, itemsOf(arguments[1])[i]});
    }
  }
  condition.add(-1, arguments.subspan(condition.arguments - 1, 1));
  return condition;
}

std::optional<SumCondition> asSum(std::string_view name, Values arguments) {
  SumCondition condition;
  if (name == "int_plus") {
    condition = {.wanted = {0, 0}, .arguments = 3};
    condition.add(1, arguments.first(2));
    condition.add(-1, arguments.last(1));
  } else if (name == "bool_clause") {
    condition.add(1, itemsOf(arguments[0]));
    condition.add(-1, itemsOf(arguments[1]));
    condition.wanted.least = 1 - std::ssize(itemsOf(arguments[1]));
  } else if (name == "array_bool_or" || name == "array_bool_and") {
    condition.arguments = 1;
    condition.add(1, itemsOf(arguments[0]));
    condition.wanted.least = name == "array_bool_or" ? 1 : std::ssize(condition.summands);
  } else if (name == "bool_or" || name == "bool_and") {
    condition.add(1, arguments.first(2));
    condition.wanted.least = name == "bool_or" ? 1 : 2;
  } else if (name == "bool_xor" || name == "bool_not") {
    condition.add(1, arguments.first(2));
    condition.wanted = {1, 1};
  } else {
    return asComparison(name, arguments);
  }
  return condition;
}

bool narrowMember(Box& box, Values arguments) {
  const Value& x = arguments[0];
  const Value result = arguments.size() > 2 ? arguments[2] : Value{.number = 1};
  Interval members = Interval::none();
  for (const auto [least, most] : arguments[1].compound->ranges)
    members = hull(members, intersection(box[x], Interval{least, most}));
  if (members.isEmpty()) return box.narrow(result, isFalse);
  return box[result] != isTrue || box.narrow(x, members);
}

// Functions and globals.

bool narrowMagnitude(Box& box, const Value& x, Interval size) {
  return box.narrow(x, hull(intersection(box[x], -size), intersection(box[x], size)));
}

bool narrowAbsolute(Box& box, Values arguments) {
  return box.narrow(arguments[1], magnitude(box[arguments[0]])) &&
         narrowMagnitude(box, arguments[0], box[arguments[1]]);
}

/// The root of a double may be a step too low.
Wide boundOnRoot(Wide most) {
  if (most == infinity) return infinity;
  return static_cast<Wide>(std::sqrt(static_cast<double>(most))) + 1;
}

bool narrowProduct(Box& box, Values arguments) {
  const Value& x = arguments[0];
  const Value& y = arguments[1];
  const Value& z = arguments[2];
  const bool isSquare = x.kind == y.kind && x.number == y.number;
  if (isSquare) {
    return box.narrow(z, magnitude(box[x]) * magnitude(box[x])) &&
           narrowMagnitude(box, x, {0, boundOnRoot(box[z].most)});
  }
  return box.narrow(z, box[x] * box[y]) && box.narrow(x, factor(box[z], box[y])) &&
         box.narrow(y, factor(box[z], box[x]));
}

/// A remainder lies between 0 and the dividend, and is smaller than the divisor.
Interval remainderOf(Interval dividend, Interval divisor) {
  const Wide most = std::max<Wide>(magnitude(divisor).most - 1, 0);
  return intersection(hull(dividend, {0, 0}), Interval::around(-most, most));
}

bool narrowRemainder(Box& box, Values arguments) {
  return box.narrow(arguments[2], remainderOf(box[arguments[0]], box[arguments[1]]));
}

bool narrowQuotient(Box& box, Values arguments) {
  const Value& dividend = arguments[0];
  const Interval divisor = box[arguments[1]];
  const Value& quotient = arguments[2];
  const Interval remainder = remainderOf(box[dividend], divisor);
  return narrowMagnitude(box, quotient, {0, magnitude(box[dividend]).most}) &&
         box.narrow(quotient, factor(box[dividend] - remainder, divisor)) &&
         box.narrow(dividend, box[quotient] * divisor + remainder);
}

bool narrowPower(Box& box, Values arguments) {
  const auto raise = [](Wide base, Wide exponent) {
    constexpr Wide enough = 128;  // after so many factors, a power has no bound or is 0 or 1
    Interval power{1, 1};
    for (int i = 0; i < std::min(exponent, enough); ++i)
      power = power * Interval::around(base, base);
    return power;
  };
  const Interval base = box[arguments[0]];
  const Interval exponent = box[arguments[1]];
  const bool mayBeZero = base.containsZero() || exponent.least < 0;
  const Interval size{mayBeZero ? 0 : raise(magnitude(base).least, exponent.least).least,
                      raise(std::max<Wide>(magnitude(base).most, 1), exponent.most).most};
  return base.least >= 0 ? box.narrow(arguments[2], size)
                         : narrowMagnitude(box, arguments[2], size);
}

/// A maximum for the sign 1, and a minimum for -1.
bool narrowExtremum(Box& box, Values items, const Value& result, Wide sign) {
  const Interval flip{sign, sign};
  Interval greatest{-infinity, -infinity};
  for (const Value& item : items) {
    const Interval own = flip * box[item];
    greatest = {std::max(greatest.least, own.least), std::max(greatest.most, own.most)};
  }
  if (!box.narrow(result, flip * greatest)) return false;
  const Interval allowed = flip * Interval{-infinity, (flip * box[result]).most};
  return std::ranges::all_of(items, [&](const Value& item) { return box.narrow(item, allowed); });
}

bool narrowElement(Box& box, Values arguments) {
  const Value& index = arguments[0];
  const Values items = itemsOf(arguments[1]);
  const Value& result = arguments[2];
  const std::int64_t first = arguments.size() > 3 ? arguments[3].number : 1;
  Interval places = Interval::none();
  Interval results = Interval::none();
  const Value* chosen = nullptr;
  for (std::int64_t i = 0; i < std::ssize(items); ++i) {
    const Interval place = Interval{first + i, first + i};
    if (!overlap(place, box[index]) || !overlap(box[items[i]], box[result])) continue;
    places = hull(places, place);
    results = hull(results, box[items[i]]);
    chosen = &items[i];
  }
  if (chosen == nullptr || !box.narrow(index, places) || !box.narrow(result, results)) return false;
  return places.least != places.most || box.narrow(*chosen, box[result]);
}

bool narrowTable(Box& box, Values arguments) {
  const Values variables = itemsOf(arguments[0]);
  const Values cells = itemsOf(arguments[1]);
  for (std::size_t column = 0; column < variables.size(); ++column) {
    Interval entries = Interval::none();
    for (std::size_t cell = column; cell < cells.size(); cell += variables.size())
      entries = hull(entries, box[cells[cell]]);
    if (!box.narrow(variables[column], entries)) return false;
  }
  return true;
}

/// Each item of the array is one of `count` numbers from `first`.
bool narrowEach(Box& box, const Value& array, std::int64_t first, std::int64_t count) {
  return std::ranges::all_of(itemsOf(array), [&](const Value& item) {
    return box.narrow(item, Interval{first, first + count - 1});
  });
}

std::int64_t lengthOf(const Value& array) { return std::ssize(itemsOf(array)); }

using Narrowing = bool (*)(Box&, Values);

const std::map<std::string_view, Narrowing>& narrowings() {
  // clang-format off
  static const std::map<std::string_view, Narrowing> all{
      {"set_in", narrowMember},
      {"int_abs", narrowAbsolute},
      {"int_times", narrowProduct},
      {"int_div", narrowQuotient},
      {"int_mod", narrowRemainder},
      {"int_pow", narrowPower},
      {"int_pow_fixed", narrowPower},
      {"int_max", [](Box& box, Values a) { return narrowExtremum(box, a.first(2), a[2], 1); }},
      {"int_min", [](Box& box, Values a) { return narrowExtremum(box, a.first(2), a[2], -1); }},
      {"array_int_maximum", [](Box& box, Values a) {
           return narrowExtremum(box, itemsOf(a[1]), a[0], 1); }},
      {"array_int_minimum", [](Box& box, Values a) {
           return narrowExtremum(box, itemsOf(a[1]), a[0], -1); }},
      {"backtrack_table", narrowTable},
      {"backtrack_regular", [](Box& box, Values a) {
           return narrowEach(box, a[0], 1, a[2].number); }},
      {"backtrack_circuit", [](Box& box, Values a) {
           return narrowEach(box, a[0], a[1].number, lengthOf(a[0])); }},
      {"backtrack_inverse", [](Box& box, Values a) {
           return narrowEach(box, a[0], a[3].number, lengthOf(a[1])) &&
                  narrowEach(box, a[1], a[2].number, lengthOf(a[0])); }},
      {"backtrack_cardinality", [](Box& box, Values a) {
           return narrowEach(box, a[2], 0, lengthOf(a[0]) + 1); }}};
  // clang-format on
  return all;
}

}  // namespace

Rule ruleOf(const Statement& constraint) {
  const ConstraintName name = splitName(constraint.name);
  const Values arguments = constraint.arguments;
  if (std::optional<SumCondition> sum = asSum(name.stem, arguments)) {
    const Value result = arguments.size() > sum->arguments ? arguments.back() : Value{.number = 1};
    return [condition = std::move(*sum), result, isHalf = name.isHalf](Box& box) {
      return narrowSum(box, condition, result, isHalf);
    };
  }
  const bool isElement = name.stem.find("_element") != std::string_view::npos;
  if (!isElement && !narrowings().contains(name.stem)) return {};
  const Narrowing narrow = isElement ? narrowElement : narrowings().at(name.stem);
  return [narrow, arguments](Box& box) { return narrow(box, arguments); };
}

}  // namespace backtrack::flatzinc
