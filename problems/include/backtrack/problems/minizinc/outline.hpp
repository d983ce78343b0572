// The constraints of a MiniZinc or FlatZinc file, as finely as its author would tell them apart.
//
//   const auto outline = backtrack::minizinc::outlineOf("constraint forall(i in S)(a /\\ b);");
//   outline.constraints[1].text;   // "b", with the loop index "i"
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::minizinc {

/// An expression that must hold, and that `true` could replace. All views are parts of the source.
struct SourceConstraint {
  std::string_view text;
  std::size_t line = 0;
  std::string_view name{};                  ///< the string after `::`, with its quotes, if any
  std::vector<std::string_view> indices{};  ///< of the loops around it, from the outermost
};

struct Include {
  std::string_view text;  ///< the string, with its quotes
  std::string path;
};

struct Outline {
  std::vector<SourceConstraint> constraints;
  std::vector<Include> includes;
};

/// Takes each constraint item apart at `/\`, `forall` and `if`. Both lists are in the source's
/// order.
Outline outlineOf(std::string_view source);

/// Returns an expression on one line, without its comments.
std::string oneLine(std::string_view expression);

/// Returns the content of a string of MiniZinc, and the reverse.
std::string fromLiteral(std::string_view literal);
std::string toLiteral(std::string_view content);

}  // namespace backtrack::minizinc
