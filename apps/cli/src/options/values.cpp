// What the value of each shared option means, and which values are refused.
#include "options/options.hpp"
#include "text/digits.hpp"

#include <backtrack/pictures.hpp>
#include <backtrack/problems/input.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <span>
#include <stdexcept>

namespace backtrack::cli {
namespace {

constexpr std::int64_t maxTreeBoxes = 100'000;
constexpr std::int64_t maxSamples = 1'000'000;
constexpr std::size_t defaultSeeds = 10;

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
    size *= 1024;
    for (const char* ending : {"", "b", "ib"}) units[prefix + ending] = size;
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

/// None if the option is not given.
std::optional<std::uint64_t> integerOf(const Request& request, Shared option, std::int64_t least,
                                       std::int64_t most = INT64_MAX) {
  if (!request.uses(option)) return std::nullopt;
  return request.integer(nameOf(option), least, most);
}

/// None also for a list of values, which `--compare` takes apart and then gives one by one.
std::optional<std::string> singleValueOf(const Request& request, Shared option) {
  std::optional<std::string> text = request.value(option);
  if (text && request.uses(Shared::compare) && splitFields(*text).size() > 1) return std::nullopt;
  return text;
}

void applyLimits(const Request& request, Options& options) {
  if (request.uses(Shared::first)) options.solutionLimit = 1;
  if (const auto limit = integerOf(request, Shared::limit, 1)) options.solutionLimit = limit;
  options.nodeLimit = integerOf(request, Shared::nodeLimit, 1);
  if (const auto text = request.value(Shared::timeLimit))
    options.timeLimit = parseDuration(*text, nameOf(Shared::timeLimit));
  if (const auto text = request.value(Shared::memoryLimit)) options.memoryLimit = parseBytes(*text);
}

void applyWayOfSearching(const Request& request, Options& options) {
  if (const auto threads = integerOf(request, Shared::threads, 1, maxThreads))
    options.threads = static_cast<unsigned>(*threads);
  if (const auto seed = integerOf(request, Shared::seed, 0)) options.seed = *seed;
  if (const auto text = request.value(Shared::shard)) options.shard = parseShard(*text);
  if (const auto text = request.value(Shared::checkpointEvery))
    options.snapshotEvery = parseDuration(*text, nameOf(Shared::checkpointEvery));
  options.memo = !request.uses(Shared::noMemo);
  options.countsChecks = request.uses(Shared::stats) || request.uses(Shared::statsFile) ||
                         request.uses(Shared::checkpoint);
}

/// These are the shared options that `--compare` can vary.
void applyOrders(const Request& request, Options& options) {
  if (const auto text = singleValueOf(request, Shared::order))
    options.order = parseWord<Order>(*text, orderNames, nameOf(Shared::order));
  if (const auto text = singleValueOf(request, Shared::backtracking)) {
    options.backtracking =
        parseWord<BacktrackingRule>(*text, backtrackingNames, nameOf(Shared::backtracking));
  }
}

}  // namespace

WideCount Request::k() const {
  if (const auto text = value(Shared::nth)) return parseOrdinal(*text);
  return integerOf(*this, Shared::sample, 1, maxSamples).value_or(0);
}

std::optional<long double> Request::betterThan() const {
  const std::optional<std::string> text = value(Shared::betterThan);
  if (!text) return std::nullopt;
  return parseBound(*text);
}

std::size_t Request::seeds() const {
  return integerOf(*this, Shared::seeds, 1, maxSamples).value_or(defaultSeeds);
}

std::size_t Request::treeNodes() const {
  return integerOf(*this, Shared::treeNodes, 1, maxTreeBoxes)
      .value_or(pictures::Question{}.maxBoxes);
}

std::size_t Request::treeDepth() const {
  return integerOf(*this, Shared::treeDepth, 0, maxTreeBoxes)
      .value_or(pictures::Question{}.maxDepth);
}

void applySharedOptions(Request& request) {
  applyLimits(request, request.options);
  applyWayOfSearching(request, request.options);
  applyOrders(request, request.options);
  if (const auto text = request.value(Shared::format)) request.format = parseFormat(*text);

  // The rest are read when they are needed. Reading them once now refuses a bad value at the start.
  (void)request.k();
  (void)request.betterThan();
  (void)request.seeds();
  (void)request.treeNodes();
  (void)request.treeDepth();
}

Request withValue(Request request, const std::string& option, const std::string& value) {
  request.given[option].values = {value};
  applyOrders(request, request.options);
  return request;
}

}  // namespace backtrack::cli
