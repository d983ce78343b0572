// Names for the variables that MiniZinc introduced: `(a = Ida)` and `pay[duty[Mon]]`.
#include "flatzinc/scope.hpp"

#include <backtrack/problems/flatzinc.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::flatzinc {
namespace {

/// How a constraint that computes one of its arguments is written. `$0` stands for the first
/// argument, and so on.
struct Formula {
  std::size_t result;  ///< the place of that argument
  std::string_view pattern;
  std::string_view separator = ", ";  ///< between the items of an array
};

const std::map<std::string_view, Formula>& formulas() {
  static const std::map<std::string_view, Formula> all{{"array_bool_and", {1, "($0)", " /\\ "}},
                                                       {"array_bool_or", {1, "($0)", " \\/ "}},
                                                       {"array_bool_xor", {1, "($0)", " xor "}},
                                                       {"bool_and", {2, "($0 /\\ $1)"}},
                                                       {"bool_or", {2, "($0 \\/ $1)"}},
                                                       {"bool_xor", {2, "($0 xor $1)"}},
                                                       {"bool_not", {1, "(not $0)"}},
                                                       {"set_in", {2, "($0 in $1)"}},
                                                       {"int_plus", {2, "($0 + $1)"}},
                                                       {"int_times", {2, "($0 * $1)"}},
                                                       {"int_div", {2, "($0 div $1)"}},
                                                       {"int_mod", {2, "($0 mod $1)"}},
                                                       {"int_pow", {2, "pow($0, $1)"}},
                                                       {"int_pow_fixed", {2, "pow($0, $1)"}},
                                                       {"int_abs", {1, "abs($0)"}},
                                                       {"int_max", {2, "max($0, $1)"}},
                                                       {"int_min", {2, "min($0, $1)"}},
                                                       {"array_int_maximum", {0, "max([$1])"}},
                                                       {"array_int_minimum", {0, "min([$1])"}}};
  return all;
}

/// Returns "<=" for `int_le` and `int_lin_le`, and nothing for what is no comparison.
std::string symbolOfComparison(std::string_view stem) {
  static const std::map<std::string_view, std::string> symbols{
      {"eq", "="}, {"ne", "!="}, {"le", "<="}, {"lt", "<"}, {"ge", ">="}, {"gt", ">"}};
  const auto found = symbols.find(stem.substr(stem.rfind('_') + 1));
  return found == symbols.end() ? "" : found->second;
}

bool isElement(std::string_view stem) { return stem.find("_element") != std::string_view::npos; }
bool isLinear(std::string_view stem) { return stem.find("_lin_") != std::string_view::npos; }
bool isVariable(const Value& value) { return value.kind == Value::Kind::variable; }

/// Returns the argument that a constraint computes from the others, or null.
const Value* resultOf(const Statement& constraint) {
  const ConstraintName name = splitName(constraint.name);
  const std::vector<Value>& arguments = constraint.arguments;
  if (isElement(name.stem)) return &arguments[2];
  if (const auto formula = formulas().find(name.stem); formula != formulas().end()) {
    const std::size_t place = formula->second.result;
    const bool hasResult = place == 0 || place + 1 == arguments.size();
    return hasResult ? &arguments[place] : nullptr;
  }
  if (name.isReified) return &arguments.back();
  if (!name.stem.ends_with("_lin_eq")) return nullptr;
  if (isVariable(arguments[2])) return &arguments[2];
  const Compound* defined = findAnnotation(constraint.annotations, "defines_var");
  return defined == nullptr || defined->items.empty() ? nullptr : &defined->items.front();
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) text.append(text.empty() ? "" : separator).append(part);
  return text;
}

std::string setText(const std::vector<Range>& ranges) {
  std::vector<std::string> runs;
  runs.reserve(ranges.size());
  for (const auto [least, most] : ranges)
    runs.push_back(std::to_string(least) + (least == most ? "" : ".." + std::to_string(most)));
  const bool isOneRun = ranges.size() == 1 && ranges[0].least < ranges[0].most;
  return isOneRun ? runs[0] : '{' + joined(runs, ",") + '}';
}

/// Terms without their signs, such as "2*x" and "3".
struct SignedTerms {
  /// A constant has no name.
  void add(csp::Value factor, const std::string& name, bool isNegated) {
    if (factor == 0) return;
    std::string text = std::to_string(factor).substr(factor < 0 ? 1 : 0);
    if (!name.empty()) text = text == "1" ? name : text + '*' + name;
    ((factor < 0) == isNegated ? added : subtracted).push_back(std::move(text));
  }

