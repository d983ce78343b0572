#include "checkpoints/tools.hpp"

#include "system/terminal.hpp"
#include "text/digits.hpp"

#include <backtrack/cli/checkpoint.hpp>
#include <backtrack/cli/escape.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <stdexcept>

namespace backtrack::cli {
namespace {

void requirePaths(const std::vector<std::string>& paths, std::string_view usage) {
  if (paths.empty() || paths.front().starts_with("--")) {
    throw std::invalid_argument(fmt::format("usage: {}, with files made by --checkpoint", usage));
  }
}

std::string describeStanding(const Standing& standing) {
  std::string text;
  if (standing.best)
    text += fmt::format("{:<10} {}\n", standing.measure, plainLine(*standing.best));
  if (standing.bound) text += fmt::format("bound      {}\n", plainLine(*standing.bound));
  if (const auto gap = standing.gapInPercent()) text += fmt::format("gap        {}\n", *gap);
  return text;
}

std::string describeCheckpoint(const Checkpoint& checkpoint) {
  const Identity& search = checkpoint.search;
  const Progress& progress = checkpoint.snapshot.progress;
  const bool finished = checkpoint.snapshot.isFinished();
  const bool isShard = search.shard.count > 1;
  std::string text = fmt::format("search     {} {} ({}, strategy {})\n", search.command,
                                 search.arguments, search.mode, search.strategy);
  if (isShard) text += fmt::format("shard      {} of {}\n", search.shard.index, search.shard.count);
  if (const std::uint64_t round = checkpoint.snapshot.round.number; round > 0)
    text += fmt::format("round      {}\n", round + 1);
  text += describeStanding(checkpoint.standing);
  const std::string left = finished ? "none: finished"
                           : progress.remaining
                               ? "about " + formatDuration(progress.remaining->count())
                               : "unknown";
  return text + fmt::format(
                    "done       {}\nsolutions  {}{}\nnodes      {}\n"
                    "time spent {}\ntime left  {}\n",
                    finished ? "100.0%" : percentDone(progress).value_or("unknown"),
                    finished && !isShard ? "" : "at least ",
                    digitsOf(checkpoint.snapshot.total, search.divisor), progress.nodes,
                    formatDuration(progress.elapsed.count()), left);
}

/// As "3,7-9", which `sbatch --array` takes.
std::string missingShards(const std::map<unsigned, std::string>& present, unsigned count) {
  std::vector<std::string> runs;
  for (unsigned first = 1; first <= count; ++first) {
    if (present.contains(first)) continue;
    const auto next = present.upper_bound(first);
    const unsigned last = next == present.end() ? count : next->first - 1;
    runs.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
    first = last;
  }
  return fmt::format("{}", fmt::join(runs, ","));
}

}  // namespace

std::string showStatus(const std::vector<std::string>& paths) {
  requirePaths(paths, "status FILE");
  std::string text;
  for (const std::string& path : paths) {
    if (paths.size() > 1) text += fmt::format("{}file       {}\n", text.empty() ? "" : "\n", path);
    text += describeCheckpoint(readCheckpoint(path));
  }
  return text;
}

std::string mergeShards(const std::vector<std::string>& paths) {
  requirePaths(paths, "merge FILE...");
  Identity search;
  std::map<unsigned, std::string> present;
  std::vector<std::string> faults;
  WideCount total;
  for (const std::string& path : paths) {
    const Checkpoint file = readCheckpoint(path);
    const auto [index, count] = file.search.shard;
    if (file.search.mode != Identity{}.mode)
      throw std::invalid_argument(path + " is not a shard of a count");
    if (present.empty()) search = file.search;
    auto difference = file.search.differenceFrom(search);
    if (!difference && count != search.shard.count) {
      difference = fmt::format("it is one of {} shards, not of {}", count, search.shard.count);
    }
    if (difference) {
      faults.push_back(fmt::format("{} belongs to another search than {}: {}", path, paths.front(),
                                   *difference));
    } else if (!present.try_emplace(index, path).second) {
      faults.push_back(
          fmt::format("{} repeats shard {}, which is in {}", path, index, present[index]));
    } else if (!file.snapshot.isFinished()) {
      faults.push_back(fmt::format("{} is unfinished; run shard {}/{} again", path, index, count));
    } else {
      total += file.snapshot.total;
    }
  }
  if (present.size() < search.shard.count) {
    faults.push_back(fmt::format("of {} shards, these are missing: {}", search.shard.count,
                                 missingShards(present, search.shard.count)));
  }
  if (!faults.empty()) throw std::invalid_argument(fmt::format("{}", fmt::join(faults, "\n  ")));
  return digitsOf(total, search.divisor) + '\n';
}

}  // namespace backtrack::cli
