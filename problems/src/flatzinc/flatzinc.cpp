#include "flatzinc/scope.hpp"

#include <backtrack/problems/flatzinc.hpp>

#include <algorithm>
#include <stdexcept>

namespace backtrack {
namespace {

std::string spellValue(const FlatZincOutput& output, std::size_t place,
                       const csp::Solution& solution) {
  const csp::Operand operand = output.values[place];
  const int value = operand.isVariable() ? solution[operand.variable()] : operand.constant();
  if (output.isBoolean) return value != 0 ? "true" : "false";
  return std::to_string(value);
}

void appendNested(std::string& text, const FlatZincOutput& output, std::size_t dimension,
                  std::size_t& place, const csp::Solution& solution) {
  if (dimension == output.dimensions.size()) {
    text += spellValue(output, place, solution);
    ++place;
    return;
  }
  const auto [least, most] = output.dimensions[dimension];
  text += '[';
  for (std::int64_t index = least; index <= most && !output.values.empty(); ++index) {
    if (index > least) text += ',';
    appendNested(text, output, dimension + 1, place, solution);
  }
  text += ']';
}

/// Gives each declaration its variable, and the name under which a user knows that.
void linkToModel(std::vector<flatzinc::Declaration>& declarations, flatzinc::Scope& scope) {
  for (std::int64_t i = 0; i < std::ssize(declarations); ++i) {
    const csp::Variable x = scope.variable({flatzinc::Value::Kind::variable, i});
    flatzinc::Declaration& declared = declarations[i];
    declared.inModel = x;
    declared.name = scope.model.name(x);
    declared.isIntroduced = scope.model.isAuxiliary(x) || flatzinc::isMadeUp(declared.name);
  }
}

}  // namespace

FlatZinc readFlatZinc(LineReader& lines, LineReader* outputModel) {
  using namespace flatzinc;
  Syntax syntax = parse(lines);
  FlatZinc result;
  result.hasFreeAuxiliaries = outputModel != nullptr && hideAbsentValues(syntax, *outputModel);
  result.fingerprint = syntax.fingerprint;
  Scope scope(syntax, lines, result);
  const auto placed = [&](const auto& item, const auto& action) {
    try {
      action();
    } catch (const std::invalid_argument& error) {
      lines.fail(quote(item.name) + ": " + error.what(), item.line);
    } catch (const std::overflow_error& error) {
      lines.fail(quote(item.name) + ": " + error.what(), item.line);
    }
  };
  const bool isBounded = std::ranges::all_of(
      syntax.variables, [](const Declaration& declared) { return declared.domain.has_value(); });
  for (Statement& constraint : syntax.constraints) {
    placed(constraint, [&] { post(constraint, scope); });
    if (isBounded) constraint = {};  // the model can have its memory
  }
  scope.requireCounts();
  placed(syntax.goal, [&] { result.warnings = planSearch(syntax.goal, scope); });
  for (std::string& warning : result.warnings) warning = lines.locate(warning, syntax.goal.line);
  for (const Shown& shown : syntax.shown) {
    FlatZincOutput output{shown.name, shown.isBoolean, shown.dimensions};
    placed(shown, [&] {
      for (const Value& value : shown.values) output.values.push_back(scope.operand(value));
    });
    result.outputs.push_back(std::move(output));
  }
  if (!isBounded) {
    linkToModel(syntax.variables, scope);
    result.unbounded = std::make_shared<const Syntax>(std::move(syntax));
  }
  return result;
}

std::string assignmentsText(std::span<const FlatZincOutput> outputs,
                            const csp::Solution& solution) {
  std::string text;
  for (const FlatZincOutput& output : outputs) {
    const bool isArray = !output.dimensions.empty();
    text += output.name + " = ";
    if (isArray) text += "array" + std::to_string(output.dimensions.size()) + "d(";
    for (const auto [least, most] : output.dimensions)
      text += std::to_string(least) + ".." + std::to_string(most) + ", ";
    if (isArray) text += '[';
    for (std::size_t place = 0; place < output.values.size(); ++place)
      text.append(place > 0 ? ", " : "").append(spellValue(output, place, solution));
    text += isArray ? "]);\n" : ";\n";
  }
  return text;
}

// A name has only letters, digits and underscores, so nothing here needs escaping.
std::string assignmentsJson(std::span<const FlatZincOutput> outputs,
                            const csp::Solution& solution) {
  std::string text = "{";
  for (const FlatZincOutput& output : outputs) {
    text += (text.size() > 1 ? ",\"" : "\"") + output.name + "\":";
    std::size_t place = 0;
    appendNested(text, output, 0, place, solution);
  }
  return text + '}';
}

}  // namespace backtrack
