// The options that every command shares: their table, their parsing, and which go together.
#pragma once

#include <backtrack/cli/command.hpp>
#include <backtrack/cli/request.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::cli {

struct SharedOption {
  Shared id;
  std::string name;
  /// Its name in the help. It is empty for a flag, and FILE for a file that the run writes.
  std::string value;
  std::string help;
};

struct OptionGroup {
  std::string title;
  std::vector<SharedOption> options;
};

/// The help, the manual page and the completion script are all made from this table. A command's
/// own option hides a shared one of the same name.
std::vector<OptionGroup> sharedOptions(const About& command = {});
std::string nameOf(Shared option);

/// Options that a direct method cannot honor.
inline constexpr std::array treeOptions{
    Shared::nodeLimit,  Shared::estimate,     Shared::progress, Shared::checkpoint, Shared::shard,
    Shared::mpi,        Shared::check,        Shared::trace,    Shared::tree,       Shared::explore,
    Shared::compare,    Shared::shortest,     Shared::nth,      Shared::sample,     Shared::order,
    Shared::betterThan, Shared::backtracking, Shared::ties};

inline constexpr std::array<std::string_view, 7> orderNames{
    "depth-first", "restarts", "alternating", "discrepancy", "best-first", "breadth-first", "beam"};

inline std::string_view nameOf(Order order) {
  return orderNames.at(static_cast<std::size_t>(order));
}

inline constexpr std::array<std::string_view, 3> backtrackingNames{"chronological", "backjump",
                                                                   "conflict"};

inline constexpr std::array<std::string_view, 7> formatNames{"text", "compact", "json",    "jsonl",
                                                             "svg",  "csv",     "markdown"};

inline std::string_view nameOf(Format format) {
  return formatNames.at(static_cast<std::size_t>(format));
}

Request parseRequest(const std::vector<std::string>& words, const About& command,
                     unsigned defaultThreads);

/// Checks the value of each shared option, and sets the request's `options` and `format` by them.
void applySharedOptions(Request& request);

/// The options of which `--compare` takes a list, the strategy aside.
std::vector<std::string> variableOptions(const About& command);

/// The request with one value for such an option.
Request withValue(Request request, const std::string& option, const std::string& value);

/// For a picture: the command, its arguments, and the options that shape the search.
std::string titleOf(const About& command, const Request& request);

/// Throws for options that contradict each other, or of which one would have no effect.
void refuseConflicts(const Request& request, const About& command);

/// "; did you mean X?" for the nearest of the names, or nothing if none is near.
std::string didYouMean(std::string_view typed, const std::vector<std::string>& names);

/// The files that the run writes, by the option that names each.
std::map<Shared, std::string> writtenPaths(const Request& request);

/// These throw if two files that the run writes are one, or if one of them is this input.
void refuseSharedFiles(const Request& request);
void refuseOverwriting(const Request& request, const std::string& input);

}  // namespace backtrack::cli
