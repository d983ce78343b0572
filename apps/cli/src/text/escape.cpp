#include "text/json.hpp"

#include <backtrack/cli/escape.hpp>
#include <backtrack/problems/input.hpp>

#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <initializer_list>
#include <utility>

namespace backtrack::cli {
namespace {

constexpr std::string_view replacementCharacter = "\xEF\xBF\xBD";

bool isControlByte(char byte) { return static_cast<unsigned char>(byte) < ' ' || byte == '\x7F'; }

std::string validUtf8(std::string_view text) {
  if (isUtf8(text)) return std::string(text);
  return Json::parse(jsonString(text)).get<std::string>();
}

/// Also replaces what XML forbids, which Graphviz would pass on to the SVG that it makes.
std::string forMarkup(std::string_view text,
                      std::initializer_list<std::pair<char, std::string_view>> escapes) {
  std::string out;
  for (const char byte : validUtf8(text)) {
    const bool isForbidden = isControlByte(byte) && byte != '\n' && byte != '\t';
    std::string_view written = isForbidden ? replacementCharacter : std::string_view(&byte, 1);
    for (const auto& [special, escaped] : escapes) {
      if (byte == special) written = escaped;
    }
    out += written;
  }
  for (const char* noncharacter : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    boost::replace_all(out, noncharacter, replacementCharacter);
  }
  return out;
}

}  // namespace

std::string jsonString(std::string_view text) { return spelled(text); }

std::string xmlText(std::string_view text) {
  return forMarkup(
      text, {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}});
}

std::string dotString(std::string_view text) {
  // Graphviz reads entities in plain labels too.
  return '"' + forMarkup(text, {{'&', "&amp;"}, {'"', "\\\""}, {'\\', "\\\\"}, {'\n', "\\n"}}) +
         '"';
}

std::string csvField(std::string_view text) {
  std::string field = validUtf8(text);
  if (field.find_first_of("=+-@\t\r") == 0 && !toInteger(field)) field.insert(0, "'");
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

std::string plainLine(std::string_view text, std::size_t maxBytes) {
  const bool isCut = text.size() > maxBytes;
  while (isCut && maxBytes > 0 && (text[maxBytes] & 0xC0) == 0x80) --maxBytes;  // mid-character
  std::string line = validUtf8(text.substr(0, maxBytes));
  std::ranges::replace_if(line, isControlByte, ' ');
  return isCut ? line + "…" : line;
}

std::size_t displayWidth(std::string_view line) {
  const std::size_t columns = 2 * line.size() + 1;  // more than it can take
  const std::size_t padding = fmt::format("{:{}}", line, columns).size() - line.size();
  return columns - padding;
}

}  // namespace backtrack::cli
