// The value of a term in a solution, as MiniZinc's data or as JSON.
#include "minizinc/term.hpp"

#include <backtrack/problems/minizinc/outline.hpp>

#include <nlohmann/json.hpp>

#include <cstddef>

namespace backtrack::minizinc {
namespace {

csp::Value valueIn(const csp::Solution& solution, const Term& term) {
  return term.operand.isVariable() ? solution[term.operand.variable()] : term.operand.constant();
}

const EnumValue* findValue(csp::Value value, const Enum& names) {
  if (!names) return nullptr;
  const auto found = names->find(value);
  return found == names->end() ? nullptr : &found->second;
}

std::string numberAsData(csp::Value value, const Enum& names) {
  const EnumValue* known = findValue(value, names);
  return known != nullptr ? known->inData : std::to_string(value);
}

std::string numberAsJson(csp::Value value, const Enum& names) {
  const EnumValue* known = findValue(value, names);
  return known != nullptr ? jsonLiteral(known->name) : std::to_string(value);
}

std::vector<csp::Value> membersIn(const csp::Solution& solution, const Term& set) {
  std::vector<csp::Value> members;
  for (const Dimension& run : set.dimensions) {
    for (csp::Value member = run.range.least; member <= run.range.most; ++member) {
      const bool isFixed = set.kind == Term::Kind::fixedSet;
      if (isFixed || valueIn(solution, set.parts[member - run.range.least]) != 0)
        members.push_back(member);
    }
  }
  return members;
}

/// Returns the texts of the items from 0 to `count` - 1, with the separator between.
std::string joinItems(std::size_t count, const char* separator, const auto& textOf) {
  std::string text;
  for (std::size_t place = 0; place < count; ++place) {
    if (place > 0) text += separator;
    text += textOf(place);
  }
  return text;
}

std::string arrayAsData(const Term& array, const csp::Solution& solution) {
  std::string text = "array" + std::to_string(array.dimensions.size()) + "d(";
  for (const auto& [range, names] : array.dimensions) {
    const Enum ofEnds = range.least <= range.most ? names : nullptr;
    text += numberAsData(range.least, ofEnds) + ".." + numberAsData(range.most, ofEnds) + ", ";
  }
  const auto item = [&](std::size_t place) { return dataText(array.parts[place], solution); };
  return text + '[' + joinItems(array.parts.size(), ", ", item) + "])";
}

/// A dimension over an enum is an object, and any other is an array. `cells` are those of one
/// index of each dimension before this one.
std::string arrayAsJson(std::span<const Dimension> dimensions, std::span<const Term> cells,
                        const csp::Solution& solution) {
  if (dimensions.empty()) return jsonText(cells.front(), solution);
  const Dimension& first = dimensions.front();
  const std::size_t count = cells.empty() ? 0 : first.range.most - first.range.least + 1;
  const std::string items = joinItems(count, ",", [&](std::size_t place) {
    const std::size_t length = cells.size() / count;
    std::string item =
        arrayAsJson(dimensions.subspan(1), cells.subspan(place * length, length), solution);
    if (!first.names) return item;
    const csp::Value index = first.range.least + static_cast<csp::Value>(place);
    return jsonLiteral(nameOf(index, first.names)) + ':' + item;
  });
  return first.names ? '{' + items + '}' : '[' + items + ']';
}

}  // namespace

std::string nameOf(csp::Value value, const Enum& names) {
  const EnumValue* known = findValue(value, names);
  return known != nullptr ? known->name : std::to_string(value);
}

std::string jsonLiteral(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string dataText(const Term& term, const csp::Solution& solution) {
  using enum Term::Kind;
  if (term.kind == integer) return numberAsData(valueIn(solution, term), term.names);
  if (term.kind == boolean) return valueIn(solution, term) != 0 ? "true" : "false";
  if (term.kind == real) return term.text;
  if (term.kind == string) return toLiteral(term.text);
  if (term.kind == absent) return "<>";
  if (term.kind == optional)
    return valueIn(solution, term.parts[0]) != 0 ? dataText(term.parts[1], solution) : "<>";
  if (term.kind == array) return arrayAsData(term, solution);
  if (term.kind == record) {
    const auto field = [&](std::size_t place) {
      const std::string label = term.fields.empty() ? "" : term.fields[place] + ": ";
      return label + dataText(term.parts[place], solution);
    };
    const bool needsComma = term.parts.size() == 1 && term.fields.empty();
    return '(' + joinItems(term.parts.size(), ", ", field) + (needsComma ? ",)" : ")");
  }
  const std::vector<csp::Value> members = membersIn(solution, term);
  const auto member = [&](std::size_t place) { return numberAsData(members[place], term.names); };
  return '{' + joinItems(members.size(), ", ", member) + '}';
}

std::string jsonText(const Term& term, const csp::Solution& solution) {
  using enum Term::Kind;
  if (term.kind == integer) return numberAsJson(valueIn(solution, term), term.names);
  if (term.kind == boolean || term.kind == real) return dataText(term, solution);
  if (term.kind == string) return jsonLiteral(term.text);
  if (term.kind == absent) return "null";
  if (term.kind == optional)
    return valueIn(solution, term.parts[0]) != 0 ? jsonText(term.parts[1], solution) : "null";
  if (term.kind == array) return arrayAsJson(term.dimensions, term.parts, solution);
  if (term.kind == record) {
    const std::string items = joinItems(term.parts.size(), ",", [&](std::size_t place) {
      const std::string key =
          term.fields.empty() ? "" : jsonLiteral(fromLiteral(term.fields[place])) + ':';
      return key + jsonText(term.parts[place], solution);
    });
    return term.fields.empty() ? '[' + items + ']' : '{' + items + '}';
  }
  const std::vector<csp::Value> members = membersIn(solution, term);
  const auto member = [&](std::size_t place) { return numberAsJson(members[place], term.names); };
  return '[' + joinItems(members.size(), ",", member) + ']';
}

}  // namespace backtrack::minizinc
