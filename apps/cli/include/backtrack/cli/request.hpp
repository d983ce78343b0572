// What the user asked for: the arguments and the options.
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
  ties,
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

/// An option as it was typed.
struct GivenOption {
  std::optional<Shared> shared{};  ///< none for a command's own, which may hide a shared one
  std::vector<std::string> values{};
};

/// Bad usage is reported by throwing std::invalid_argument, here and in commands.
struct Request {
  std::vector<std::string> arguments;

  /// By name. This is the one record of the options, and the member functions read it.
  std::map<std::string, GivenOption, std::less<>> given;

  // How this run goes. The options set these at first, and the program then adjusts them, as when
  // it takes the time for reading off the limit. `--first` is a solution limit of 1.
  Options options;
  Format format = Format::text;

  /// False in a program that defaults to every core, whose problems can have no globals.
  bool mayShareState = true;

  bool uses(Shared option) const;
  std::optional<std::string> value(Shared option) const;

  bool counts() const { return uses(Shared::count); }
  std::optional<std::string> strategy() const { return value(Shared::strategy); }
  WideCount k() const;  ///< of --nth or --sample, and otherwise 0
  std::optional<long double> betterThan() const;
  std::size_t seeds() const;
  std::size_t treeNodes() const;
  std::size_t treeDepth() const;

  /// By name, as for a command's own options.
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
