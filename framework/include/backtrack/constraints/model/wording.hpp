// Domains and constraints in words, for traces and the explorer.
//
//   backtrack::csp::domainText(model, domains, x);   // "{1..4,7}"
#pragma once

#include <backtrack/constraints/model/model.hpp>
#include <backtrack/values/linkage.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::csp {

/// Returns the variables that words and pictures show, which are all but the auxiliary ones.
std::vector<Variable> shownVariables(const Model& model);

/// Three or more numbers in a row are written as a range, and a long list is cut short.
std::string domainText(const Model& model, const Domains& domains, Variable x);

/// Returns words such as "all-different on x, y, z", in which each shown variable stands once.
std::string kindText(const Model& model, std::string_view kind,
                     std::span<const Variable> variables);

/// Returns the constraint's name, or else words such as "all-different on x, y, z".
std::string constraintText(const Model& model, const Propagator& constraint);

/// Tells what is left of the domains that have shrunk since `before`: "y {3,4}, z {2}". The
/// variable of a move is left out if the move has fixed it.
std::string shrinkageText(const Model& model, const Domains& before, const Domains& after,
                          std::optional<Variable> moved = {});

/// Tells how a constraint has failed: "all-different on x, y, z empties z".
std::string failureText(const Model& model, const Domains& domains, const Propagator& broken);

/// Tells what follows from a move: " leaves y {3,4}; all-different on x, y, z empties z".
std::string consequenceText(const Model& model, const Domains& before, const Domains& after,
                            Variable moved, const Propagator* broken);

/// Returns a line for each of the first variables, and for any whose domain is empty.
std::string listDomains(const Model& model, const Domains& domains);

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/model/wording.ipp>
#endif
