#include "flatzinc/scope.hpp"

#include <backtrack/problems/flatzinc.hpp>

#include <algorithm>
#include <sstream>
#include <stdexcept>

namespace backtrack {
namespace {

std::string spellValue(const FlatZincOutput& output, std::size_t place,
                       const csp::Solution& solution) {
  const csp::Operand operand = output.values[place];
  const csp::Value value = operand.isVariable() ? solution[operand.variable()] : operand.constant();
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

/// A `var int` had no larger values before they had 64 bits.
constexpr csp::Value maxShortValue = 1'000'000'000;

std::vector<csp::Range> allUpTo(csp::Value limit, const flatzinc::Syntax& syntax) {
  return std::vector(syntax.variables.size(), csp::Range{-limit, limit});
}

/// Gives each declaration the name under which a user knows its variable.
void nameDeclarations(std::vector<flatzinc::Declaration>& declarations, flatzinc::Scope& scope) {
  for (std::int64_t i = 0; i < std::ssize(declarations); ++i) {
    const csp::Variable x = scope.variable({flatzinc::Value::Kind::variable, i});
    const std::string& name = scope.model.name(x);
    if (!scope.model.isAuxiliary(x) && !flatzinc::isMadeUp(name)) declarations[i].knownAs = name;
  }
}

bool isBounded(const flatzinc::Syntax& syntax) {
  const auto hasDomain = [](const auto& declared) { return declared.domain.has_value(); };
  return std::ranges::all_of(syntax.variables, hasDomain);
}

/// Returns `result` with the model and the outputs. A variable without bounds gets the assumed
/// ones, and the syntax stays whole only if it has such a variable, or if the source is kept.
FlatZinc translate(flatzinc::Syntax& syntax, std::span<const csp::Range> assumed,
                   const LineReader& lines, FlatZinc result, KeepSource keep = KeepSource::no) {
  using namespace flatzinc;
  Scope scope(syntax, assumed, result);
  const auto placed = [&](const auto& item, const auto& action) {
    try {
      action();
    } catch (const std::invalid_argument& error) {
      lines.fail(quote(item.name) + ": " + error.what(), item.line);
    } catch (const std::overflow_error& error) {
      lines.fail(quote(item.name) + ": " + error.what(), item.line);
    }
  };
  const bool staysWhole = !isBounded(syntax) || keep == KeepSource::yes;
  for (Statement& constraint : syntax.constraints) {
    const std::size_t first = scope.model.constraintCount();
    placed(constraint, [&] { post(constraint, scope); });
    scope.model.nameConstraintsFrom(first, authorsNameFor(constraint));
    if (!staysWhole) constraint = {};  // the model can have its memory
  }
  scope.requireCounts();
  placed(syntax.goal, [&] { result.warnings = planSearch(syntax.goal, scope); });
  for (std::string& warning : result.warnings) warning = lines.locate(warning, syntax.goal.line);
  for (const Shown& shown : syntax.shown) {
    FlatZincOutput output{shown.name, shown.isBoolean, shown.dimensions};
    placed(shown, [&] {
      for (const auto& value : shown.values) output.values.push_back(scope.operand(value));
    });
    result.outputs.push_back(std::move(output));
  }
  if (staysWhole) nameDeclarations(syntax.variables, scope);
  if (keep == KeepSource::yes)
    result.source = std::make_shared<const Source>(Source{syntax, scope.declaredVariables()});
  return result;
}

}  // namespace

FlatZinc readFlatZinc(LineReader& lines, LineReader* outputModel, KeepSource keep) {
  flatzinc::Syntax syntax = flatzinc::parse(lines);
  FlatZinc start;
  start.hasFreeAuxiliaries = outputModel != nullptr && hideAbsentValues(syntax, *outputModel);
  start.fingerprint = syntax.fingerprint;
  if (isBounded(syntax)) return translate(syntax, {}, lines, start, keep);

  // Bounds can be inferred only from constraints that a first translation has found well-formed.
  // The second then picks the propagators that suit those bounds.
  translate(syntax, allUpTo(csp::maxValue, syntax), lines, start);
  FlatZinc file = translate(syntax, inferBounds(syntax), lines, start, keep);
  file.unbounded = std::make_shared<const flatzinc::Syntax>(std::move(syntax));
  return file;
}

FlatZinc withShortValues(const FlatZinc& file) {
  if (!file.unbounded) return file;
  FlatZinc start;
  start.hasFreeAuxiliaries = file.hasFreeAuxiliaries;
  start.fingerprint = file.fingerprint;
  start.unbounded = file.unbounded;
  start.valueLimit = maxShortValue;
  flatzinc::Syntax syntax = *file.unbounded;
  std::istringstream nothing;
  return translate(syntax, allUpTo(maxShortValue, syntax), LineReader(nothing, "the model"), start);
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
