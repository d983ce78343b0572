// The functions of MiniZinc that an output model's own definitions use. All throw NotEvaluated for
// an argument that does not suit them.
#pragma once

#include "minizinc/term.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace backtrack::minizinc {

void expect(bool isSupported);

/// Returns the value of a fixed integer or Boolean.
csp::Value numberOf(const Term& term);
const std::string& stringOf(const Term& term);

Term integerTerm(csp::Value value);
Term booleanTerm(bool value);

/// Returns the array with these index sets, which must be runs and fit its length.
Term reshaped(Term array, const std::vector<Term>& indexSets);

/// Returns nothing if there is no such function.
std::optional<Term> callBuiltin(std::string_view name, std::vector<Term> arguments);

}  // namespace backtrack::minizinc
