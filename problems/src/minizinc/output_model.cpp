// With `--output-mode dzn`, MiniZinc writes an output item that lists the model's own variables,
// and only that item tells which of them are enums:
//
//   output ["boss = ",_toString_Person(boss,true,false),";\n","n = ",show(n),";\n"];
#include "flatzinc/syntax.hpp"
#include "minizinc/evaluator.hpp"

#include <backtrack/problems/minizinc/output_model.hpp>

#include <algorithm>
#include <set>
#include <utility>

namespace backtrack::minizinc {
namespace {

constexpr std::string_view spellingPrefix = "_toString_";

/// A variable, and the part of the output item that prints it.
struct Printed {
  std::string name;
  Phrase code{};
};

/// Returns `x` for a string such as "x = " or "x = array3d(".
std::optional<std::string> nameAnnouncedBy(const Token& token) {
  if (!isString(token)) return std::nullopt;
  const std::string text = unquoted(token.text);
  const std::size_t end = text.find(" = ");
  if (end == std::string::npos) return std::nullopt;
  return text.substr(0, end);
}

/// Returns nothing unless the item is of the kind that MiniZinc writes.
std::vector<Printed> printedBy(const Evaluator& evaluator) {
  const Phrase item = evaluator.outputItem();
  std::vector<Printed> printed;
  for (std::size_t start = 0; start < item.size(); ++start) {
    const std::optional<std::string> name = nameAnnouncedBy(item[start]);
    if (!name || !hasAt(item, start + 1, ",")) continue;
    const Phrase rest = item.subspan(start);
    const std::optional<std::size_t> end = findFirst(rest, {R"(";\n")", R"(");\n")"});
    if (!end || (*name != "_output" && evaluator.findDeclaration(*name) == nullptr)) continue;
    printed.push_back({*name, rest.first(*end)});
    start += *end;
  }
  return printed;
}

void collectVariables(const Term& term, std::set<std::uint32_t>& variables) {
  if (term.operand.isVariable()) variables.insert(term.operand.variable().index);
  for (const Term& part : term.parts) collectVariables(part, variables);
}

/// Finds out which numbers of a term belong to which enum, and spells those that can occur.
class EnumFinder {
 public:
  EnumFinder(Evaluator& evaluator, const csp::Model& model)
      : evaluator_(evaluator), model_(model) {}

  void annotate(Term& term, const Printed& printed) {
    ofField_.clear();
    const Phrase code = printed.code;
    std::string_view ofValues;
    for (std::size_t place = 0; place < code.size(); ++place) {
      if (!code[place].text.starts_with(spellingPrefix) || !hasAt(code, place + 1, "(")) continue;
      const Phrase arguments = inside(code, place + 1);
      if (const std::optional<std::size_t> dot = findLast(arguments, {"."})) {
        if (*dot + 1 < arguments.size()) ofField_[arguments[*dot + 1].text] = code[place].text;
      } else if (hasAt(arguments, 0, printed.name)) {
        ofValues = code[place].text;
      }
    }
    annotateValues(term, ofValues);
    if (term.kind != Term::Kind::array) return;
    for (std::size_t axis = 0; axis < term.dimensions.size(); ++axis) {
      Dimension& dimension = term.dimensions[axis];
      dimension.names = spell(functionOfAxis(printed, axis), dimension.range);
    }
  }

 private:
  struct Spelled {
    std::shared_ptr<std::map<csp::Value, EnumValue>> values =
        std::make_shared<std::map<csp::Value, EnumValue>>();
    std::set<std::pair<csp::Value, csp::Value>> ranges{};  ///< that have been spelled
  };

  /// Up to two dimensions, the code defines the labels of each, and then the cells. Otherwise an
  /// enum is known by its name in the declaration.
  std::string functionOfAxis(const Printed& printed, std::size_t axis) const {
    std::vector<Phrase> lists;
    for (std::size_t place = 1; place < printed.code.size(); ++place) {
      if (hasAt(printed.code, place - 1, "=") && hasAt(printed.code, place, "["))
        lists.push_back(inside(printed.code, place));
    }
    if (axis + 1 < lists.size()) {
      for (const Token& token : lists[axis]) {
        if (token.text.starts_with(spellingPrefix)) return std::string(token.text);
      }
    }
    const Phrase type = evaluator_.findDeclaration(printed.name)->type;
    if (!hasAt(type, 1, "[")) return {};
    const std::vector<Phrase> indexSets = split(inside(type, 1), {","});
    if (axis >= indexSets.size()) return {};
    return std::string(spellingPrefix) + std::string(sourceOf(indexSets[axis]));
  }

  void annotateValues(Term& term, std::string_view function) {
    if (term.kind == Term::Kind::integer) {
      const csp::Operand x = term.operand;
      term.names = spell(function, {x.min(model_.domains()), x.max(model_.domains())});
    } else if (term.kind == Term::Kind::set || term.kind == Term::Kind::fixedSet) {
      for (const Dimension& run : term.dimensions) term.names = spell(function, run.range);
    } else if (term.kind == Term::Kind::record) {
      for (std::size_t place = 0; place < term.parts.size(); ++place) {
        const std::string field =
            term.fields.empty() ? std::to_string(place + 1) : term.fields[place];
        annotateValues(term.parts[place], ofField_.contains(field) ? ofField_.at(field) : "");
      }
    } else {
      for (Term& part : term.parts) annotateValues(part, function);
    }
  }

