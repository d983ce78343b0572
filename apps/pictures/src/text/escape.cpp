#include <backtrack/pictures/escape.hpp>
#include <backtrack/pictures/json.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <utility>

namespace backtrack::pictures {
namespace {

constexpr std::string_view replacementCharacter = "\xEF\xBF\xBD";

bool isAsciiByte(char byte) { return static_cast<unsigned char>(byte) < 0x80; }
bool isControlByte(char byte) { return static_cast<unsigned char>(byte) < ' ' || byte == '\x7F'; }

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
    // U+FFFE and U+FFFF are no characters. They differ from U+FFFD only in their last byte.
    if (out.ends_with("\xEF\xBF\xBE") || out.ends_with("\xEF\xBF\xBF"))
      out.back() = replacementCharacter.back();
  }
  return out;
}

}  // namespace

std::string validUtf8(std::string_view text) {
  if (std::ranges::all_of(text, isAsciiByte)) return std::string(text);
  return Json::parse(jsonString(text)).get<std::string>();
}

std::size_t startOfCharacter(std::string_view text, std::size_t place) {
  const auto continuesCharacter = [](char byte) { return (byte & 0xC0) == 0x80; };
  while (place > 0 && continuesCharacter(text[place])) --place;
  return place;
}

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

std::string plainLine(std::string_view text, std::size_t maxBytes) {
  const bool isCut = text.size() > maxBytes;
  if (isCut) text = text.substr(0, startOfCharacter(text, maxBytes));
  std::string line = validUtf8(text);
  std::ranges::replace_if(line, isControlByte, ' ');
  if (isCut) line += "…";
  return line;
}

std::size_t displayWidth(std::string_view line) {
  const std::size_t columns = 2 * line.size() + 1;  // more than it can take
  const std::size_t padding = fmt::format("{:{}}", line, columns).size() - line.size();
  return columns - padding;
}

std::vector<std::string> wrappedLines(std::string_view line, std::size_t columns) {
  std::vector<std::string> lines;
  while (displayWidth(line) > columns) {
    constexpr std::size_t maxBytesPerColumn = 4;
    std::size_t end =
        startOfCharacter(line, std::min(line.size() - 1, maxBytesPerColumn * columns));
    while (displayWidth(line.substr(0, end)) > columns) end = startOfCharacter(line, end - 1);
    if (end == 0) break;
    const std::size_t space = line.rfind(' ', end);
    if (space != std::string_view::npos && space >= end / 3) end = space + 1;
    lines.emplace_back(line.substr(0, end));
    line.remove_prefix(end);
  }
  if (!line.empty() || lines.empty()) lines.emplace_back(line);
  return lines;
}

}  // namespace backtrack::pictures
