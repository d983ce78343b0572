#include "text/digits.hpp"

#include <backtrack/problems/input.hpp>

#include <boost/multiprecision/cpp_int.hpp>

#include <algorithm>
#include <iterator>
#include <stdexcept>

namespace backtrack::cli {

WideCount countOf(const std::string& digits) {
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos) {
    throw std::invalid_argument(quote(digits) + " is not a whole number");
  }
  // To the library, a leading zero means octal.
  const boost::multiprecision::cpp_int number(
      digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1)));
  WideCount::Words words;
  export_bits(number, std::back_inserter(words), 64, false);
  return WideCount(words);
}

std::string withDecimals(std::string number, std::size_t decimals) {
  if (decimals == 0) return number;
  const std::size_t sign = number.starts_with('-') ? 1 : 0;
  while (number.size() - sign <= decimals) number.insert(sign, "0");
  number.insert(number.size() - decimals, ".");
  number.erase(number.find_last_not_of('0') + 1);
  if (number.ends_with('.')) number.pop_back();
  return number;
}

}  // namespace backtrack::cli
