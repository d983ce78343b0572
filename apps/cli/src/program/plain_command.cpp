#include "system/files.hpp"

#include <backtrack/cli.hpp>
#include <backtrack/problems/input.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <stdexcept>

namespace backtrack::cli {

Positionals::Positionals(const Request& request, const std::string& usage)
    : arguments_(request.arguments) {
  if (usage == "N" && !arguments_.empty()) {
    arguments_ = {std::string(withoutName(request.joinedArguments(), "n"))};
  }
  const std::size_t words = splitFields(usage).size();
  if (usage.ends_with("ITEMS") ? arguments_.size() < words : arguments_.size() != words) {
    throw std::invalid_argument(fmt::format("expected {}, but got {}; see --help",
                                            words == 0 ? "no argument" : usage,
                                            counted(arguments_.size(), "argument")));
  }
}

std::int64_t Positionals::integer(const std::string& text, std::int64_t least, std::int64_t most) {
  return parseInteger(text, "the argument", least, most);
}

std::vector<std::string> Positionals::rest() const {
  const auto first = arguments_.begin() + static_cast<std::ptrdiff_t>(next_);
  return parseItems(fmt::format("{}", fmt::join(first, arguments_.end(), " ")));
}

Command plainCommand(const char* program, const std::vector<std::string>& parameters,
                     const std::function<Method(Positionals&)>& make) {
  const std::string usage = fmt::format("{}", fmt::join(parameters, " "));
  const std::string lead = usage.empty() ? "" : usage + ' ';
  return Definition<Method>{
      .about = {.name = pathOf(program).filename().string(),
                .arguments = usage,
                .summary = "A backtracking search",
                .examples = {lead + "--first", lead + "--count", lead + "--check"},
                .takesSize = usage == "N"},
      .read =
          [=](const Request& request) {
            Positionals positionals(request, usage);
            return make(positionals);
          },
      .strategies = {{{.name = "search", .summary = "Depth-first search"},
                      [](const Method& method, const Request&) { return method; }}}};
}

}  // namespace backtrack::cli
