#include "options/options.hpp"
#include "system/files.hpp"
#include "system/platform/platform.hpp"

#include <backtrack/cli/escape.hpp>
#include <backtrack/cli/request.hpp>
#include <backtrack/problems/input.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>
#include <stdexcept>
#include <system_error>
#include <thread>

namespace backtrack::cli {

bool Request::uses(Shared option) const {
  return std::ranges::any_of(given,
                             [=](const auto& entry) { return entry.second.shared == option; });
}

std::optional<std::string> Request::value(Shared option) const {
  for (const auto& [name, typed] : given) {
    if (typed.shared == option) return value(name);
  }
  return std::nullopt;
}

std::optional<std::string> Request::value(std::string_view option) const {
  const std::vector<std::string> all = values(option);
  if (all.empty()) return std::nullopt;
  return all.back();
}

std::vector<std::string> Request::values(std::string_view option) const {
  const auto entry = given.find(option);
  if (entry == given.end()) return {};
  return entry->second.values;
}

std::optional<std::int64_t> Request::integer(std::string_view option, std::int64_t least,
                                             std::int64_t most) const {
  const auto text = value(option);
  if (!text) return std::nullopt;
  return parseInteger(*text, fmt::format("--{}", option), least, most);
}

std::string Request::joinedArguments() const {
  return fmt::format("{}", fmt::join(arguments, " "));
}

int Request::size(std::string_view name, int least, int most) const {
  if (arguments.empty())
    throw std::invalid_argument(fmt::format("{} is missing; see --help", name));
  return static_cast<int>(parseInteger(withoutName(joinedArguments(), name), name, least, most));
}

std::pair<int, int> Request::sides(int least, int most) const {
  const std::string text = toLower(withoutName(joinedArguments(), "N"));
  for (const std::string_view times : {"x", "×"}) {
    const std::size_t at = text.find(times);
    if (at == std::string::npos) continue;
    const auto side = [most](const std::string& digits, std::string_view name) {
      return static_cast<int>(parseInteger(trim(digits), name, 1, most));
    };
    return {side(text.substr(0, at), "ROWS in ROWSxCOLUMNS"),
            side(text.substr(at + times.size()), "COLUMNS in ROWSxCOLUMNS")};
  }
  const int n = size("N", least, most);
  return {n, n};
}

const std::string& Request::onlyArgument(std::string_view name) const {
  if (arguments.size() == 1) return arguments.front();
  throw std::invalid_argument(fmt::format("expected one {}, but got {}; see --help", name,
                                          counted(arguments.size(), "argument")));
}

InputFile Request::open(const std::string& path) const {
  refuseOverwriting(*this, path);
  if (path == "-") {
    std::ios::sync_with_stdio(false);  // or std::cin reads one byte at a time
    return {std::make_unique<std::istream>(std::cin.rdbuf()), "standard input"};
  }
  auto stream = std::make_unique<std::ifstream>(path, std::ios::binary);
  constexpr int mostTries = 20;  // another program may hold the file for a moment
  for (int tries = 1; tries < mostTries && !stream->is_open() && platform::mayPass(errno);
       ++tries) {
    std::this_thread::sleep_for(Seconds(0.01));
    stream->open(path, std::ios::binary);
  }
  std::error_code error(stream->is_open() ? 0 : errno, std::generic_category());
  if (!error && std::filesystem::is_directory(pathOf(path))) {
    error = std::make_error_code(std::errc::is_a_directory);
  }
  if (error) throw std::invalid_argument(fmt::format("cannot read {}: {}", path, error.message()));
  return {std::move(stream), path};
}

std::string titleOf(const About& command, const Request& request) {
  const auto shortened = [](const std::string& text) {
    constexpr std::size_t maxPartBytes = 60;
    return plainLine(pathOf(text).has_root_directory() ? pathOf(text).filename().string() : text,
                     maxPartBytes);
  };
  std::set<std::string> names;
  for (const Option& option : command.options) names.insert(option.name);
  using enum Shared;
  for (const Shared option : {shortest, betterThan, order, backtracking, noMemo, seed})
    names.insert(nameOf(option));
  std::string title(trim(command.name + ' ' + shortened(request.joinedArguments())));
  for (const auto& [name, typed] : request.given) {
    if (!names.contains(name)) continue;
    title += " --" + name;
    if (!typed.values.empty())
      title += ' ' + shortened(fmt::to_string(fmt::join(typed.values, " ")));
  }
  return title;
}

bool Request::watches() const {
  return uses(Shared::trace) || uses(Shared::tree) || uses(Shared::explore);
}

bool Request::needsTree() const {
  return std::ranges::any_of(treeOptions, [this](Shared option) { return uses(option); });
}

}  // namespace backtrack::cli
