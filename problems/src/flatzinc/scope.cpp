#include "flatzinc/scope.hpp"

#include <backtrack/constraints/propagators/cardinality.hpp>

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <unordered_set>

namespace backtrack::flatzinc {
namespace {

/// The constant of a sum leaves room for the 1 that a strict comparison adds.
constexpr csp::Value maxFolded = csp::maxValue - 1;

Range hullOf(const std::vector<Range>& domain) {
  return domain.empty() ? Range{} : Range{domain.front().least, domain.back().most};
}

void requireKind(bool fits, const char* what) {
  if (!fits) throw std::invalid_argument(std::string("an argument must be ") + what);
}

/// For each declaration, the first of those that are equated with it.
std::vector<std::size_t> leadersOf(const Syntax& syntax) {
  std::vector<std::size_t> leaders(syntax.variables.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto find = [&](std::size_t index) {
    while (leaders[index] != index) {
      leaders[index] = leaders[leaders[index]];  // which halves the path for the next search
      index = leaders[index];
    }
    return index;
  };
  for (const Statement& constraint : syntax.constraints) {
    if (!isAlias(constraint)) continue;
    const std::size_t a = find(constraint.arguments[0].number);
    const std::size_t b = find(constraint.arguments[1].number);
    leaders[std::max(a, b)] = std::min(a, b);
  }
  for (std::size_t& leader : leaders) leader = leaders[leader];
  return leaders;
}

/// "q[3]" or "grid[2,1]".
std::string nameOfCell(const Shown& shown, std::int64_t place) {
  std::string indices;
  for (std::size_t left = shown.dimensions.size(); left > 0; --left) {
    const auto [least, most] = shown.dimensions[left - 1];
    indices.insert(0, (left == 1 ? '[' : ',') + std::to_string(least + place % (most - least + 1)));
    place /= most - least + 1;
  }
  return indices.empty() ? shown.name : shown.name + indices + ']';
}

/// What the declarations of one variable say together.
struct Merged {
  std::string shownName{};
  const Declaration* own = nullptr;
  Range bounds{INT64_MIN, INT64_MAX};
  bool isDefined = false;
};

std::vector<Merged> merge(const Syntax& syntax, const std::vector<std::size_t>& leaders,
                          std::span<const Range> assumed) {
  std::vector<Merged> merged(leaders.size());
  for (std::size_t i = 0; i < leaders.size(); ++i) {
    const Declaration& declared = syntax.variables[i];
    Merged& all = merged[leaders[i]];
    if (!declared.isIntroduced && all.own == nullptr) all.own = &declared;
    all.isDefined = all.isDefined || declared.isDefined;
    const Range own = declared.domain ? hullOf(*declared.domain) : assumed[i];
    all.bounds = {std::max(all.bounds.least, own.least), std::min(all.bounds.most, own.most)};
  }
  for (const Shown& shown : syntax.shown) {
    if (shown.isHidden) continue;
    for (std::int64_t place = 0; place < std::ssize(shown.values); ++place) {
      if (shown.values[place].kind != Value::Kind::variable) continue;
      std::string& name = merged[leaders[shown.values[place].number]].shownName;
      if (name.empty()) name = nameOfCell(shown, place);
    }
  }
  return merged;
}

}  // namespace

std::string authorsNameFor(const Statement& constraint) {
  const Compound* named = findAnnotation(constraint.annotations, "mzn_constraint_name");
  if (named == nullptr || named->items.empty()) return {};
  const Value& text = named->items.front();
  return text.kind == Value::Kind::text ? text.compound->name : "";
}

bool isAlias(const Statement& constraint) {
  const auto isVariable = [](const Value& value) { return value.kind == Value::Kind::variable; };
  return (constraint.name == "bool2int" || constraint.name == "int_eq" ||
          constraint.name == "bool_eq") &&
         constraint.arguments.size() == 2 && std::ranges::all_of(constraint.arguments, isVariable);
}

Scope::Scope(const Syntax& syntax, std::span<const Range> assumed, FlatZinc& into) : result(into) {
  const std::vector<std::size_t> leaders = leadersOf(syntax);
  std::vector<Merged> merged = merge(syntax, leaders, assumed);
  const auto add = [&](const Declaration& declared, Merged& all) {
    if (all.bounds.least > all.bounds.most) all.bounds = {0, 0};  // its domains then empty it
    if (all.shownName.empty() && all.own == nullptr) {
      result.hasFreeAuxiliaries = result.hasFreeAuxiliaries || !all.isDefined;
      return model.auxiliary(all.bounds, declared.name);
    }
    return model.variable(all.shownName.empty() ? all.own->name : all.shownName, all.bounds.least,
                          all.bounds.most);
  };
  for (std::size_t i = 0; i < leaders.size(); ++i) {
    const Declaration& declared = syntax.variables[i];
    isShownBoolean_.push_back(declared.isBoolean && declared.isIntroduced &&
                              merged[i].shownName == declared.name);
    variables_.push_back(leaders[i] == i ? add(declared, merged[i]) : variables_[leaders[i]]);
    model.allowOnly(variables_.back(),
                    declared.domain ? *declared.domain : std::vector{assumed[i]});
  }
}

const std::vector<Value>& Scope::array(const Value& value) {
  requireKind(value.kind == Value::Kind::array, "an array");
  return value.compound->items;
}

const std::vector<Range>& Scope::set(const Value& value) {
  requireKind(value.kind == Value::Kind::set, "a set of whole numbers");
  return value.compound->ranges;
}

csp::Value Scope::integer(const Value& value) {
  requireKind(value.kind == Value::Kind::integer || value.kind == Value::Kind::boolean,
              "a whole number");
  return value.number;
}

std::vector<csp::Value> Scope::integers(const Value& value) {
  std::vector<csp::Value> numbers(array(value).size());
  std::ranges::transform(array(value), numbers.begin(), integer);
  return numbers;
}

csp::Operand Scope::operand(const Value& value) const {
  if (value.kind != Value::Kind::variable) return integer(value);
  const csp::Variable x = variables_[value.number];
  return model.domains().isFixed(x) ? csp::Operand(model.domains().min(x)) : x;
}

csp::Operands Scope::operands(const Value& value) const {
  csp::Operands all;
  for (const Value& item : array(value)) all.push_back(operand(item));
  return all;
}

csp::Variable Scope::variable(const Value& value) {
  return value.kind == Value::Kind::variable ? variables_[value.number] : constant(integer(value));
}

std::vector<csp::Variable> Scope::variables(const Value& value) {
  std::vector<csp::Variable> all;
  for (const Value& item : array(value)) all.push_back(variable(item));
  return all;
}

csp::Literal Scope::literal(const Value& value) {
  const csp::Variable x = variable(value);
  requireKind(model.least(x) >= 0 && model.most(x) <= 1, "a Boolean");
  return {x};
}

std::vector<csp::Literal> Scope::literals(const Value& value) {
  std::vector<csp::Literal> all;
  for (const Value& item : array(value)) all.push_back(literal(item));
  return all;
}

std::vector<csp::Variable> Scope::distinctVariables(const Value& value) {
  std::vector<csp::Variable> all = variables(value);
  std::unordered_set<std::uint32_t> seen;
  for (csp::Variable& x : all) {
    if (!seen.insert(x.index).second) x = model.define(x);
  }
  return all;
}

csp::Sum Scope::sum(std::span<const Value> coefficients, std::span<const Value> values,
                    const Value& limit) {
  if (coefficients.size() != values.size())
    throw std::invalid_argument("each variable needs one coefficient");
  std::vector<csp::Term> terms;
  terms.reserve(values.size() + 1);
  csp::Value fixed = 0;
  const auto add = [&](csp::Value factor, const Value& value) {
    const csp::Operand x = operand(value);
    if (x.isVariable()) {
      terms.push_back({factor, x.variable()});
      return;
    }
    const csp::Wide folded = fixed + csp::Wide{factor} * x.constant();
    if (-maxFolded <= folded && folded <= maxFolded) {
      fixed = static_cast<csp::Value>(folded);
    } else {
      terms.push_back({factor, variable(value)});
    }
  };
  for (std::size_t i = 0; i < values.size(); ++i) add(integer(coefficients[i]), values[i]);
  add(-1, limit);
  return csp::Sum(csp::LinearSum{std::move(terms), fixed});
}

void Scope::count(const std::vector<csp::Variable>& variables,
                  const std::vector<csp::Value>& values, const csp::Operands& counts,
                  const std::string& name) {
  if (values.size() != counts.size()) throw std::invalid_argument("each value needs one count");
  std::vector<std::uint32_t> indices(variables.size());
  std::ranges::transform(variables, indices.begin(), &csp::Variable::index);
  Counts& known = counts_[indices];
  for (std::size_t k = 0; k < values.size(); ++k) known.ofValue.emplace(values[k], counts[k]);
  known.names.insert(name);
}

void Scope::requireCounts() {
  for (const auto& [indices, known] : counts_) {
    std::vector<csp::Variable> variables(indices.size());
    std::ranges::transform(indices, variables.begin(),
                           [](std::uint32_t index) { return csp::Variable{index}; });
    std::vector<csp::Value> values;
    csp::Operands counts;
    for (const auto& [value, count] : known.ofValue) {
      values.push_back(value);
      counts.push_back(count);
    }
    // The names of only some of its counts would blame those for what the others do.
    std::string name;
    if (!known.names.contains("")) {
      for (const std::string& own : known.names) name += (name.empty() ? "" : " and ") + own;
    }
    model.require(csp::Cardinality(std::move(variables), values, std::move(counts)), name);
  }
}

csp::Variable Scope::constant(csp::Value value) {
  const auto [entry, isNew] = constants_.try_emplace(value);
  if (isNew) {
    entry->second = model.auxiliary({value, value});
    model.give(entry->second, value);  // so that the textbook's search makes no move for it
  }
  return entry->second;
}

}  // namespace backtrack::flatzinc
