// Checkpoint files. `docs/long-runs.md` gives the format. To use one from the library:
//
//   backtrack::cli::Checkpoint file{.search = {.command = "ring", .arguments = "20"}};
//   backtrack::count(ring, {.resume = loadSnapshot("ring.json", file.search), .onSnapshot =
//       [&](const auto& now) { file.snapshot = now; writeCheckpoint("ring.json", file); }});
#pragma once

#include <backtrack/cli/standing.hpp>
#include <backtrack/options.hpp>
#include <backtrack/values/snapshot.hpp>

#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

namespace backtrack::cli {

/// What makes two runs the same search. Nothing here depends on the CPU or the threads.
struct Identity {
  std::string command{};
  std::string arguments{};  ///< as typed; compared only if there is no `input`
  std::string input{};      ///< a `checksum` of the arguments' meaning and of any file's contents
  std::string mode = "count";
  std::string strategy{};
  int revision = 1;
  std::uint64_t divisor = 1;  ///< the tree counts each solution this many times
  Shard shard{};

  /// Says how `other` is a different search, whatever its shard.
  std::optional<std::string> differenceFrom(const Identity& other) const;
};

struct Checkpoint {
  Identity search{};
  Snapshot snapshot{};

  std::uint64_t outputBytes = 0;       ///< of a listing: how much of its file is complete
  std::string outputTail{};            ///< a `checksum` of the last 4,096 of those bytes
  std::optional<std::string> first{};  ///< of --first: the solution, as printed
  Standing standing{};                 ///< of a search for an optimum, for `status`
};

/// CRC-64/XZ, as 16 hexadecimal digits.
std::string checksum(std::string_view bytes);

/// Returns `Identity::input` for a command's `identify` text, and the seed if its strategy takes
/// one.
std::string checksumOfInput(std::string identity, std::optional<std::uint64_t> seed = {});

/// These throw std::invalid_argument, with the reason, for a damaged or newer file.
Checkpoint readCheckpoint(std::istream& stream, const std::string& name);
Checkpoint readCheckpoint(const std::string& path);

/// Throws std::invalid_argument unless the checkpoint at `path` is of this search and shard.
void requireSameSearch(const std::string& path, const Identity& stored, const Identity& search);

/// None if there is no file. Throws if there is one that does not resume this search.
std::optional<Snapshot> loadSnapshot(const std::string& path, const Identity& search);

/// Replaces the file in one step, or throws std::system_error and leaves it as it was.
void writeCheckpoint(const std::string& path, const Checkpoint& checkpoint);

}  // namespace backtrack::cli
