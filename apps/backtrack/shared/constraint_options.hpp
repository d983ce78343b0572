// The three options that the commands with a constraint model share.
#pragma once

#include <backtrack/cli/command.hpp>
#include <backtrack/constraints/textbook/heuristics.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace backtrack::cli {

/// `others`, followed by --inference, --variable-order and --value-order.
std::vector<Option> withConstraintOptions(std::vector<Option> others = {});

bool hasConstraintOptions(const Request& request);

/// Of a strategy without a constraint model, to any of the three options.
Objection lackOfModel(const Request& request);

csp::Heuristics readHeuristics(const Request& request);

/// For `identify`: "arc mrv ascending".
std::string identifyHeuristics(csp::Heuristics heuristics);

/// For `StrategyInfo::node`.
inline constexpr const char* constraintNode =
    "the root, or an assignment that fits the earlier ones, even if it empties a domain";

}  // namespace backtrack::cli
