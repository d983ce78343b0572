// Names for traces and pictures: `duty[Lunch] = Ida`, `Bo in team = true` and `spare = <>`.
#include "minizinc/term.hpp"

#include <backtrack/constraints/model/wording.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace backtrack::minizinc {
namespace {

/// Returns "[Lunch,2]" for the cell at this place.
std::string indicesOf(const Term& array, csp::Value place) {
  std::string indices = "]";
  for (std::size_t left = array.dimensions.size(); left > 0; --left) {
    const auto& [range, names] = array.dimensions[left - 1];
    const csp::Value size = range.most - range.least + 1;
    indices.insert(0, (left == 1 ? '[' : ',') + nameOf(range.least + place % size, names));
    place /= size;
  }
  return indices;
}

/// Returns nothing for plain integers, of which a run is then written as a range.
csp::Model::ValueNames valueNamesOf(const Term& term) {
  if (term.kind == Term::Kind::boolean)
    return [](csp::Value value) { return value != 0 ? "true" : "false"; };
  if (!term.names) return nullptr;
  return [names = term.names](csp::Value value) { return nameOf(value, names); };
}

class Namer {
 public:
  explicit Namer(csp::Model& model) : model_(model), isNamed_(model.domains().variableCount()) {
    const std::vector<csp::Variable> shown = csp::shownVariables(model);
    if (!shown.empty()) columns_ = {model.least(shown[0]), model.most(shown[0])};
    for (const csp::Variable x : shown) {
      columns_.least = std::min(columns_.least, model.least(x));
      columns_.most = std::max(columns_.most, model.most(x));
    }
  }

  void name(const Term& term, const std::string& path) {
    if (isFixed(term) && term.kind != Term::Kind::array && term.kind != Term::Kind::record) {
      addFixed(term, path);
    } else if (term.kind == Term::Kind::optional) {
      nameOptional(term.parts[0], term.parts[1], path);
    } else if (term.operand.isVariable()) {
      nameVariable(term.operand.variable(), path, valueNamesOf(term));
    } else {
      for (std::size_t place = 0; place < term.parts.size(); ++place) namePart(term, place, path);
    }
  }

 private:
  static bool isFixed(const Term& term) {
    return !term.operand.isVariable() && std::ranges::all_of(term.parts, isFixed);
  }

  void namePart(const Term& whole, std::size_t place, const std::string& path) {
    const Term& part = whole.parts[place];
    const auto offset = static_cast<csp::Value>(place);
    if (whole.kind == Term::Kind::array) {
      name(part, path + indicesOf(whole, offset));
    } else if (whole.kind == Term::Kind::record) {
      name(part,
           path + '.' + (whole.fields.empty() ? std::to_string(place + 1) : whole.fields[place]));
    } else if (part.operand.isVariable() || part.operand.constant() != 0) {
      name(part, nameOf(whole.dimensions[0].range.least + offset, whole.names) + " in " + path);
    }
  }

  /// A variable that the compiler has merged with an earlier one keeps the earlier name.
  void nameVariable(csp::Variable x, const std::string& path, csp::Model::ValueNames values) {
    if (isNamed_[x.index]) return;
    isNamed_[x.index] = true;
    model_.rename(x, path);
    model_.nameValues(x, std::move(values));
  }

  void nameOptional(const Term& occurs, const Term& value, const std::string& path) {
    if (!occurs.operand.isVariable() && occurs.operand.constant() != 0) {
      name(value, path);
      return;
    }
    if (isZeroWhenAbsent(occurs, value)) {
      nameVariable(value.operand.variable(), path, [names = value.names](csp::Value number) {
        return number == 0 ? "<>" : nameOf(number, names);
      });
    } else {
      name(value, "deopt(" + path + ')');
    }
    name(occurs, "occurs(" + path + ')');
  }

  /// Where 0 is no value of an optional integer, MiniZinc lets it stand for absence. A constraint
  /// on the two variables then says so, unless they are one.
  bool isZeroWhenAbsent(const Term& occurs, const Term& value) const {
    const bool areVariables = occurs.operand.isVariable() && value.operand.isVariable();
    if (!areVariables || value.kind != Term::Kind::integer) return false;
    const csp::Variable x = value.operand.variable();
    const csp::Variable flag = occurs.operand.variable();
    if (x.index == flag.index) return true;
    return std::ranges::any_of(model_.links(x), [&](const csp::Model::Link& link) {
      const std::vector<csp::Variable>& scope = link.constraint->scope();
      if (scope.size() != 2 || scope[1 - link.position].index != flag.index) return false;
      std::vector<csp::Value> occursAsZero{1, 1};
      occursAsZero[link.position] = 0;
      return !link.constraint->holds(occursAsZero);
    });
  }

  /// What the compiler has fixed is shown like the clue of a puzzle. It stands in a column that the
  /// picture has anyway, under its true name, so that one large number does not widen the picture.
  void addFixed(const Term& term, const std::string& path) {
    const csp::Value column = std::clamp(term.operand.constant(), columns_.least, columns_.most);
    const bool isNumber = term.kind == Term::Kind::integer;
    std::string text = isNumber ? nameOf(term.operand.constant(), term.names) : dataText(term, {});
    const csp::Variable x = model_.variable(path, column, column);
    model_.nameValues(x, [text = std::move(text)](csp::Value /*column*/) { return text; });
    model_.give(x, column);
  }

  csp::Model& model_;
  std::vector<bool> isNamed_;
  csp::Range columns_{0, 0};
};

}  // namespace

void lendNames(const std::vector<NamedTerm>& terms, csp::Model& model) {
  Namer namer(model);
  for (const NamedTerm& named : terms) namer.name(named.term, named.name);
}

}  // namespace backtrack::minizinc
