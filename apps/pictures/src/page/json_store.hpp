// The lists of a recording, in which each value is written once, and the bytes that they take.
#pragma once

#include <backtrack/pictures/json.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <utility>

namespace backtrack::pictures {

/// Without a `<`, no text can end the script element that holds it.
inline std::string forScript(const Json& json) {
  std::string text;
  for (const char byte : spelled(json)) {
    if (byte == '<') {
      text += "\\u003c";
    } else {
      text += byte;
    }
  }
  return text;
}

struct JsonStore {
  struct Table {
    std::unordered_map<std::string, std::uint32_t> numbers;
    Json list = Json::array();
  };

  void append(Json& list, Json value) {
    bytes += forScript(value).size() + 1;
    list.push_back(std::move(value));
  }

  /// JSON is slow to make, so what comes at every try is looked up by a key.
  std::uint32_t numberIn(Table& table, const std::string& key, const auto& makeJson) {
    const auto [entry, isNew] = table.numbers.try_emplace(key, table.numbers.size());
    if (isNew) append(table.list, makeJson());
    return entry->second;
  }
  std::uint32_t numberIn(Table& table, const Json& value) {
    return numberIn(table, spelled(value), [&] { return value; });
  }
  std::uint32_t textNumber(const std::string& text) {
    return numberIn(texts, text, [&] { return Json(text); });
  }

  Table texts;
  std::size_t bytes = 0;
};

}  // namespace backtrack::pictures
