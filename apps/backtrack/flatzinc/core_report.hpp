// Prints constraints that cannot hold together.
#pragma once

#include "parts.hpp"

#include <string>
#include <vector>

namespace backtrack::cli {

/// A constraint stands once, with the turns of its loops below it: `for d in 1..5, s = Night`.
std::string coreAsText(const std::vector<ModelPart>& core, bool isMinimal);

/// Each turn of a loop is an object of its own.
std::string coreAsJson(const std::vector<ModelPart>& core, bool isMinimal);

}  // namespace backtrack::cli
