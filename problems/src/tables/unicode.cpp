#include "tables/unicode.hpp"

#include <backtrack/problems/input.hpp>

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <stdexcept>

namespace backtrack::tables {
namespace {

const utf8proc_uint8_t* bytesOf(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// Full-width forms only. Unicode's own compatibility mapping would also turn x² into x2.
utf8proc_int32_t narrowForm(utf8proc_int32_t character, void* /*data*/) {
  constexpr utf8proc_int32_t first = U'！';
  constexpr utf8proc_int32_t last = U'～';
  return character >= first && character <= last ? character - first + '!' : character;
}

std::string mapped(std::string_view text, int extraOptions) {
  const int options = UTF8PROC_COMPOSE | UTF8PROC_LUMP | UTF8PROC_IGNORE | extraOptions;
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t length =
      utf8proc_map_custom(bytesOf(text), std::ssize(text), &result,
                          static_cast<utf8proc_option_t>(options), narrowForm, nullptr);
  if (length < 0) throw std::invalid_argument(utf8proc_errmsg(length));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(result, std::free);
  return {result, result + length};
}

}  // namespace

bool isPlainAscii(std::string_view text) {
  return std::ranges::none_of(text, [](char c) { return static_cast<signed char>(c) < 0; });
}

std::string normalized(std::string_view text) {
  return isPlainAscii(text) ? std::string(text) : mapped(text, 0);
}

std::string caseless(std::string_view text) {
  return isPlainAscii(text) ? toLower(text) : mapped(text, UTF8PROC_CASEFOLD);
}

std::string unaccented(std::string_view text) {
  return isPlainAscii(text) ? toLower(text) : mapped(text, UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
}

std::vector<std::string_view> characters(std::string_view text) {
  std::vector<std::string_view> found;
  utf8proc_int32_t previous = 0;
  utf8proc_int32_t state = 0;
  while (!text.empty()) {
    utf8proc_int32_t current = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(bytesOf(text), std::ssize(text), &current);
    if (length < 0) throw std::invalid_argument(utf8proc_errmsg(length));
    if (found.empty() || utf8proc_grapheme_break_stateful(previous, current, &state)) {
      found.push_back(text.substr(0, 0));
    }
    found.back() = {found.back().data(), found.back().size() + length};
    text.remove_prefix(length);
    previous = current;
  }
  return found;
}

}  // namespace backtrack::tables
