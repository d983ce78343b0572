#include "options/options.hpp"
#include "text/digits.hpp"

#include <backtrack/problems/input.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/program_options.hpp>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <span>
#include <stdexcept>

namespace backtrack::cli {
namespace {

namespace po = boost::program_options;

constexpr auto mostInteger = std::numeric_limits<std::int64_t>::max();

std::size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = std::exchange(diagonal, row[i]) + (c == to[i - 1] ? 0 : 1);
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

Format parseFormat(const std::string& name) {
  const auto* found = std::ranges::find(formatNames, toLower(name));
  if (found == formatNames.end()) {
    throw std::invalid_argument("--format must be text, compact, json or jsonl, not " +
                                quote(name) +
                                didYouMean(name, {formatNames.begin(), formatNames.end()}));
  }
  return static_cast<Format>(found - formatNames.begin());
}

template <class Enum>
Enum parseWord(const std::string& word, std::span<const std::string_view> words,
               const std::string& option) {
  const auto found = std::ranges::find(words, toLower(word));
  if (found != words.end()) return static_cast<Enum>(found - words.begin());
  throw std::invalid_argument(fmt::format("--{} must be one of {}, not {}{}", option,
                                          fmt::join(words, ", "), quote(word),
                                          didYouMean(word, {words.begin(), words.end()})));
}

/// A finite number times its unit.
std::optional<long double> toQuantity(const std::string& text,
                                      const std::map<std::string, double>& units) {
  char* rest = nullptr;
  const long double number = std::strtold(text.c_str(), &rest);
  const auto unit = units.find(toLower(trim(rest)));
  if (rest == text.c_str() || unit == units.end() || !std::isfinite(number)) return std::nullopt;
  return number * unit->second;
}

Seconds parseDuration(const std::string& text, std::string_view option) {
  const auto seconds = toQuantity(
      text, {{"", 1}, {"ms", 0.001}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86'400}});
  if (seconds > 0 && seconds < 1e14) return Seconds(static_cast<double>(*seconds));
  throw std::invalid_argument(fmt::format(
      "--{} must be a time above zero, such as 90, 1.5s, 10m or 2h, not {}", option, quote(text)));
}

std::size_t parseBytes(const std::string& text) {
  std::map<std::string, double> units{{"", 1}, {"b", 1}};
  double size = 1;
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    units[prefix] = units[prefix + "b"] = units[prefix + "ib"] = size *= 1024;
  }
  const auto bytes = toQuantity(text, units);
  if (bytes >= 0 && bytes < 1e18) return static_cast<std::size_t>(*bytes);
  throw std::invalid_argument("--memory-limit must be a size such as 4096, 64M or 2G, not " +
                              quote(text));
}

long double parseBound(const std::string& text) {
  if (const auto number = toQuantity(text, {{"", 1}})) return *number;
  throw std::invalid_argument("--better-than must be a number, not " + quote(text));
}

WideCount parseOrdinal(const std::string& text) {
  const bool isNumber = text.find_first_not_of("0123456789") == std::string::npos;
  if (isNumber && countOf(text) != 0) return countOf(text);
  throw std::invalid_argument("--nth must be a whole number from 1, not " + quote(text));
}

Shard parseShard(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) {
    throw std::invalid_argument("--shard must be I/N, such as 3/16, not " + quote(text));
  }
  const auto count = parseInteger(text.substr(slash + 1), "the N of --shard I/N", 1, maxShards);
  const auto index = parseInteger(text.substr(0, slash), "the I of --shard I/N", 1, count);
  return {static_cast<unsigned>(index), static_cast<unsigned>(count)};
}

[[noreturn]] void refuseValue(const Option& option) {
  if (option.value.empty()) throw std::invalid_argument("--" + option.name + " takes no value");
  throw std::invalid_argument(fmt::format("--{} needs its {}", option.name, option.value));
}

void convert(Request& request, const SharedOption& option, const std::string& text) {
  const auto integer = [&](std::int64_t least, std::int64_t most = mostInteger) {
    return static_cast<std::uint64_t>(parseInteger(text, "--" + option.name, least, most));
  };
  constexpr std::int64_t maxTreeBoxes = 100'000;
  constexpr std::int64_t maxSamples = 1'000'000;
  using enum Shared;
  const Shared id = option.id;
  Options& options = request.options;
  request.shared.insert(id);
  if (option.value == "FILE") request.files[id] = text;
  if (id == count) request.counts = true;
  if (id == first) options.solutionLimit = 1;
  if (id == limit) options.solutionLimit = integer(1);
  if (id == nth) request.k = parseOrdinal(text);
  if (id == sample) request.k = integer(1, maxSamples);
  if (id == betterThan) request.betterThan = parseBound(text);
  if (request.has("compare") && (id == order || id == backtracking) && splitFields(text).size() > 1)
    return;
  if (id == order) options.order = parseWord<Order>(text, orderNames, option.name);
  if (id == backtracking)
    options.backtracking = parseWord<BacktrackingRule>(text, backtrackingNames, option.name);
  if (id == stats || id == statsFile || id == checkpoint) options.countsChecks = true;
  if (id == seeds) request.seeds = integer(1, maxSamples);
  if (id == memoryLimit) options.memoryLimit = parseBytes(text);
  if (id == noMemo) options.memo = false;
  if (id == strategy) request.strategy = text;
  if (id == threads) options.threads = static_cast<unsigned>(integer(1, maxThreads));
  if (id == format) request.format = parseFormat(text);
  if (id == timeLimit) options.timeLimit = parseDuration(text, option.name);
  if (id == nodeLimit) options.nodeLimit = integer(1);
  if (id == seed) options.seed = integer(0);
  if (id == checkpointEvery) options.snapshotEvery = parseDuration(text, option.name);
  if (id == shard) options.shard = parseShard(text);
  if (id == treeNodes) request.treeNodes = integer(1, maxTreeBoxes);
  if (id == treeDepth) request.treeDepth = integer(0, maxTreeBoxes);
}

}  // namespace

std::string didYouMean(std::string_view typed, const std::vector<std::string>& names) {
  const std::string lower = toLower(typed.substr(0, 64));
  const auto distance = [&lower](const std::string& name) {
    return lower.size() >= 4 && name.starts_with(lower) ? 1 : editDistance(lower, name);
  };
  const auto nearest = std::ranges::min_element(names, {}, distance);
  if (nearest == names.end() || distance(*nearest) > std::max<std::size_t>(2, lower.size() / 3)) {
    return "";
  }
  return fmt::format("; did you mean {}?", *nearest);
}

Request parseRequest(const std::vector<std::string>& words, const About& command,
                     unsigned defaultThreads) {
  std::vector<Option> options = command.options;
  std::vector<SharedOption> shared;
  for (const OptionGroup& group : sharedOptions(command)) {
    shared.insert(shared.end(), group.options.begin(), group.options.end());
  }
  for (const SharedOption& option : shared) options.push_back({option.name, option.value});
  po::options_description description;
  std::vector<std::string> names;
  for (const Option& option : options) {
    if (option.value.empty()) {
      description.add_options()(option.name.c_str(), "");
    } else {
      description.add_options()(option.name.c_str(), po::value<std::string>());
    }
    names.push_back("--" + option.name);
  }

  Request request;
  try {
    // Without short options, a negative number is an argument like any other.
    namespace style = po::command_line_style;
    const po::parsed_options parsed =
        po::command_line_parser(words)
            .options(description)
            .style(style::allow_long | style::long_allow_adjacent | style::long_allow_next)
            .run();
    for (const po::option& word : parsed.options) {
      const auto option = std::ranges::find(options, word.string_key, &Option::name);
      if (option == options.end()) {
        request.arguments.push_back(word.value.front());
        continue;
      }
      if (request.has(option->name) && !option->repeats) {
        throw std::invalid_argument(fmt::format("--{} is given twice", option->name));
      }
      std::vector<std::string>& values = request.given[option->name];
      if (word.value.empty()) continue;
      if (word.value.front().empty() || word.value.front().starts_with("--")) refuseValue(*option);
      values.push_back(word.value.front());
    }
  } catch (const po::error_with_option_name& error) {
    // Not what(): it expands placeholders such as %prefix% in the user's own text, some forever.
    const std::string name = error.get_option_name().substr(0, error.get_option_name().find('='));
    const auto known = std::ranges::find(names, name);
    if (known != names.end()) refuseValue(options[known - names.begin()]);
    throw std::invalid_argument("unknown option " + quote(name) + didYouMean(name, names));
  }
  for (const std::string& argument : request.arguments) {
    if (argument == "-h") request.given["help"];
    if (std::ranges::count(names, '-' + argument) > 0) {
      throw std::invalid_argument(
          fmt::format("unknown option '{0}'; did you mean -{0}?", argument));
    }
  }
  for (const SharedOption& option : shared) {
    if (request.has(option.name)) convert(request, option, request.value(option.name).value_or(""));
  }
  // Threads that run ahead would add to the counters of a search that stops at a solution.
  const bool stopsEarly = request.options.solutionLimit || request.uses(Shared::shortest) ||
                          request.uses(Shared::order) || request.k != 0;
  const bool alone = request.watches() || request.uses(Shared::compare) ||
                     (request.uses(Shared::stats) && stopsEarly) ||
                     request.options.backtracking != BacktrackingRule::chronological;
  if (!request.uses(Shared::threads) && !alone) request.options.threads = defaultThreads;
  return request;
}

std::vector<std::string> variableOptions(const About& command) {
  std::vector<std::string> names;
  for (const Option& option : command.options) {
    if (option.varies) names.push_back(option.name);
  }
  for (const Shared option : {Shared::backtracking, Shared::order}) {
    if (std::ranges::count(command.options, nameOf(option), &Option::name) == 0)
      names.push_back(nameOf(option));
  }
  return names;
}

Request withValue(Request request, const About& command, const std::string& option,
                  const std::string& value) {
  request.given[option] = {value};
  for (const OptionGroup& group : sharedOptions(command)) {
    const auto shared = std::ranges::find(group.options, option, &SharedOption::name);
    if (shared != group.options.end()) convert(request, *shared, value);
  }
  return request;
}

}  // namespace backtrack::cli
