// What the user asked for: the arguments, the shared options in typed form, and all options by
// name.
//
//   const int n = request.size("N", 0, 32);
//   if (request.has("reuse")) ...
#pragma once

#include <backtrack/options.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <istream>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::cli {

enum class Format : std::uint8_t { text, compact, json, jsonl, svg, csv, markdown };

constexpr bool isJson(Format format) { return format == Format::json || format == Format::jsonl; }

/// The options that every command has.
enum class Shared : std::uint8_t {
  count,
  first,
  limit,
  shortest,
  nth,
  sample,
  betterThan,
  order,
  backtracking,
  memoryLimit,
  noMemo,
  strategy,
  threads,
  format,
  output,
  stats,
  statsFile,
  timeLimit,
  nodeLimit,
  estimate,
  seed,
  progress,
  checkpoint,
  checkpointEvery,
  shard,
  mpi,
  check,
  trace,
  tree,
  treeNodes,
  treeDepth,
  hideRejected,
  explore,
  compare,
  plot,
  seeds,
  help,
  helpAll,
  version
};

/// An open file, or standard input. `name` is for messages.
struct InputFile {
  std::unique_ptr<std::istream> stream;
  std::string name;
};

/// Bad usage is reported by throwing std::invalid_argument, here and in commands.
struct Request {
  std::vector<std::string> arguments;
  std::map<std::string, std::vector<std::string>, std::less<>> given;  ///< values by option name

  bool counts = false;
  Format format = Format::text;

  /// The threads, limits, order, seed and shard. `--first` is a solution limit of 1.
  Options options;

  /// False in a program that defaults to every core, whose problems can have no globals.
  bool mayShareState = true;

  std::set<Shared> shared{};              ///< those that are given
  std::map<Shared, std::string> files{};  ///< that the run writes, by the option that names each
  std::optional<std::string> strategy{};
  WideCount k{};  ///< of --nth or --sample
  std::optional<long double> betterThan{};
  std::size_t seeds = 10;
  std::size_t treeNodes = 500;
  std::size_t treeDepth = 100'000;

  bool uses(Shared option) const { return shared.contains(option); }
  std::optional<std::string> file(Shared option) const;

  /// For a command's own options.
  bool has(std::string_view option) const { return given.contains(option); }
  std::optional<std::string> value(std::string_view option) const;
  std::vector<std::string> values(std::string_view option) const;
  std::optional<std::int64_t> integer(std::string_view option, std::int64_t least,
                                      std::int64_t most) const;

  /// The arguments with spaces between, as they were before the shell split them.
  std::string joinedArguments() const;

  /// The arguments as one number, typed as `8` or as `n = 8`.
  int size(std::string_view name, int least, int most) const;

  /// The rows and columns of a board, typed as `8` or as `4x6`.
  std::pair<int, int> sides(int least, int most) const;

  /// The one argument that the command takes; `name` is for the message if there is not just one.
  const std::string& onlyArgument(std::string_view name) const;

  /// Opens `path`, or standard input for "-". Refuses a file that this run would overwrite.
  InputFile open(const std::string& path) const;

  /// Whether the search is to be traced, drawn or explored.
  bool watches() const;

  /// Whether it is only to be checked or estimated.
  bool examines() const { return uses(Shared::check) || uses(Shared::estimate); }

  /// Whether an option is given that no direct method could honor.
  bool needsTree() const;

  /// Whether to default to the strategy that textbooks teach, instead of the fastest.
  bool wantsTextbook() const { return watches() || uses(Shared::stats); }
};

}  // namespace backtrack::cli
