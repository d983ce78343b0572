// A FlatZinc file as it is written, with its names looked up.
#pragma once

#include <backtrack/constraints/kernel/domains.hpp>
#include <backtrack/problems/input.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::flatzinc {

using csp::Range;

struct Compound;

struct Value {
  enum class Kind : std::uint8_t { integer, boolean, variable, set, array, annotation, real, text };

  Kind kind = Kind::integer;
  std::int64_t number = 0;  ///< also a variable's place among the declarations
  std::shared_ptr<const Compound> compound{};
};

/// A set has ranges, an array has items, and an annotation has a name and perhaps items. The
/// name of a text is its content.
struct Compound {
  std::string name{};
  std::vector<Value> items{};
  std::vector<Range> ranges{};
  double real = 0;
};

struct Declaration {
  std::string name;
  std::size_t line = 0;
  std::optional<std::vector<Range>> domain{};  ///< normalized
  bool isBoolean = false;
  bool isIntroduced = false;
  bool isDefined = false;
  std::string knownAs{};  ///< to a user, if at all; only in `FlatZinc::unbounded`
};

/// A variable or an array with an output annotation.
struct Shown {
  std::string name;
  std::size_t line = 0;
  bool isBoolean = false;
  std::vector<Range> dimensions{};
  std::vector<Value> values{};
  bool isHidden = false;  ///< it is printed, but another value of it makes no other solution
};

struct Statement {
  std::string name;
  std::size_t line = 0;
  std::vector<Value> arguments{};
  std::vector<Value> annotations{};
};

struct Syntax {
  std::vector<Declaration> variables;
  std::vector<Shown> shown;
  std::vector<std::pair<std::string, Value>> namedArrays;  ///< by their author
  std::vector<Statement> constraints;
  Statement goal;  ///< satisfy, or minimize or maximize with one argument
  std::uint64_t fingerprint = 0;
};

/// A file, and what its variables have become in the model.
struct Source {
  Syntax syntax;
  std::vector<csp::Variable> variables;  ///< by declaration
};

/// `int_le_reif` has the stem `int_le`, and a last argument that tells whether that holds.
struct ConstraintName {
  std::string_view stem;
  bool isReified = false;
  bool isHalf = false;  ///< the last argument only implies the condition
};

ConstraintName splitName(std::string_view name);

/// Whether MiniZinc made the name up, so that it would tell a user nothing.
inline bool isMadeUp(std::string_view name) { return name.starts_with("X_INTRODUCED_"); }

/// The annotation of this name, or null.
const Compound* findAnnotation(const std::vector<Value>& annotations, std::string_view name);

/// Returns bounds for each variable, which hold all its values in solutions that the kernel can
/// hold. The constraints must have passed `post`. Stored searches depend on the result.
std::vector<Range> inferBounds(const Syntax& syntax);

Syntax parse(LineReader& lines);

/// Makes the value of each absent Boolean auxiliary, and returns whether there can be one.
bool hideAbsentValues(Syntax& syntax, LineReader& outputModel);

}  // namespace backtrack::flatzinc
