// Numbers of any size, in decimal.
#pragma once

#include <backtrack/pictures/numbers.hpp>  // IWYU pragma: export
#include <backtrack/values/wide_count.hpp>

#include <cstddef>
#include <string>

namespace backtrack::cli {

using pictures::digitsOf;
using pictures::grouped;
using pictures::solutionsInWords;

/// Throws std::invalid_argument for anything but digits.
WideCount countOf(const std::string& digits);

/// "150" with 2 decimals is "1.5".
std::string withDecimals(std::string number, std::size_t decimals);

}  // namespace backtrack::cli
