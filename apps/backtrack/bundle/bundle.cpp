#include "bundle.hpp"

#include "shrink.hpp"

#include <backtrack/cli/output.hpp>
#include <backtrack/cli/request.hpp>
#include <backtrack/problems/input.hpp>

#include <fmt/format.h>
#include <boost/algorithm/string.hpp>

#include <optional>
#include <set>
#include <stdexcept>

namespace backtrack::cli {
namespace {

constexpr std::size_t maxProgramBytes = std::size_t{16} << 20;
/// The limit on a source file at Codeforces, and the least that is common among judges.
constexpr std::size_t judgesBytes = std::size_t{64} << 10;

/// Such a header only explains a mistake, which the original file shows as well.
bool onlyExplains(std::string_view header) {
  return header == "backtrack/calls/missing_options.hpp" ||
         header == "backtrack/contract/required_members.hpp";
}

/// "<vector>" or "\"mine.hpp\"", if the line includes it.
std::optional<std::string> includedBy(std::string_view line) {
  const std::vector<std::string> tokens = cppTokens(line);
  if (tokens.size() < 3 || tokens[0] != "#" || tokens[1] != "include") return std::nullopt;
  return boost::join(std::vector(tokens.begin() + 2, tokens.end()), "");
}

std::optional<std::string> frameworkPath(const std::optional<std::string>& included) {
  if (!included || included->find("backtrack/") != 1) return std::nullopt;
  return included->substr(1, included->size() - 2);
}

std::vector<std::string> linesOf(const std::string& text) {
  std::vector<std::string> lines;
  boost::split(lines, text, [](char letter) { return letter == '\n'; });
  return lines;
}

/// The macros that a program defines for its own code, such as `int` for `long long`. Those that
/// begin with an underscore, and NDEBUG, are meant for the standard library.
std::set<std::string> ownMacros(const std::string& program) {
  const std::vector<std::string> tokens = cppTokens(program);
  std::set<std::string> names;
  for (std::size_t at = 2; at < tokens.size(); ++at) {
    const std::string& name = tokens[at];
    const bool isDefined = tokens[at - 2] == "#" && tokens[at - 1] == "define";
    if (isDefined && !name.starts_with('_') && name != "NDEBUG") names.insert(name);
  }
  return names;
}

std::string shieldedFrom(const std::set<std::string>& macros, const std::string& code) {
  std::string before;
  std::string after;
  for (const std::string& name : macros) {
    before += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", name);
    after += fmt::format("#pragma pop_macro(\"{}\")\n", name);
  }
  return before + code + after;
}

/// The headers in the order of their need, each once.
struct HeaderLines {
  void add(const std::string& path) {
    if (!seen.insert(path).second || onlyExplains(path)) return;
    const auto header = frameworkHeaders().find(path);
    if (header == frameworkHeaders().end()) {
      throw std::invalid_argument(
          quote(path) +
          " is no header of the framework; those of the command line and of the "
          "problems need libraries that a judge lacks. Include <backtrack/core.hpp>, and read "
          "standard input");
    }
    int conditions = 0;
    for (const std::string& line :
         linesOf(boost::replace_all_copy(std::string(header->second), "\\\n", " "))) {
      conditions += line.starts_with("#if") ? 1 : line.starts_with("#endif") ? -1 : 0;
      const auto included = includedBy(line);
      if (const auto inner = frameworkPath(included)) {
        add(*inner);
      } else if (included && conditions == 0) {
        standard.insert("#include" + *included + '\n');
      } else if (line != "#pragma once") {
        lines.push_back(line);
      }
    }
  }

  std::set<std::string> seen;
  std::set<std::string> standard;
  std::vector<std::string> lines;
};

}  // namespace

std::string bundleFile(const std::vector<std::string>& arguments) {
  Request request;
  request.arguments = arguments;
  const InputFile file = request.open(request.onlyArgument("FILE"));
  std::string program(maxProgramBytes + 1, '\0');
  program.resize(file.stream->read(program.data(), std::ssize(program)).gcount());
  if (program.size() > maxProgramBytes)
    throw std::invalid_argument(file.name + " is longer than the limit of 16 MiB");
  if (program.starts_with("\xef\xbb\xbf")) program.erase(0, 3);

  HeaderLines headers;
  std::string before;
  std::string after;
  for (const std::string& line : linesOf(program)) {
    const auto included = includedBy(line);
    if (const auto path = frameworkPath(included)) {
      headers.add(*path);
      continue;
    }
    if (included && included->starts_with('"') && included->find("bits/") != 1)
      note("Warning: " + *included + " is not bundled; paste it in first.");
    (headers.seen.empty() ? before : after) += line + '\n';
  }
  if (headers.seen.empty())
    throw std::invalid_argument(file.name + " includes no header such as <backtrack/core.hpp>");
  const std::vector<std::string> names = cppTokens(boost::erase_all_copy(program, "[["));
  after.erase(after.empty() ? 0 : after.size() - 1);
  const std::string framework =
      boost::join(headers.standard, "") + shrink(headers.lines, {names.begin(), names.end()});
  std::string bundle = before + "// The Backtrack framework, shortened by `backtrack bundle`.\n" +
                       shieldedFrom(ownMacros(before), framework) + after;
  if (bundle.size() >= judgesBytes) {
    note(
        fmt::format("Warning: the bundle has {} bytes, and many judges take less than 64 KB. The "
                    "framework is {} of them, and is least with <backtrack/core.hpp> alone.",
                    withCommas(bundle.size()), withCommas(framework.size())));
  }
  return bundle;
}

}  // namespace backtrack::cli
