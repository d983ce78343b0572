// A value of MiniZinc, some of whose numbers are variables of the FlatZinc.
#pragma once

#include <backtrack/constraints/model/model.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace backtrack::minizinc {

struct EnumValue {
  std::string name;
  std::string inData;  ///< as a data file spells it, which may be in quotes
};

/// Null for plain integers.
using Enum = std::shared_ptr<const std::map<csp::Value, EnumValue>>;

struct Dimension {
  csp::Range range;
  Enum names{};
};

struct Term {
  enum class Kind : std::uint8_t {
    integer,
    boolean,  ///< true unless its operand is 0
    real,
    string,
    absent,
    optional,  ///< its parts are whether it occurs, and its value
    fixedSet,  ///< its dimensions are its runs of members
    set,       ///< it has a Boolean part for each number of its dimension
    array,
    record,  ///< or a tuple, which has no fields
  };

  Kind kind = Kind::integer;
  csp::Operand operand = 0;
  std::string text{};  ///< of a real or a string
  std::vector<Term> parts{};
  std::vector<Dimension> dimensions{};
  std::vector<std::string> fields{};
  Enum names{};  ///< of an integer, or of the members of a set
};

/// A variable as the model declares it.
struct NamedTerm {
  std::string name;
  std::string inData;
  Term term;
};

/// Returns a number as the model knows it.
std::string nameOf(csp::Value value, const Enum& names);

std::string dataText(const Term& term, const csp::Solution& solution);
std::string jsonText(const Term& term, const csp::Solution& solution);
std::string jsonLiteral(const std::string& text);

/// Gives the model's variables and values the names by which the terms reach them.
void lendNames(const std::vector<NamedTerm>& terms, csp::Model& model);

}  // namespace backtrack::minizinc
