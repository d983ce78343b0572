// The options of the `queens` command that change the rules of the puzzle.
#pragma once

#include <backtrack/cli/command.hpp>
#include <backtrack/problems/queens/variant.hpp>

#include <vector>

namespace backtrack::cli {

inline constexpr int maxQueensSize = 1'000'000'000;

std::vector<Option> queensVariantOptions();

/// The size, and those options. With neither N nor --regions, it has no rows and no columns.
QueensVariant readQueensRules(const Request& request);

}  // namespace backtrack::cli
