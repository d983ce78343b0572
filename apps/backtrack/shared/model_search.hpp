// The textbook's search on a constraint model, compiled once for all commands.
#pragma once

#include "constraint_options.hpp"

#include <backtrack/constraints/model/model.hpp>

#include <functional>
#include <string>

namespace backtrack::cli {

using ModelPrinter = std::function<void(std::string& out, const csp::Solution&, Format)>;

Method searchModel(csp::Model model, csp::Heuristics heuristics, ModelPrinter printer,
                   const Layout& layout = {});

}  // namespace backtrack::cli
