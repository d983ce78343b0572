#include "minizinc/evaluator.hpp"

#include "minizinc/builtins.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace backtrack::minizinc {
namespace {

/// A minus after another operator is a sign.
std::optional<std::size_t> findLastSum(Phrase phrase) {
  const std::optional<std::size_t> place = findLast(phrase, {"+", "-"});
  if (place.value_or(0) == 0) return std::nullopt;
  return hasAt(phrase, *place - 1, "+") || hasAt(phrase, *place - 1, "-") ? *place - 1 : *place;
}

/// Counts the depth of a recursion, which a definition in terms of itself would never end.
class Descent {
 public:
  explicit Descent(int& depth) : depth_(depth) {
    expect(depth < maxNesting);
    ++depth_;
  }
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;
  ~Descent() { --depth_; }

 private:
  int& depth_;
};

}  // namespace

Term termOfOutput(const FlatZincOutput& output) {
  const Term::Kind kind = output.isBoolean ? Term::Kind::boolean : Term::Kind::integer;
  if (output.dimensions.empty()) return {kind, output.values.front()};
  Term array{Term::Kind::array};
  for (const csp::Operand value : output.values) array.parts.push_back({kind, value});
  for (const csp::Range range : output.dimensions) array.dimensions.push_back({range});
  return array;
}

Evaluator::Evaluator(Phrase outputModel, std::span<const FlatZincOutput> outputs) {
  for (const FlatZincOutput& output : outputs) outputs_[output.name] = &output;
  for (const Phrase item : split(outputModel, {";"})) {
    if (hasAt(item, 0, "output")) {
      outputItem_ = item.subspan(1);
    } else if (hasAt(item, 0, "function")) {
      declareFunction(item);
    } else if (!hasAt(item, 0, "test") && !hasAt(item, 0, "predicate")) {
      declare(item);
    }
  }
}

void Evaluator::declare(Phrase item) {
  const std::optional<std::size_t> colon = findFirst(item, {":"});
  if (!colon || *colon + 1 == item.size()) return;
  const std::optional<std::size_t> equals = findFirst(item, {"="});
  const std::string_view name = item[*colon + 1].text;
  placeOfName_[name] = declarations_.size();
  declarations_.push_back(
      {name, item.first(*colon), equals ? item.subspan(*equals + 1) : Phrase()});
}

/// Only single values are ever passed. So of the functions with one name it keeps that for a plain
/// value, or else that for an optional one.
void Evaluator::declareFunction(Phrase item) {
  const std::size_t list = findFirst(item, {":"}).value_or(item.size()) + 2;
  const std::optional<std::size_t> equals = findFirst(item, {"="});
  if (!hasAt(item, list, "(") || !equals) return;
  const Phrase parameters = inside(item, list);
  if (findFirst(parameters, {"set", "array"})) return;
  Function function{{}, item.subspan(*equals + 1), findFirst(parameters, {"opt"}).has_value()};
  for (const Phrase parameter : split(parameters, {","}))
    function.parameters.push_back(parameter.back().text);
  const auto [known, isNew] = functions_.try_emplace(item[list - 1].text, function);
  if (!isNew && !function.takesOptional) known->second = function;
}

const Evaluator::Declaration* Evaluator::findDeclaration(std::string_view name) const {
  const auto found = placeOfName_.find(name);
  return found == placeOfName_.end() ? nullptr : &declarations_[found->second];
}

const Term& Evaluator::valueOf(std::string_view name) {
  if (const auto known = values_.find(name); known != values_.end()) return known->second;
  const Declaration* declared = findDeclaration(name);
  expect(declared != nullptr);
  return values_.emplace(declared->name, evaluateDeclaration(*declared)).first->second;
}

Term Evaluator::evaluateDeclaration(const Declaration& declared) {
  expect(!declared.definition.empty() || isShown(declared.name));
  Term value = declared.definition.empty() ? termOfOutput(*outputs_.at(declared.name))
                                           : evaluate(declared.definition, {});
  if (!hasAt(declared.type, 0, "array") || !hasAt(declared.type, 1, "[")) return value;
  const Phrase indexSets = inside(declared.type, 1);
  if (findFirst(indexSets, {"int"})) return value;
  return reshaped(std::move(value), evaluateAll(split(indexSets, {","}), {}));
}

std::optional<std::string> Evaluator::spell(std::string_view function, csp::Value value,
                                            bool asData) try {
  expect(hasFunction(function));
  const Term asJson = booleanTerm(false);
  return stringOf(
      apply(functions_.at(function), {integerTerm(value), booleanTerm(asData), asJson}));
} catch (const NotEvaluated&) {
  return std::nullopt;
}

Term Evaluator::apply(const Function& function, std::vector<Term> arguments) {
  expect(arguments.size() == function.parameters.size());
  Locals locals;
  for (std::size_t place = 0; place < arguments.size(); ++place)
    locals[function.parameters[place]] = std::move(arguments[place]);
  return evaluate(function.body, locals);
}

std::vector<Term> Evaluator::evaluateAll(const std::vector<Phrase>& phrases, const Locals& locals) {
  std::vector<Term> terms;
  terms.reserve(phrases.size());
  for (const Phrase phrase : phrases) terms.push_back(evaluate(phrase, locals));
  return terms;
}

