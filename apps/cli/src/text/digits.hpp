// Numbers of any size, in decimal.
#pragma once

#include <backtrack/values/wide_count.hpp>

#include <cstdint>
#include <string>

namespace backtrack::cli {

std::string digitsOf(const WideCount& count, std::uint64_t divisor = 1);

/// Throws std::invalid_argument for anything but digits.
WideCount countOf(const std::string& digits);

/// "1234567" as "1,234,567".
std::string grouped(std::string digits);

/// "1 solution", "2,057 solutions".
std::string solutionsInWords(const WideCount& count, std::uint64_t divisor = 1);

/// "150" with 2 decimals is "1.5".
std::string withDecimals(std::string number, std::size_t decimals);

}  // namespace backtrack::cli
