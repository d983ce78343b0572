// For a file that may be in several formats: tries each, and refuses to choose between two.
#pragma once

#include <backtrack/problems/tables/table.hpp>

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace backtrack::tables {

/// A refusal of a file that does have the format being tried, so no other format is to be tried.
struct Ambiguity : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

/// None if `read` refuses the file.
template <class Read>
auto ifItFits(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const Ambiguity&) {
    throw;
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
}

struct Reading {
  std::string_view format;  ///< for --input-format
  std::string_view description;
};

/// "`subject` may be ... or ...; choose --input-format ... or --input-format ...".
inline std::string explainReadings(std::string_view subject, Reading one, Reading other) {
  return std::string(subject) + " may be " + std::string(one.description) + ", or " +
         std::string(other.description) + "; choose --input-format " + std::string(one.format) +
         " or --input-format " + std::string(other.format);
}

[[noreturn]] inline void refuseReadings(const Table& table, std::string_view subject, Reading one,
                                        Reading other, std::size_t line = 0) {
  throw Ambiguity(table.locate(explainReadings(subject, one, other), line));
}

[[noreturn]] inline void refuseFormat(std::string_view format, std::string_view known) {
  throw std::invalid_argument("--input-format must be one of " + std::string(known) + ", not " +
                              quote(format));
}

}  // namespace backtrack::tables
