// Recursive descent through the grammar in MiniZinc's specification of FlatZinc.
#include "flatzinc/lexer.hpp"
#include "flatzinc/syntax.hpp"

#include <backtrack/problems/minizinc/outline.hpp>

#include <backtrack/constraints/propagators/support.hpp>
#include <backtrack/problems/flatzinc.hpp>

#include <cstdlib>
#include <unordered_map>
#include <utility>

namespace backtrack::flatzinc {
namespace {

using Kind = Value::Kind;

Value compoundOf(Kind kind, Compound compound) {
  return {kind, 0, std::make_shared<const Compound>(std::move(compound))};
}

class Parser {
 public:
  explicit Parser(LineReader& lines) : lines_(lines), tokens_(lines) {}

  Syntax parseFile() && {
    while (!tokens_.isAt("solve")) {
      line_ = lines_.lineNumber();
      if (tokens_.kind() == Lexer::Kind::end) tokens_.expected("the solve item");
      if (tokens_.accept("constraint")) {
        parseConstraint();
      } else if (tokens_.accept("predicate")) {
        while (!tokens_.isAt(";") && tokens_.kind() != Lexer::Kind::end) tokens_.advance();
      } else {
        parseDeclaration();
      }
      tokens_.expect(";");
    }
    parseGoal();
    syntax_.fingerprint = tokens_.fingerprint();
    return std::move(syntax_);
  }

 private:
  enum class Type : std::uint8_t { integer, set, real };

  [[noreturn]] void fail(const std::string& message) const { lines_.fail(message, line_); }

  void parseConstraint() {
    Statement& constraint = syntax_.constraints.emplace_back(Statement{tokens_.takeWord(), line_});
    if (!tokens_.accept("("))
      tokens_.expected("'(' (a MiniZinc model must first be compiled to FlatZinc)");
    constraint.arguments = parseList(")", false, 0);
    constraint.annotations = parseAnnotations();
  }

  void parseGoal() {
    Statement& goal = syntax_.goal;
    line_ = lines_.lineNumber();
    goal.line = line_;
    tokens_.advance();
    goal.annotations = parseAnnotations();
    if (!tokens_.isAt("satisfy") && !tokens_.isAt("minimize") && !tokens_.isAt("maximize"))
      tokens_.expected("satisfy, minimize or maximize");
    goal.name = tokens_.takeWord();
    if (goal.name != "satisfy") goal.arguments = {parseValue(false, 0)};
    tokens_.accept(";");
    if (tokens_.kind() != Lexer::Kind::end)
      tokens_.expected("the end of the file after the solve item");
  }

  void parseDeclaration() {
    const std::optional<std::int64_t> length = parseArrayPrefix();
    const bool isVariable = tokens_.accept("var");
    Declaration declared{.name = {}, .line = line_};
    const Type type = parseType(declared);
    tokens_.expect(":");
    declared.name = tokens_.takeWord();
    if (isVariable) requireSupport(type, declared.name);
    const std::vector<Value> annotations = parseAnnotations();
    declared.isIntroduced = findAnnotation(annotations, "var_is_introduced") != nullptr;
    declared.isDefined = findAnnotation(annotations, "is_defined_var") != nullptr;
    if (!isVariable && !tokens_.isAt("="))
      tokens_.expected("'=' and the value of " + quote(declared.name));
    std::optional<Value> assigned;
    if (tokens_.accept("=")) assigned = parseValue(false, 0);
    if (length && assigned &&
        (assigned->kind != Kind::array || std::ssize(assigned->compound->items) != *length))
      fail(quote(declared.name) + " needs an array of " + std::to_string(*length) + " values");

    Value value;
    if (!isVariable) {
      value = *assigned;
    } else if (length) {
      value = declareArray(declared, *length, assigned);
    } else {
      value = declareVariable(declared, assigned);
    }
    show(declared, value, annotations);
    if (length && !isMadeUp(declared.name)) syntax_.namedArrays.emplace_back(declared.name, value);
    if (!names_.emplace(declared.name, value).second)
      fail(quote(declared.name) + " is declared twice");
  }