  static std::string sumOf(const std::vector<std::string>& terms) {
    return terms.empty() ? "0" : joined(terms, " + ");
  }

  std::vector<std::string> added{};
  std::vector<std::string> subtracted{};
};

class MeaningFinder {
 public:
  MeaningFinder(const Source& source, csp::Model& model)
      : source_(source), model_(model), variables_(model.domains().variableCount()) {
    for (csp::Variable x; x.index < variables_.size(); ++x.index) {
      const std::string& name = model.name(x);
      variables_[x.index].needsName = isMadeUp(name) || name == '_' + std::to_string(x.index);
    }
    for (std::size_t i = 0; i < source.variables.size(); ++i) {
      if (source.syntax.variables[i].isBoolean) variables_[source.variables[i].index].isBool = true;
    }
    for (const auto& [name, array] : source.syntax.namedArrays)
      arrayNames_.try_emplace(array.compound.get(), name);
    for (const Statement& constraint : source.syntax.constraints) {
      const Value* result = resultOf(constraint);
      if (result == nullptr || !isVariable(*result)) continue;
      Known& known = variables_[variableOf(*result).index];
      if (known.definition == nullptr) known.definition = &constraint;
    }
  }

  void nameAll() {
    for (csp::Variable x; x.index < variables_.size(); ++x.index) nameOf(x);
  }

 private:
  // A meaning that is longer or deeper than this would be harder to read than a number.
  static constexpr std::size_t maxLength = 100;
  static constexpr int maxDepth = 50;

  struct Known {
    const Statement* definition = nullptr;
    bool needsName = false;
    bool isBool = false;
  };

  csp::Variable variableOf(const Value& value) const { return source_.variables[value.number]; }

  std::string nameOf(csp::Variable x) {
    Known& known = variables_[x.index];
    if (!known.needsName) return model_.name(x);
    if (known.isBool)
      model_.nameValues(x, [](csp::Value value) { return value != 0 ? "true" : "false"; });

    // A definition that leads back to its own variable finds it without one.
    const Statement* definition = std::exchange(known.definition, nullptr);
    std::string name;
    if (definition != nullptr && depth_ < maxDepth) {
      ++depth_;
      name = meaningOf(*definition);
      --depth_;
    }
    if (!known.needsName) return model_.name(x);
    if (name.empty() || name.size() > maxLength) name = nameWithoutMeaning(x);
    known.needsName = false;
    model_.rename(x, name);
    return name;
  }

  std::string nameWithoutMeaning(csp::Variable x) {
    if (model_.domains().isFixed(x))
      return "the constant " + model_.name(x, model_.domains().min(x));
    ++numbered_;
    return "auxiliary " + std::to_string(numbered_);
  }

  std::string meaningOf(const Statement& definition) {
    const std::string meaning = expressionOf(definition);
    // Where such a variable is false, its condition may hold all the same.
    return splitName(definition.name).isHalf ? "requires" + meaning : meaning;
  }

  std::string expressionOf(const Statement& definition) {
    const ConstraintName name = splitName(definition.name);
    const std::vector<Value>& arguments = definition.arguments;
    if (isElement(name.stem)) return arrayText(arguments[1]) + '[' + textOf(arguments[0]) + ']';
    if (formulas().contains(name.stem)) return formulaText(formulas().at(name.stem), arguments);
    if (name.stem == "bool_clause") return clauseText(arguments);
    if (!name.isReified) return sumText(arguments, *resultOf(definition));
    const std::string symbol = symbolOfComparison(name.stem);
    if (isLinear(name.stem)) return linearComparisonText(arguments, symbol);
    const std::string left = textBeside(arguments[0], arguments[1]);
    return '(' + left + ' ' + symbol + ' ' + textBeside(arguments[1], arguments[0]) + ')';
  }

  std::string textOf(const Value& value, std::string_view separator = ", ") {
    if (isVariable(value)) return nameOf(variableOf(value));
    if (value.kind == Value::Kind::boolean) return value.number != 0 ? "true" : "false";
    if (value.kind == Value::Kind::set) return setText(Scope::set(value));
    if (value.kind != Value::Kind::array) return std::to_string(value.number);
    std::string text;
    for (const Value& item : Scope::array(value)) {
      if (text.size() > maxLength) break;  // it is too long to be used
      text.append(text.empty() ? "" : separator).append(textOf(item));
    }
    return text;
  }

