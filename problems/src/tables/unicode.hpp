// What the readers need of Unicode, from utf8proc. All text must be valid UTF-8.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace backtrack::tables {

bool isPlainAscii(std::string_view text);

/// One spelling for text that looks the same: composed accents, plain spaces, dashes and
/// apostrophes, narrow forms of full-width characters, and nothing that is invisible.
std::string normalized(std::string_view text);

/// Normalized, and in one letter case.
std::string caseless(std::string_view text);

/// Caseless, and without accents.
std::string unaccented(std::string_view text);

/// What a person would count as the characters, such as an emoji with its modifiers.
std::vector<std::string_view> characters(std::string_view text);

}  // namespace backtrack::tables
