#include "table_options.hpp"

#include <backtrack/problems/input.hpp>

#include <fmt/format.h>

#include <stdexcept>
#include <string>

namespace backtrack::cli {

Option inputFormatOption(std::string_view names) {
  return {"input-format", "NAME", fmt::format("Read FILE as: {}", names)};
}

Option columnsOption(std::string_view example) {
  return {"columns", "LIST",
          fmt::format("What FILE's columns hold, such as {}; - ignores one", example)};
}

Option decimalMarkOption() {
  return {"decimal-mark", "point|comma", "What stands before the decimals of FILE's numbers"};
}

Option headerOption() { return {"header", "yes|no", "Whether FILE's first row is a header"}; }

Option letterCaseOption() {
  return {"letter-case", "matters|ignored", "Whether Rome and ROME are two names or one"};
}

std::optional<bool> isFirstWord(const Request& request, std::string_view option,
                                std::string_view first, std::string_view second) {
  const std::optional<std::string> given = request.value(option);
  if (!given) return std::nullopt;
  const std::string word = toLower(*given);
  if (word == first || word == second) return word == first;
  throw std::invalid_argument(
      fmt::format("--{} must be {} or {}, not {}", option, first, second, quote(*given)));
}

tables::Choices readChoices(const Request& request) {
  tables::Choices choices{.columns = request.value("columns"),
                          .hasHeader = isFirstWord(request, "header", "yes", "no"),
                          .caseMatters = isFirstWord(request, "letter-case", "matters", "ignored")};
  if (const auto format = request.value("input-format")) choices.format = toLower(*format);
  if (const auto isPoint = isFirstWord(request, "decimal-mark", "point", "comma")) {
    choices.decimalMark = *isPoint ? tables::DecimalMark::point : tables::DecimalMark::comma;
  }
  return choices;
}

}  // namespace backtrack::cli
