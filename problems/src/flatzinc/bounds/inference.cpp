// Infers bounds for the variables that were declared without any, and so proves, if it can, that no
// solution has a value which the kernel cannot hold.
#include "flatzinc/bounds/rules.hpp"

#include <backtrack/problems/flatzinc.hpp>

#include <queue>
#include <tuple>

namespace backtrack::flatzinc {
namespace {

Value variableAt(std::size_t index) {
  return {Value::Kind::variable, static_cast<std::int64_t>(index)};
}

/// Its arguments, with the items of each array in the array's place.
std::vector<Value> valuesIn(const Statement& constraint) {
  std::vector<Value> values;
  for (const Value& argument : constraint.arguments) {
    if (argument.kind == Value::Kind::array) {
      values.insert(values.end(), argument.compound->items.begin(), argument.compound->items.end());
    } else {
      values.push_back(argument);
    }
  }
  return values;
}

Box declaredBox(const Syntax& syntax) {
  std::vector<Interval> intervals;
  for (const Declaration& declared : syntax.variables) {
    const bool hasBounds = declared.domain && !declared.domain->empty();
    intervals.push_back(hasBounds
                            ? Interval{declared.domain->front().least, declared.domain->back().most}
                            : Interval{});
  }
  return Box(std::move(intervals));
}

/// Bounds can push each other for ever, so the work is limited. It is counted in values looked at:
/// so many passes over all constraints, and some more for the sake of small models.
struct Effort {
  std::int64_t passes;
  std::int64_t more;