Term Evaluator::evaluate(Phrase phrase, const Locals& locals) {
  const Descent descent(depth_);
  expect(!phrase.empty());
  if (phrase.size() == 1) return evaluateToken(phrase[0], locals);
  if (std::optional<Term> result = evaluateOperator(phrase, locals)) return std::move(*result);
  if (phrase[0].extent == phrase.size()) return evaluateBrackets(phrase, locals);
  if (endsWithGroup(phrase, 1, "(")) return evaluateCall(phrase[0].text, inside(phrase, 1), locals);
  if (endsWithGroup(phrase, 1, "[")) {
    const Term& array = valueOf(phrase[0].text);
    expect(array.kind == Term::Kind::array && array.dimensions.size() == 1);
    const csp::Value index = numberOf(evaluate(inside(phrase, 1), locals));
    const auto [least, most] = array.dimensions[0].range;
    expect(index >= least && index <= most);
    return array.parts[index - least];
  }
  expect(hasAt(phrase, 0, "-"));
  Term magnitude = evaluate(phrase.subspan(1), locals);
  if (magnitude.kind != Term::Kind::real) return integerTerm(-numberOf(magnitude));
  magnitude.text.insert(0, "-");
  return magnitude;
}

/// The operator that binds least is applied last.
std::optional<Term> Evaluator::evaluateOperator(Phrase phrase, const Locals& locals) {
  std::optional<std::size_t> place = findLast(phrase, {"<="});
  if (!place) place = findLast(phrase, {"union"});
  if (!place) place = findLast(phrase, {".."});
  if (!place) place = findLastSum(phrase);
  if (!place) place = findLast(phrase, {"++"});
  if (!place) return std::nullopt;
  std::optional<Term> result = callBuiltin(
      phrase[*place].text, evaluateAll({phrase.first(*place), phrase.subspan(*place + 1)}, locals));
  expect(result.has_value());
  return result;
}

Term Evaluator::evaluateToken(const Token& token, const Locals& locals) {
  if (token.text == "true" || token.text == "false") return booleanTerm(token.text == "true");
  if (token.text == "<>") return {Term::Kind::absent};
  if (isString(token)) return {.kind = Term::Kind::string, .text = unquoted(token.text)};
  if (locals.contains(token.text)) return locals.at(token.text);
  if (isName(token)) return valueOf(token.text);
  if (const std::optional<std::int64_t> number = toInteger(token.text)) return integerTerm(*number);
  expect(std::isdigit(static_cast<unsigned char>(token.text[0])) != 0);
  return {.kind = Term::Kind::real, .text = std::string(token.text)};
}

Term Evaluator::evaluateBrackets(Phrase phrase, const Locals& locals) {
  const Phrase content = inside(phrase, 0);
  if (hasAt(phrase, 0, "if")) return evaluateConditional(content, locals);
  if (hasAt(phrase, 0, "[")) {
    // The rows of a table are run together, and its declaration gives it its shape again.
    expect(hasAt(content, 0, "|") || !findFirst(content, {"|"}));
    std::vector<Term> cells = evaluateAll(split(content, {",", "|"}), locals);
    const csp::Range indices{1, std::ssize(cells)};
    return {.kind = Term::Kind::array, .parts = std::move(cells), .dimensions = {{indices}}};
  }
  if (hasAt(phrase, 0, "{")) {
    Term set{Term::Kind::fixedSet};
    for (const Term& member : evaluateAll(split(content, {","}), locals))
      set.dimensions.push_back({{numberOf(member), numberOf(member)}});
    return set;
  }
  if (!findFirst(content, {",", ":"})) return evaluate(content, locals);
  Term record{Term::Kind::record};
  for (const Phrase field : split(content, {","})) {
    const bool hasName = hasAt(field, 1, ":");
    if (hasName) record.fields.emplace_back(field[0].text);
    record.parts.push_back(evaluate(field.subspan(hasName ? 2 : 0), locals));
  }
  expect(record.fields.empty() || record.fields.size() == record.parts.size());
  return record;
}

Term Evaluator::evaluateConditional(Phrase content, const Locals& locals) {
  const std::vector<Phrase> pieces = split(content, {"then", "elseif", "else"});
  expect(pieces.size() % 2 == 1);
  for (std::size_t place = 0; place + 1 < pieces.size(); place += 2) {
    if (numberOf(evaluate(pieces[place], locals)) != 0) return evaluate(pieces[place + 1], locals);
  }
  return evaluate(pieces.back(), locals);
}

Term Evaluator::evaluateCall(std::string_view name, Phrase list, const Locals& locals) {
  const std::vector<Phrase> phrases = split(list, {","});
  if (name == "to_enum" && phrases.size() == 2) return evaluate(phrases[1], locals);
  std::vector<Term> arguments = evaluateAll(phrases, locals);
  if (std::optional<Term> result = callBuiltin(name, arguments)) return std::move(*result);
  expect(hasFunction(name));
  return apply(functions_.at(name), std::move(arguments));
}

}  // namespace backtrack::minizinc
