#include "checkpoints/migration.hpp"
#include "checkpoints/serialization.hpp"
#include "system/files.hpp"
#include "system/platform/platform.hpp"

#include <backtrack/cli/checkpoint.hpp>
#include <backtrack/cli/output.hpp>
#include <backtrack/cli/request.hpp>
#include <backtrack/problems/input.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/crc.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <stdexcept>

namespace backtrack::cli {
namespace {

constexpr std::string_view formatName = "backtrack-checkpoint";

// The file holds no fractions, whose spelling, and so whose checksum, could vary between libraries.
constexpr double million = 1e6;
constexpr double longestSeconds = 9e15;

std::uint64_t wholeNumber(double value) {
  return static_cast<std::uint64_t>(std::llround(std::min(value, longestSeconds)));
}

/// They are many, and one flat list of numbers is the quickest JSON to write and to read.
Json encodeSubtotals(const std::vector<Subtotal>& subtotals) {
  std::vector<std::uint64_t> numbers;
  const auto addList = [&numbers](const auto& list) {
    numbers.push_back(list.size());
    numbers.insert(numbers.end(), list.begin(), list.end());
  };
  for (const Subtotal& subtotal : subtotals) {
    numbers.push_back(subtotal.sharedMoves);
    addList(subtotal.moves);
    addList(subtotal.solutions.words());
    numbers.insert(numbers.end(), {subtotal.number, subtotal.searched, subtotal.spared});
  }
  return numbers;
}

std::vector<Subtotal> decodeSubtotals(const Json& numbers) {
  std::size_t place = 0;
  const auto next = [&] {
    ++place;
    return numbers.at(place - 1).get<std::uint64_t>();
  };
  const auto nextList = [&next](auto list) {
    for (std::uint64_t left = next(); left > 0; --left) list.push_back(next());
    return list;
  };
  std::vector<Subtotal> subtotals;
  while (place < numbers.size()) {
    Subtotal& subtotal = subtotals.emplace_back();
    subtotal.sharedMoves = next();
    subtotal.moves = nextList(Path());
    subtotal.solutions = WideCount(nextList(WideCount::Words()));
    subtotal.number = next();
    subtotal.searched = next();
    subtotal.spared = next();
  }
  return subtotals;
}

/// A job may save millions of numbers. As one string they take a fraction of the time and memory.
std::string encodeWords(const std::vector<std::uint64_t>& numbers) {
  return fmt::to_string(fmt::join(numbers, " "));
}

std::optional<std::vector<std::uint64_t>> decodeWords(const std::string& text) {
  std::vector<std::uint64_t> numbers;
  const char* next = text.data();
  const char* const end = next + text.size();
  while (next != end) {
    const auto [stop, error] = std::from_chars(next, end, numbers.emplace_back());
    if (error != std::errc() || (stop != end && *stop != ' ')) return std::nullopt;
    next = stop == end ? end : stop + 1;
  }
  return numbers;
}

Json encode(const Checkpoint& checkpoint) {
  const Snapshot& snapshot = checkpoint.snapshot;
  const Progress& progress = snapshot.progress;
  Json json{{"format", formatName},
            {"version", formatVersion},
            {"search", checkpoint.search},
            {"tasks", snapshot.tasks},
            {"totals", snapshot.statistics},
            {"total", snapshot.total},
            {"steps", snapshot.steps},
            {"round", snapshot.round},
            {"roundState", snapshot.roundState},
            {"kept", snapshot.kept},
            {"subtotals", encodeSubtotals(snapshot.subtotals)},
            {"millionthsDone", wholeNumber(progress.fraction * million)},
            {"milliseconds", wholeNumber(progress.elapsed.count() * 1000)},
            {"outputBytes", checkpoint.outputBytes},
            {"outputTail", checkpoint.outputTail}};
  if (progress.remaining) json["secondsLeft"] = wholeNumber(std::ceil(progress.remaining->count()));
  json["jobState"] = encodeWords(snapshot.jobState);
  json["frontier"] = encodeWords(snapshot.frontier);
  putOptional(json, "first", checkpoint.first);
  putOptional(json, "tiesWith", snapshot.tiesWith);
  if (checkpoint.standing.best || checkpoint.standing.bound) json["standing"] = checkpoint.standing;
  return json;
}

Checkpoint decode(const Json& json) {
  // Field by field: GCC 12 destroys a nested aggregate twice if a later initializer throws.
  Checkpoint checkpoint;
  json.at("search").get_to(checkpoint.search);
  json.at("outputBytes").get_to(checkpoint.outputBytes);
  json.at("outputTail").get_to(checkpoint.outputTail);
  checkpoint.first = getOptional<std::string>(json, "first");
  checkpoint.standing = json.value("standing", Standing{});
  Snapshot& snapshot = checkpoint.snapshot;
  snapshot.tiesWith = getOptional<SolutionPath>(json, "tiesWith");
  json.at("tasks").get_to(snapshot.tasks);
  json.at("totals").get_to(snapshot.statistics);
  json.at("steps").get_to(snapshot.steps);
  json.at("total").get_to(snapshot.total);
  json.at("round").get_to(snapshot.round);
  json.at("roundState").get_to(snapshot.roundState);
  json.at("kept").get_to(snapshot.kept);
  snapshot.subtotals = decodeSubtotals(json.at("subtotals"));
  snapshot.progress = {.fraction = json.at("millionthsDone").get<double>() / million,
                       .solutions = snapshot.statistics.solutions,
                       .nodes = snapshot.statistics.nodes,
                       .elapsed = Seconds(json.at("milliseconds").get<double>() / 1000)};
  if (const auto left = getOptional<double>(json, "secondsLeft")) {
    snapshot.progress.remaining = Seconds(*left);
  }
  return checkpoint;
}

/// Whole numbers and strings, nested no deeper than is safe to recurse into.
bool isPlain(const Json& json, int depth = 0) {
  if (!json.is_structured()) return json.is_number_unsigned() || json.is_string();
  return depth < maxJsonDepth &&
         std::all_of(
             json.begin(), json.end(), [&](const Json& part) { return isPlain(part, depth + 1); });
}

}  // namespace

std::string checksum(std::string_view bytes) {
  boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ~0ULL, ~0ULL, true, true> crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return fmt::format("{:016x}", crc.checksum());
}

std::optional<std::string> Identity::differenceFrom(const Identity& other) const {
  if (command != other.command || input != other.input ||
      (input.empty() && arguments != other.arguments)) {
    const bool readsAlike = command == other.command && arguments == other.arguments;
    return readsAlike ? "its input had other contents"
                      : "it is of " + quote(trim(command + ' ' + arguments));
  }
  if (mode != other.mode)
    return fmt::format("its mode is {}, not {}", quote(mode), quote(other.mode));
  if (strategy != other.strategy || revision != other.revision || divisor != other.divisor) {
    return fmt::format("its strategy is {} (revision {}), not {} (revision {})", quote(strategy),
                       revision, quote(other.strategy), other.revision);
  }
  return std::nullopt;
}

std::string checksumOfInput(std::string identity, std::optional<std::uint64_t> seed) {
  if (seed) identity += "\nseed " + std::to_string(*seed);
  return checksum(identity);
}

Checkpoint readCheckpoint(std::istream& stream, const std::string& name) {
  const auto refuse = [&name](std::string_view reason) {
    return std::invalid_argument(fmt::format("{} {}", name, reason));
  };
  try {
    Json json = Json::parse(stream, nullptr, false);  // with no limit: a deep search writes much
    if (json.is_discarded()) throw refuse("is damaged, or not a checkpoint: it is not whole JSON");
    if (!json.is_object() || json["format"] != formatName) throw refuse("is not a checkpoint");
    if (json.at("version").is_number() && json.at("version") > formatVersion) {
      throw refuse(
          fmt::format("has format version {}, so it needs a newer program than this one, "
                      "which reads up to version {}",
                      json.at("version").dump(), formatVersion));
    }
    if (!isPlain(json)) throw refuse("is damaged: a value is of the wrong kind");
    const Json stated = json.at("checksum");
    json.erase("checksum");
    if (stated != checksum(spelled(json))) throw refuse("is damaged: its checksum does not match");
    migrate(json);
    Checkpoint checkpoint = decode(json);
    const auto wordsOf = [&](const char* key, const char* what) {
      auto words = decodeWords(json.at(key).get_ref<const std::string&>());
      if (!words) throw refuse(fmt::format("is damaged: {} is not a list of numbers", what));
      return std::move(*words);
    };
    checkpoint.snapshot.jobState = wordsOf("jobState", "the state of its job");
    checkpoint.snapshot.frontier = wordsOf("frontier", "its queue");
    const auto [index, count] = checkpoint.search.shard;
    if (index < 1 || index > count || count > maxShards || checkpoint.search.divisor == 0) {
      throw refuse("is damaged: its shard or divisor is out of range");
    }
    return checkpoint;
  } catch (const Json::exception& error) {
    throw refuse(fmt::format("is damaged ({})", error.what()));
  }
}

Checkpoint readCheckpoint(const std::string& path) {
  const InputFile file = Request{}.open(path);
  return readCheckpoint(*file.stream, file.name);
}

void requireSameSearch(const std::string& path, const Identity& stored, const Identity& search) {
  auto difference = stored.differenceFrom(search);
  if (!difference && stored.shard != search.shard) {
    difference = fmt::format("it is shard {}/{}, not {}/{}", stored.shard.index, stored.shard.count,
                             search.shard.index, search.shard.count);
  }
  if (difference) {
    throw std::invalid_argument(fmt::format("{} belongs to another search: {}", path, *difference));
  }
}

std::optional<Snapshot> loadSnapshot(const std::string& path, const Identity& search) {
  if (!std::filesystem::exists(pathOf(path))) return std::nullopt;
  Checkpoint stored = readCheckpoint(path);
  requireSameSearch(path, stored.search, search);
  return std::move(stored.snapshot);
}

void writeCheckpoint(const std::string& path, const Checkpoint& checkpoint) {
  Json json = encode(checkpoint);
  json["checksum"] = checksum(spelled(json));
  const std::string target = targetOf(path);
  const std::string temporary = target + ".tmp";
  try {
    {
      Output file(temporary);  // closed before it moves, as Windows demands
      file.write(spelled(json));
      file.write("\n");
      file.sync();
    }
    platform::replaceFile(pathOf(temporary), pathOf(target));
  } catch (const std::system_error& error) {
    std::error_code ignored;
    if (is_regular_file(pathOf(temporary), ignored)) remove(pathOf(temporary), ignored);
    throw std::system_error(error.code(), "cannot write the checkpoint " + path);
  }
}

}  // namespace backtrack::cli
