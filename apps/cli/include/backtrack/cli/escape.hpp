// The one way, for each format, to keep a user's text plain text.
//
//   out += backtrack::cli::jsonString("say \"hi\"");
#pragma once

#include <string>
#include <string_view>

namespace backtrack::cli {

/// With its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string jsonString(std::string_view text);

}  // namespace backtrack::cli
