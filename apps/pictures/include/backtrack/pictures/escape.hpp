// The one way, for each format, to keep a user's text plain text.
//
//   out += backtrack::pictures::jsonString("say \"hi\"");
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::pictures {

/// Bytes that are not UTF-8 become U+FFFD.
std::string validUtf8(std::string_view text);

/// Where the character begins that has a byte at `place`, so that a cut there splits none.
std::size_t startOfCharacter(std::string_view text, std::size_t place);

/// With its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string jsonString(std::string_view text);

/// For XML, SVG and HTML, between tags or in a quoted attribute. What XML forbids becomes U+FFFD.
std::string xmlText(std::string_view text);

/// With its quotes, for a Graphviz label. A line feed starts a new line.
std::string dotString(std::string_view text);

/// Valid UTF-8 with a space for each control character, so that it cannot steer a terminal. Text
/// of more than `maxBytes` is cut there and ends in "…".
std::string plainLine(std::string_view text, std::size_t maxBytes = std::string_view::npos);

/// The columns that a line takes in a fixed-width font, in which 皇 takes two.
std::size_t displayWidth(std::string_view line);

/// Breaks a plain line into lines of at most so many columns, at spaces where it can. Joined, they
/// are the line.
std::vector<std::string> wrappedLines(std::string_view line, std::size_t columns);

}  // namespace backtrack::pictures