  /// Returns the enum, which from now on knows the values of the range.
  Enum spell(std::string_view function, csp::Range range) {
    if (!evaluator_.hasFunction(function) || range.most - range.least > csp::maxListedValues)
      return nullptr;
    Spelled& known = enums_[std::string(function)];
    if (!known.ranges.emplace(range.least, range.most).second) return known.values;
    for (csp::Value value = range.least; value <= range.most; ++value) {
      if (known.values->contains(value)) continue;
      const std::optional<std::string> name = evaluator_.spell(function, value, false);
      const std::optional<std::string> inData = evaluator_.spell(function, value, true);
      if (name && inData) known.values->emplace(value, EnumValue{*name, *inData});
    }
    return known.values;
  }

  Evaluator& evaluator_;
  const csp::Model& model_;
  std::map<std::string, Spelled> enums_;
  std::map<std::string_view, std::string_view> ofField_;
};

void requireSameOrigin(const Evaluator& evaluator, const FlatZinc& file) {
  for (const Evaluator::Declaration& declared : evaluator.declarations()) {
    if (declared.definition.empty() && !evaluator.isShown(declared.name))
      throw std::invalid_argument("it belongs to another FlatZinc file, which shows " +
                                  quote(declared.name));
  }
  for (const FlatZincOutput& output : file.outputs) {
    if (evaluator.findDeclaration(output.name) == nullptr && !flatzinc::isMadeUp(output.name))
      throw std::invalid_argument("it belongs to another FlatZinc file, which lacks " +
                                  quote(output.name));
  }
}

/// An output model with a user's own item does not list the variables. They are then those of its
/// declarations that depend on the solution.
std::vector<Printed> variablesAmongDeclarations(Evaluator& evaluator) {
  std::vector<Printed> variables;
  for (const Evaluator::Declaration& declared : evaluator.declarations()) {
    if (flatzinc::isMadeUp(declared.name)) continue;
    std::set<std::uint32_t> used;
    try {
      collectVariables(evaluator.valueOf(declared.name), used);
    } catch (const NotEvaluated&) {
      continue;
    }
    if (!used.empty() || declared.definition.empty())
      variables.push_back({std::string(declared.name)});
  }
  return variables;
}

/// Adds the outputs of the FlatZinc that tell something which the terms do not.
void addRemainingOutputs(const FlatZinc& file, std::vector<NamedTerm>& terms) {
  std::set<std::uint32_t> used;
  for (const NamedTerm& named : terms) collectVariables(named.term, used);
  for (const FlatZincOutput& output : file.outputs) {
    const auto isNew = [&](csp::Operand x) {
      return x.isVariable() && !used.contains(x.variable().index);
    };
    if (std::ranges::any_of(output.values, isNew))
      terms.push_back({output.name, output.name, termOfOutput(output)});
  }
}

}  // namespace

OutputModel::OutputModel(std::string_view source, const FlatZinc& file) {
  const std::vector<Token> tokens = tokenize(source);
  Evaluator evaluator(tokens, file.outputs);
  requireSameOrigin(evaluator, file);
  std::vector<Printed> variables = printedBy(evaluator);
  hasOutputItem_ = std::erase_if(variables, [](auto& x) { return x.name == "_output"; }) > 0;
  const bool isListed = !variables.empty() || hasOutputItem_;
  if (!isListed) variables = variablesAmongDeclarations(evaluator);

  std::vector<NamedTerm> terms;
  EnumFinder enums(evaluator, file.model);
  for (const Printed& variable : variables) {
    try {
      Term term = evaluator.valueOf(variable.name);
      enums.annotate(term, variable);
      terms.push_back({unquoted(variable.name), variable.name, std::move(term)});
    } catch (const NotEvaluated&) {
      omitted_.push_back(variable.name);
    }
  }
  if (!omitted_.empty() || !hasOutputItem_) addRemainingOutputs(file, terms);
  terms_ = std::make_shared<const std::vector<NamedTerm>>(std::move(terms));
}

std::string OutputModel::text(const csp::Solution& solution) const {
  std::string lines;
  for (const NamedTerm& named : *terms_)
    lines += named.inData + " = " + dataText(named.term, solution) + ";\n";
  return lines;
}

std::string OutputModel::json(const csp::Solution& solution) const {
  std::string object = "{";
  for (const NamedTerm& named : *terms_) {
    if (object.size() > 1) object += ',';
    object += jsonLiteral(named.name) + ':' + jsonText(named.term, solution);
  }
  return object + '}';
}

void OutputModel::lendNamesTo(csp::Model& model) const { lendNames(*terms_, model); }

}  // namespace backtrack::minizinc
