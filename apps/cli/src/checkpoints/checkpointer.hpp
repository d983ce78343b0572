// Keeps one run's checkpoint: locks it, resumes from it, and saves it in step with the output file.
#pragma once

#include "plan/plan.hpp"
#include "system/files.hpp"

#include <backtrack/cli/checkpoint.hpp>
#include <backtrack/cli/command.hpp>
#include <backtrack/cli/listing.hpp>
#include <backtrack/cli/output.hpp>

#include <cstdint>
#include <fstream>
#include <optional>
#include <string>

namespace backtrack::cli {

Identity identify(const Plan& plan);

/// Whether the run prints more solutions than a checkpoint or a message can hold, which is one.
bool listsMany(const Plan& plan);

class Checkpointer {
 public:
  Checkpointer(std::string path, Output& output);

  /// What the file held when the run began.
  const std::optional<Checkpoint>& stored() const { return stored_; }

  /// Throws unless the file is new or of this search. The plan must last while this saves.
  void claim(const Plan& plan);

  /// Takes a listing's file back to the saved state. Returns the solutions that it then holds,
  /// or none if the listing is finished and the file, which has grown since, must be left alone.
  std::optional<std::uint64_t> resumeOutput();

  /// The solution that an earlier run with --first printed.
  const std::optional<std::string>& first() const { return current_.first; }

  /// Replays each stored task, so that one of another tree is refused before the file is touched.
  void requireFit(const runtime::Query& query, Order order,
                  const runtime::Deadline& deadline) const;

  /// Saves `options.resume` at once, to fail early, and sets the options to go on saving.
  void attach(Options& options, const Listing* listing);

  /// For a job that had its answer before it took any snapshot.
  void finish();

  Seconds elapsed() const { return current_.snapshot.progress.elapsed; }

  /// Whether the latest save went wrong.
  bool failed() const { return failed_; }

 private:
  void tryToSave(const Snapshot& snapshot, const Listing* listing);
  void save(const Snapshot& snapshot, const Listing* listing);

  std::string path_;
  Output& output_;
  FileLock lock_;
  const Plan* plan_ = nullptr;
  std::ifstream listed_;  // the output, held open since it may be renamed
  std::optional<Checkpoint> stored_;
  Checkpoint current_;
  bool listsToFile_ = false;
  bool failed_ = false;
};

}  // namespace backtrack::cli
