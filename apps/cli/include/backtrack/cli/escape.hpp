// The one way, for each format, to keep a user's text plain text.
//
//   out += backtrack::cli::jsonString("say \"hi\"");
#pragma once

#include <backtrack/pictures/escape.hpp>  // IWYU pragma: export

#include <string>
#include <string_view>

namespace backtrack::cli {

using pictures::displayWidth;
using pictures::dotString;
using pictures::jsonString;
using pictures::plainLine;
using pictures::xmlText;

/// Quoted where needed. Text that a spreadsheet would run as a formula gets a `'` in front.
std::string csvField(std::string_view text);

/// On one line, for a table's cell.
std::string markdownText(std::string_view text);

}  // namespace backtrack::cli
