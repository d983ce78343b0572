#include <backtrack/cli/escape.hpp>
#include <backtrack/problems/input.hpp>

#include <boost/algorithm/string/replace.hpp>

namespace backtrack::cli {

std::string csvField(std::string_view text) {
  std::string field = pictures::validUtf8(text);
  const bool looksLikeFormula = field.find_first_of("=+-@\t\r") == 0 && !toInteger(field);
  if (looksLikeFormula) field.insert(0, "'");
  if (field.find_first_of(",;\"\t\r\n") == std::string::npos) return field;
  return '"' + boost::replace_all_copy(field, "\"", "\"\"") + '"';
}

std::string markdownText(std::string_view text) {
  constexpr std::string_view special = "\\`*_[]<>|&~$";
  std::string out;
  for (const char byte : plainLine(text)) {
    if (special.find(byte) != std::string_view::npos) out += '\\';
    out += byte;
  }
  return out;
}

}  // namespace backtrack::cli