  /// A number that is compared with a variable goes by that variable's name for it.
  std::string textBeside(const Value& value, const Value& other) {
    if (value.kind != Value::Kind::integer || !isVariable(other)) return textOf(value);
    const csp::Variable x = variableOf(other);
    const bool isItsValue = model_.least(x) <= value.number && value.number <= model_.most(x);
    return isItsValue ? model_.name(x, value.number) : textOf(value);
  }

  std::string arrayText(const Value& array) {
    const auto named = arrayNames_.find(array.compound.get());
    return named != arrayNames_.end() ? named->second : '[' + textOf(array) + ']';
  }

  std::string formulaText(const Formula& formula, const std::vector<Value>& arguments) {
    std::string text;
    std::string_view rest = formula.pattern;
    for (std::size_t at = rest.find('$'); at != std::string_view::npos; at = rest.find('$')) {
      text += rest.substr(0, at);
      text += textOf(arguments[rest[at + 1] - '0'], formula.separator);
      rest.remove_prefix(at + 2);
    }
    return text.append(rest);
  }

  std::string clauseText(const std::vector<Value>& arguments) {
    std::vector<std::string> literals;
    for (const Value& item : Scope::array(arguments[0])) literals.push_back(textOf(item));
    for (const Value& item : Scope::array(arguments[1])) literals.push_back("not " + textOf(item));
    return '(' + joined(literals, " \\/ ") + ')';
  }

  void addTerm(SignedTerms& terms, csp::Value factor, const Value& value, bool isNegated) {
    if (!isVariable(value) && (factor == 1 || factor == -1)) {
      terms.add(value.number, "", isNegated != (factor < 0));
    } else {
      terms.add(factor, textOf(value), isNegated);
    }
  }

  /// What would be subtracted stands on the other side: "(x + 1 <= y)".
  std::string linearComparisonText(const std::vector<Value>& arguments, const std::string& symbol) {
    const std::vector<Value>& factors = Scope::array(arguments[0]);
    const std::vector<Value>& values = Scope::array(arguments[1]);
    SignedTerms terms;
    for (std::size_t i = 0; i < values.size(); ++i)
      addTerm(terms, factors[i].number, values[i], /*isNegated=*/false);
    const bool isStrict = symbol == "<=" && !isVariable(arguments[2]) && arguments[2].number == -1;
    if (!isStrict) addTerm(terms, 1, arguments[2], /*isNegated=*/true);
    return '(' + SignedTerms::sumOf(terms.added) + ' ' + (isStrict ? "<" : symbol) + ' ' +
           SignedTerms::sumOf(terms.subtracted) + ')';
  }

  /// Solves a linear equation for one of its variables. Returns nothing if that takes a division.
  std::string sumText(const std::vector<Value>& arguments, const Value& result) {
    std::vector<Value> factors = Scope::array(arguments[0]);
    std::vector<Value> values = Scope::array(arguments[1]);
    factors.push_back({.number = -1});
    values.push_back(arguments[2]);
    const auto own = std::ranges::find_if(values, [&](const Value& value) {
      return isVariable(value) && value.number == result.number;
    });
    if (own == values.end()) return "";
    const std::size_t place = own - values.begin();
    const csp::Value ownFactor = factors[place].number;
    if (ownFactor != 1 && ownFactor != -1) return "";

    SignedTerms terms;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (i != place) addTerm(terms, factors[i].number, values[i], ownFactor == 1);
    }
    std::string text = SignedTerms::sumOf(terms.added);
    for (const std::string& term : terms.subtracted) text += " - " + term;
    return '(' + text + ')';
  }

  const Source& source_;
  csp::Model& model_;
  std::vector<Known> variables_;
  std::map<const Compound*, std::string> arrayNames_;
  int depth_ = 0;
  int numbered_ = 0;
};

}  // namespace
}  // namespace backtrack::flatzinc

namespace backtrack {

void nameIntroducedVariables(FlatZinc& file) {
  if (!file.source) throw std::invalid_argument("naming variables needs KeepSource::yes");
  flatzinc::MeaningFinder(*file.source, file.model).nameAll();
}

}  // namespace backtrack
