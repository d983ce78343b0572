// Keeps one run's checkpoint: locks it, resumes from it, and saves it in step with the output file.
#pragma once

#include <backtrack/cli/checkpoint.hpp>
#include <backtrack/cli/command.hpp>
#include <backtrack/cli/listing.hpp>
#include <backtrack/cli/output.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace backtrack::cli {

Identity identify(const Command& command, const Instance& instance, const StrategyInfo& strategy,
                  const Solver& solver, const Request& request);

/// Holds FILE.lock, since FILE itself is replaced at each save. The system frees the lock of a
/// process that is killed.
class FileLock {
 public:
  explicit FileLock(const std::string& guarded);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  std::string path_;
  int descriptor_ = -1;
};

class Checkpointer {
 public:
  Checkpointer(std::string path, Output& output);

  /// What the file held when the run began.
  const std::optional<Checkpoint>& stored() const { return stored_; }

  /// Throws unless the file is new or of this search.
  void claim(const Identity& search);

  /// Takes a listing's file back to the saved state. Returns the solutions that it then holds.
  std::uint64_t resumeOutput();

  /// The solution that an earlier run with --first printed.
  const std::optional<std::string>& first() const { return current_.first; }

  /// Saves at once, to fail early, and sets the options to resume and to go on saving.
  void attach(detail::Job& job, Options& options, const Listing* listing);

  Seconds elapsed() const { return current_.snapshot.progress.elapsed; }

  /// Whether the latest save went wrong.
  bool failed() const { return failed_; }

 private:
  bool listsToFile() const;
  void save(const Snapshot& snapshot, const Listing* listing);

  std::string path_;
  Output& output_;
  FileLock lock_;
  std::optional<Checkpoint> stored_;
  Checkpoint current_;
  bool failed_ = false;
};

}  // namespace backtrack::cli
