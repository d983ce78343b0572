// Numbers of any size in decimal, for people and for JSON.
//
//   backtrack::pictures::counted(2057, "node");   // "2,057 nodes"
#pragma once

#include <backtrack/values/wide_count.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace backtrack::pictures {

/// The digits of `count / divisor`, rounded down. The divisor must not be 0.
std::string digitsOf(const WideCount& count, std::uint64_t divisor = 1);

/// "1234567" as "1,234,567".
std::string grouped(std::string_view digits);
std::string withCommas(std::uint64_t number);

/// "1 solution", "2,057 nodes".
std::string counted(std::uint64_t number, std::string_view noun);
std::string solutionsInWords(const WideCount& count, std::uint64_t divisor = 1);

/// "1st", "12th", "23rd".
std::string ordinal(std::uint64_t number);

/// Takes a number as text or as JSON.
std::string negated(std::string number);

}  // namespace backtrack::pictures
