// What the commands with a constraint model share: three options, and one search.
#pragma once

#include <backtrack/cli/command.hpp>
#include <backtrack/constraints/model/model.hpp>
#include <backtrack/constraints/textbook/heuristics.hpp>
#include <backtrack/constraints/textbook/textbook_search.hpp>

#include <functional>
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

using ModelPrinter = std::function<void(std::string& out, const csp::Solution&, Format)>;

Method searchModel(csp::Model model, csp::Heuristics heuristics, ModelPrinter printer,
                   const Layout& layout = {});

}  // namespace backtrack::cli