  std::optional<std::int64_t> parseArrayPrefix() {
    if (!tokens_.accept("array")) return std::nullopt;
    for (const char* token : {"[", "1", ".."}) tokens_.expect(token);
    const std::int64_t length = std::max<std::int64_t>(0, tokens_.takeInteger());
    for (const char* token : {"]", "of"}) tokens_.expect(token);
    return length;
  }

  Type parseType(Declaration& declared) {
    const bool isSet = tokens_.accept("set");
    if (isSet) tokens_.expect("of");
    const bool isReal = tokens_.isAt("float") || tokens_.kind() == Lexer::Kind::real;
    if (tokens_.accept("bool")) {
      declared.isBoolean = true;
      declared.domain = {{0, 1}};
    } else if (!tokens_.accept("int") && !tokens_.accept("float")) {
      if (tokens_.kind() != Lexer::Kind::integer && !isReal && !tokens_.isAt("{"))
        tokens_.expected("a FlatZinc declaration, constraint or solve item");
      const Value domain = parseValue(false, 0);
      if (domain.kind == Kind::integer) tokens_.expected("'..'");
      if (domain.kind == Kind::set) declared.domain = domain.compound->ranges;
    }
    if (isSet) return Type::set;
    return isReal ? Type::real : Type::integer;
  }

  void requireSupport(Type type, const std::string& name) const {
    if (type == Type::set) {
      fail(quote(name) +
           " is a set variable; compile the model with --solver backtrack, which makes Booleans of "
           "it");
    }
    if (type == Type::real) {
      const std::string cause = isMadeUp(name) ? "a decimal number, a division with / or a var "
                                                 "float in the model made a float variable"
                                               : quote(name) + " is a float variable";
      fail(cause +
           ", and this solver has only integers and Booleans; scale the numbers until they are "
           "whole, as in 150 cents for 1.5");
    }
  }

  void requireRoomFor(std::int64_t variables) const {
    if (std::ssize(syntax_.variables) + variables > csp::Model::maxVariables)
      fail("the number of variables is above the limit of " +
           std::to_string(csp::Model::maxVariables));
  }

  Value declareVariable(const Declaration& declared, const std::optional<Value>& assigned) {
    requireRoomFor(1);
    const Value variable{Kind::variable, std::ssize(syntax_.variables)};
    syntax_.variables.push_back(declared);
    if (assigned) syntax_.constraints.push_back({"int_eq", line_, {variable, *assigned}});
    return variable;
  }

  Value declareArray(Declaration declared, std::int64_t length,
                     const std::optional<Value>& assigned) {
    if (assigned && declared.domain && !declared.isBoolean) {
      const Value set = compoundOf(Kind::set, {.ranges = *declared.domain});
      for (const Value& item : assigned->compound->items)
        syntax_.constraints.push_back({"set_in", line_, {item, set}});
    }
    if (assigned) return *assigned;
    requireRoomFor(length);
    Compound array;
    const std::string name = declared.name;
    for (std::int64_t index = 1; index <= length; ++index) {
      declared.name = name + '[' + std::to_string(index) + ']';
      array.items.push_back(declareVariable(declared, std::nullopt));
    }
    return compoundOf(Kind::array, std::move(array));
  }

  void show(const Declaration& declared, const Value& value,
            const std::vector<Value>& annotations) {
    if (findAnnotation(annotations, "output_var") != nullptr)
      syntax_.shown.push_back({declared.name, line_, declared.isBoolean, {}, {value}});
    const Compound* output = findAnnotation(annotations, "output_array");
    if (output == nullptr) return;
    const auto refuse = [&] {
      fail("the index sets in output_array do not fit " + quote(declared.name));
    };
    if (value.kind != Kind::array || output->items.size() != 1 ||
        output->items[0].kind != Kind::array)
      refuse();
    Shown shown{declared.name, line_, declared.isBoolean, {}, value.compound->items};
    double cells = 1;
    for (const Value& set : output->items[0].compound->items) {
      if (set.kind != Kind::set || set.compound->ranges.size() > 1) refuse();
      const Range range = set.compound->ranges.empty() ? Range{1, 0} : set.compound->ranges[0];
      shown.dimensions.push_back(range);
      cells *= static_cast<double>(range.most - range.least + 1);
    }
    if (shown.dimensions.empty() || std::ssize(shown.dimensions) > maxFlatZincNesting ||
        cells != static_cast<double>(shown.values.size())) {
      refuse();
    }
    syntax_.shown.push_back(std::move(shown));
  }

