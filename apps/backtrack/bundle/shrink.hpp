// Makes the framework's source short. Judges take some 64 KB, and without its comments the core
// alone is larger than that.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::cli {

/// Without comments and spaces.
std::vector<std::string> cppTokens(std::string_view source);

/// The same program, in which no name of `taken` is changed or gains a meaning.
std::string shrink(const std::vector<std::string>& lines, std::set<std::string> taken);

}  // namespace backtrack::cli
