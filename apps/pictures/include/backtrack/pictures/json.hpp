// JSON as the pictures and the program write it.
//
//   spelledInOrder({{"event", "hit"}, {"solutions", verbatim(digits)}});
#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::pictures {

using Json = nlohmann::json;

/// Without spaces and with sorted keys, which is the spelling that a checksum covers.
inline std::string spelled(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// A member that is JSON already: a printer's text, or more digits than the library's numbers hold.
inline Json verbatim(std::string_view text) { return Json::binary({text.begin(), text.end()}); }

using JsonMembers = std::vector<std::pair<std::string, Json>>;

/// An object whose members keep their order.
inline std::string spelledInOrder(const JsonMembers& members) {
  std::string text = "{";
  for (const auto& [name, value] : members) {
    if (text.size() > 1) text += ',';
    text += spelled(name) + ':';
    if (value.is_binary()) {
      text.append(value.get_binary().begin(), value.get_binary().end());
    } else {
      text += spelled(value);
    }
  }
  return text + '}';
}

}  // namespace backtrack::pictures
