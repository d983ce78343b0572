// Lists of items as people type them: `1 2 3`, `1,2,3`, `[1,2,3]`, `nums = [1,2,3]` or `1..3`.
//
//   backtrack::cli::parseItems("nums = [1, 5..7]");   // "1", "5", "6", "7"
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::cli {

inline constexpr std::size_t maxItems = 1'000'000;

/// Throws std::invalid_argument for unbalanced or nested brackets, or for too many items.
std::vector<std::string> parseItems(std::string_view text);

}  // namespace backtrack::cli