  std::vector<Value> parseAnnotations() {
    std::vector<Value> annotations;
    while (tokens_.accept("::")) annotations.push_back(parseValue(true, 0));
    return annotations;
  }

  std::vector<Value> parseList(std::string_view end, bool inAnnotation, int depth) {
    if (depth >= maxFlatZincNesting)
      lines_.fail("brackets are nested more than " + std::to_string(maxFlatZincNesting) + " deep");
    std::vector<Value> items;
    items.reserve(4);
    while (!tokens_.accept(end)) {
      items.push_back(parseValue(inAnnotation, depth + 1));
      if (!tokens_.accept(",") && !tokens_.isAt(end)) tokens_.expected("',' or " + quote(end));
    }
    return items;
  }

  Value parseValue(bool inAnnotation, int depth) {
    if (tokens_.kind() == Lexer::Kind::word) return parseName(inAnnotation, depth);
    if (tokens_.kind() == Lexer::Kind::integer) {
      const std::int64_t number = tokens_.takeInteger();
      if (!tokens_.accept("..")) return {Kind::integer, number};
      return setOf({{number, tokens_.takeInteger()}});
    }
    if (tokens_.accept("["))
      return compoundOf(Kind::array, {.items = parseList("]", inAnnotation, depth)});
    if (tokens_.accept("{")) {
      std::vector<Range> ranges;
      for (const Value& item : parseList("}", false, depth)) {
        if (item.kind != Kind::integer)
          fail("a set must hold whole numbers; floats are not supported");
        ranges.push_back({item.number, item.number});
      }
      return setOf(std::move(ranges));
    }
    const bool isReal = tokens_.kind() == Lexer::Kind::real;
    if (!isReal && tokens_.kind() != Lexer::Kind::text) tokens_.expected("a value");
    const double real = isReal ? std::strtod(tokens_.text().c_str(), nullptr) : 0;
    std::string text = isReal ? "" : minizinc::fromLiteral(tokens_.text());
    tokens_.advance();
    if (isReal && tokens_.accept("..")) tokens_.advance();
    return compoundOf(isReal ? Kind::real : Kind::text, {.name = std::move(text), .real = real});
  }

  static Value setOf(std::vector<Range> ranges) {
    csp::normalize(ranges);
    return compoundOf(Kind::set, {.ranges = std::move(ranges)});
  }

  Value parseName(bool inAnnotation, int depth) {
    if (tokens_.accept("true")) return {Kind::boolean, 1};
    if (tokens_.accept("false")) return {Kind::boolean, 0};
    const auto known = names_.find(tokens_.text());
    if (known == names_.end() || (inAnnotation && depth == 0)) {
      if (!inAnnotation) lines_.fail(quote(tokens_.text()) + " is not declared");
      Compound annotation{tokens_.takeWord()};
      if (tokens_.accept("(")) annotation.items = parseList(")", true, depth);
      return compoundOf(Kind::annotation, std::move(annotation));
    }
    const Value& value = known->second;
    tokens_.advance();
    if (!tokens_.accept("[")) return value;
    const std::int64_t index = tokens_.takeInteger();
    if (value.kind != Kind::array || index < 1 || index > std::ssize(value.compound->items))
      lines_.fail(quote(known->first) + " has no element " + std::to_string(index));
    tokens_.expect("]");
    return value.compound->items[index - 1];
  }

  LineReader& lines_;
  Lexer tokens_;
  std::size_t line_ = 0;  // on which the current item begins
  std::unordered_map<std::string, Value> names_;
  Syntax syntax_;
};

}  // namespace

const Compound* findAnnotation(const std::vector<Value>& annotations, std::string_view name) {
  for (const Value& annotation : annotations) {
    if (annotation.kind == Kind::annotation && annotation.compound->name == name)
      return annotation.compound.get();
  }
  return nullptr;
}

Syntax parse(LineReader& lines) { return Parser(lines).parseFile(); }

}  // namespace backtrack::flatzinc
