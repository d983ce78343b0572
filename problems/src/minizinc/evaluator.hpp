// Evaluates as much of an output model as MiniZinc itself writes: how each variable is put together
// from those of the FlatZinc, and what the values of an enum are called.
//
//   opt int: o = reverse_map_var_opt(X_INTRODUCED_7_,X_INTRODUCED_8_);
//   array [Meal,0..1] of bool: open = array2d(1..3,0..1,X_INTRODUCED_9_);
#pragma once

#include "minizinc/term.hpp"
#include "minizinc/tokens.hpp"

#include <backtrack/problems/flatzinc.hpp>

#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::minizinc {

/// Thrown for any other expression, such as a user's own.
struct NotEvaluated : std::runtime_error {
  NotEvaluated() : runtime_error("an expression of the output model is not supported") {}
};

Term termOfOutput(const FlatZincOutput& output);

class Evaluator {
 public:
  struct Declaration {
    std::string_view name;
    Phrase type;
    Phrase definition;  ///< empty for a variable that the FlatZinc shows
  };

  /// The tokens and the outputs must outlive it.
  Evaluator(Phrase outputModel, std::span<const FlatZincOutput> outputs);

  const std::vector<Declaration>& declarations() const { return declarations_; }
  const Declaration* findDeclaration(std::string_view name) const;
  bool hasFunction(std::string_view name) const { return functions_.contains(name); }
  bool isShown(std::string_view name) const { return outputs_.contains(name); }
  Phrase outputItem() const { return outputItem_; }

  const Term& valueOf(std::string_view name);

  /// Returns the text that a function such as `_toString_Meal` makes of a value, if any.
  std::optional<std::string> spell(std::string_view function, csp::Value value, bool asData);

 private:
  using Locals = std::map<std::string_view, Term>;

  struct Function {
    std::vector<std::string_view> parameters;
    Phrase body;
    bool takesOptional = false;
  };

  void declare(Phrase item);
  void declareFunction(Phrase item);
  Term evaluateDeclaration(const Declaration& declared);
  Term evaluate(Phrase phrase, const Locals& locals);
  std::optional<Term> evaluateOperator(Phrase phrase, const Locals& locals);
  Term evaluateToken(const Token& token, const Locals& locals);
  Term evaluateBrackets(Phrase phrase, const Locals& locals);
  Term evaluateConditional(Phrase content, const Locals& locals);
  Term evaluateCall(std::string_view name, Phrase list, const Locals& locals);
  std::vector<Term> evaluateAll(const std::vector<Phrase>& phrases, const Locals& locals);
  Term apply(const Function& function, std::vector<Term> arguments);

  std::map<std::string_view, const FlatZincOutput*> outputs_;
  std::vector<Declaration> declarations_;
  std::map<std::string_view, std::size_t> placeOfName_;
  std::map<std::string_view, Function> functions_;
  std::map<std::string_view, Term> values_;
  Phrase outputItem_;
  int depth_ = 0;
};

}  // namespace backtrack::minizinc
