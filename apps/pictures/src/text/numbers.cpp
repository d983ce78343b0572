#include <backtrack/pictures/numbers.hpp>

#include <fmt/format.h>

#include <array>
#include <cstddef>
#include <vector>

namespace backtrack::pictures {
namespace {

/// Long division in place, from the most significant word down. Returns the remainder.
std::uint64_t divideWords(WideCount::Words& words, std::uint64_t divisor) {
  std::uint64_t remainder = 0;
  for (auto word = words.rbegin(); word != words.rend(); ++word) {
    const __uint128_t dividend = static_cast<__uint128_t>(remainder) << 64 | *word;
    *word = static_cast<std::uint64_t>(dividend / divisor);
    remainder = static_cast<std::uint64_t>(dividend % divisor);
  }
  if (words.size() > 1 && words.back() == 0) words.pop_back();
  return remainder;
}

}  // namespace

std::string digitsOf(const WideCount& count, std::uint64_t divisor) {
  constexpr std::uint64_t nineteenDigits = 10'000'000'000'000'000'000U;  // the most in one word
  WideCount::Words words = count.words();
  divideWords(words, divisor);
  std::vector<std::uint64_t> groups;  // the least significant first
  while (words.size() > 1) groups.push_back(divideWords(words, nineteenDigits));
  std::string digits = std::to_string(words.front());
  for (auto group = groups.rbegin(); group != groups.rend(); ++group)
    digits += fmt::format("{:019}", *group);
  return digits;
}

std::string grouped(std::string_view digits) {
  std::string text;
  for (std::size_t place = 0; place < digits.size(); ++place) {
    if (place > 0 && (digits.size() - place) % 3 == 0) text += ',';
    text += digits[place];
  }
  return text;
}

std::string withCommas(std::uint64_t number) { return grouped(std::to_string(number)); }

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", withCommas(number), noun, number == 1 ? "" : "s");
}

std::string solutionsInWords(const WideCount& count, std::uint64_t divisor) {
  const std::string digits = digitsOf(count, divisor);
  return grouped(digits) + (digits == "1" ? " solution" : " solutions");
}

std::string ordinal(std::uint64_t number) {
  constexpr std::array endings{"th", "st", "nd", "rd"};
  const bool isTeen = number / 10 % 10 == 1;
  return withCommas(number) + endings.at(isTeen || number % 10 >= endings.size() ? 0 : number % 10);
}

std::string negated(std::string number) {
  if (number == "0" || number == "null") return number;
  const std::size_t sign = number.starts_with('"') ? 1 : 0;
  if (number[sign] == '-') {
    number.erase(sign, 1);
  } else {
    number.insert(sign, "-");
  }
  return number;
}

}  // namespace backtrack::pictures