  std::int64_t workFor(std::int64_t size) const { return passes * size + more; }
};

constexpr Effort effortToSettle{20, 10'000};
constexpr Effort effortBeforeSearch{5, 100'000};
constexpr Effort effortToProve{100, 3'000'000};

class BoundsInference {
 public:
  BoundsInference(const Syntax& syntax, Wide limit, Effort effort)
      : box(declaredBox(syntax)), limit_(limit), rulesOn_(syntax.variables.size()) {
    std::int64_t size = 0;
    for (const Statement& constraint : syntax.constraints) {
      Rule rule = ruleOf(constraint);
      if (!rule) continue;
      const std::vector<Value> values = valuesIn(constraint);
      for (const Value& value : values) {
        if (value.kind == Value::Kind::variable) rulesOn_[value.number].push_back(rules_.size());
      }
      rules_.push_back({std::move(rule), std::ssize(values)});
      size += std::ssize(values);
    }
    workToSettle_ = effortToSettle.workFor(size);
    workLeft_ = effort.workFor(size);
  }

  /// Returns false if there is no solution at all.
  bool run() {
    for (std::size_t rule = 0; rule < rules_.size(); ++rule) wake(rule);
    if (!settle(box.mark())) return false;
    std::size_t before = 0;
    do {
      before = box.mark();
      for (std::size_t i = 0; i < rulesOn_.size(); ++i) {
        if (!shave(variableAt(i), 1) || !shave(variableAt(i), -1)) return false;
      }
    } while (box.mark() > before && workLeft_ > 0);
    return true;
  }

  Box box;

 private:
  struct Entry {
    Rule narrow;
    std::int64_t size;
    bool isWaiting = false;
  };

  /// Its size, its turn and its number. Short rules go first, so a long sum is seldom added up.
  using Waiting = std::tuple<std::int64_t, std::uint64_t, std::size_t>;

  /// Bounds x on the side of this sign by refuting ever smaller values there. That sees what no one
  /// rule does, as in `x = 3 \/ x = 5`.
  bool shave(const Value& x, Wide sign) {
    const Interval flip{sign, sign};
    if ((flip * box[x]).most <= limit_) return true;
    Interval proved;
    for (Wide most = limit_; most > 0; most /= 10) {
      if (!refutes(x, flip * Interval{most + 1, infinity})) break;
      proved.most = most;
    }
    return assume(x, flip * proved);
  }

  bool refutes(const Value& x, Interval values) {
    const std::size_t mark = box.mark();
    const bool fails = !assume(x, values);
    box.restore(mark);
    return fails;
  }

  bool assume(const Value& x, Interval values) {
    const std::size_t mark = box.mark();
    return box.narrow(x, values) && settle(mark);
  }

  /// Runs the rules that wait, and those of each variable that has changed since `mark`.
  bool settle(std::size_t mark) {
    const std::int64_t stopAt = std::max<std::int64_t>(workLeft_ - workToSettle_, 0);
    bool survives = true;
    while (survives && workLeft_ > stopAt) {
      for (; mark < box.mark(); ++mark) {
        for (const std::size_t rule : rulesOn_[box.changed(mark)]) wake(rule);
      }
      if (waiting_.empty()) break;
      const Entry& rule = takeWaiting();
      workLeft_ -= rule.size;
      survives = rule.narrow(box);
    }
    while (!waiting_.empty()) takeWaiting();
    return survives;
  }

  void wake(std::size_t rule) {
    --workLeft_;
    if (rules_[rule].isWaiting) return;
    rules_[rule].isWaiting = true;
    waiting_.emplace(rules_[rule].size, turns_, rule);
    ++turns_;
  }

  const Entry& takeWaiting() {
    Entry& rule = rules_[std::get<2>(waiting_.top())];
    waiting_.pop();
    rule.isWaiting = false;
    return rule;
  }

  Wide limit_;
  std::vector<Entry> rules_;
  std::vector<std::vector<std::size_t>> rulesOn_;  // by variable
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting_;
  std::uint64_t turns_ = 0;
  std::int64_t workToSettle_;
  std::int64_t workLeft_;
};

/// Of the variables that may pass the limit, the one that tells a user most: one that must pass it,
/// and one of the model's own.
std::optional<std::size_t> findCutOff(const Syntax& syntax, const Box& box, Interval searched) {
  const auto rank = [&](std::size_t i) {
    return std::pair(overlap(box[variableAt(i)], searched), syntax.variables[i].knownAs.empty());
  };
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < syntax.variables.size(); ++i) {
    if (!searched.contains(box[variableAt(i)]) && (!found || rank(i) < rank(*found))) found = i;
  }
  return found;
}

/// "'total'", or "'X_INTRODUCED_1_', which int_pow makes of 'e',".
std::string describeVariable(const Syntax& syntax, std::size_t index) {
  const Declaration& declared = syntax.variables[index];
  if (!declared.knownAs.empty()) return quote(declared.knownAs);
  std::string name = quote(declared.name);
  const auto isIt = [index](const Value& value) {
    return value.kind == Value::Kind::variable && std::cmp_equal(value.number, index);
  };
  const auto definition = std::ranges::find_if(syntax.constraints, [&](const Statement& statement) {
    const Compound* defined = findAnnotation(statement.annotations, "defines_var");
    return defined != nullptr && std::ranges::any_of(defined->items, isIt);
  });
  if (definition == syntax.constraints.end()) return name;
  for (const Value& value : valuesIn(*definition)) {
    if (value.kind != Value::Kind::variable || syntax.variables[value.number].knownAs.empty())
      continue;
    return name + ", which " + definition->name + " makes of " +
           quote(syntax.variables[value.number].knownAs) + ',';
  }
  return name + ", the result of " + definition->name + ',';
}

}  // namespace

std::vector<Range> inferBounds(const Syntax& syntax) {
  BoundsInference inference(syntax, csp::maxValue, effortBeforeSearch);
  std::vector<Range> ranges(syntax.variables.size());
  if (!inference.run()) return ranges;
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    const auto [least, most] =
        intersection(inference.box[variableAt(i)], {-csp::maxValue, csp::maxValue});
    ranges[i] = {csp::saturated(least), csp::saturated(most)};
  }
  return ranges;
}

}  // namespace backtrack::flatzinc

namespace backtrack {

std::optional<std::string> doubtAboutBounds(const FlatZinc& file,
                                            std::optional<std::int64_t> costToBeat) {
  using namespace flatzinc;
  if (!file.unbounded) return std::nullopt;
  const Syntax& syntax = *file.unbounded;
  BoundsInference inference(syntax, file.valueLimit, effortToProve);
  if (costToBeat && !syntax.goal.arguments.empty()) {
    const Interval costs{-infinity, Wide{*costToBeat} - 1};
    const Interval better = syntax.goal.name == "maximize" ? -costs : costs;
    if (!inference.box.narrow(syntax.goal.arguments[0], better)) return std::nullopt;
  }
  if (!inference.run()) return std::nullopt;
  const std::optional<std::size_t> index =
      findCutOff(syntax, inference.box, {-file.valueLimit, file.valueLimit});
  if (!index) return std::nullopt;
  const std::string limit = file.valueLimit == csp::maxValue
                                ? "this solver's limit of -4e18 to 4e18"
                                : "this revision's limit of -1e9 to 1e9";
  return describeVariable(syntax, *index) + " may need a value beyond " + limit;
}

}  // namespace backtrack
