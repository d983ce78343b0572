#include "checkpoints/checkpointer.hpp"
#include "system/files.hpp"

#include "options/options.hpp"
#include "system/terminal.hpp"
#include "text/digits.hpp"

#include <backtrack/runtime/workers/round_worker.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <fstream>
#include <new>
#include <stdexcept>
#include <system_error>

namespace backtrack::cli {
namespace {

/// Tells whether a file is the one that a checkpoint was saved with, without reading all of it.
std::string tailChecksum(std::ifstream& file, std::uint64_t bytes) {
  std::string tail(std::min<std::uint64_t>(bytes, 4096), '\0');
  file.clear();
  file.seekg(static_cast<std::streamoff>(bytes - tail.size()));
  file.read(tail.data(), static_cast<std::streamsize>(tail.size()));
  return file || tail.empty() ? checksum(tail) : "";
}

std::string listingText(const Request& request) {
  const auto limit = request.options.solutionLimit;
  return fmt::format("{} as {}",
                     !limit        ? "list"
                     : *limit == 1 ? "first"
                                   : fmt::format("list {}", *limit),
                     nameOf(request.format));
}

std::string questionText(const Plan& plan) {
  using runtime::Goal;
  const Request& request = plan.request;
  if (!plan.method.tree) return "direct";  // the strategy and the input say what it answers
  if (plan.goal == Goal::count) return "count";
  if (plan.goal == Goal::shortest) return "shortest";
  if (plan.goal == Goal::nth) return "solution " + digitsOf(request.k());
  if (plan.goal == Goal::sample) return "sample of " + digitsOf(request.k());
  if (request.betterThan()) return fmt::format("best, better than {:.21g}", *request.betterThan());
  if (plan.goal == Goal::best) return "best";
  return listingText(request);
}

/// Only ever compared as a whole, and shown.
std::string modeText(const Plan& plan) {
  const Options& options = plan.request.options;
  std::string mode = questionText(plan);
  if (plan.request.uses(Shared::ties))
    mode += ", ties: " + (plan.request.counts() ? "count" : listingText(plan.request));
  if (options.order != Order::depthFirst) mode += fmt::format(", {}", nameOf(options.order));
  if (shuffles(options.order) || plan.goal == runtime::Goal::sample)
    mode += fmt::format(", seed {}", options.seed);
  return mode;
}

}  // namespace

bool listsMany(const Plan& plan) {
  return plan.method.tree && plan.lists() && plan.request.options.solutionLimit != 1U;
}

Identity identify(const Plan& plan) {
  const auto& [command, instance, strategy, request, method, goal] = plan;
  std::string typed = request.joinedArguments();
  for (const Option& option : command.about.options) {
    if (request.has(option.name) && option.value.empty()) typed += " --" + option.name;
    for (const std::string& value : request.values(option.name)) {
      typed += fmt::format(" --{} {}", option.name, value);
    }
  }
  const std::string input = instance.identity ? instance.identity() : typed;
  const auto seed = strategy.seeded ? std::optional(request.options.seed) : std::nullopt;
  return {.command = command.about.name,
          .arguments = typed.substr(0, 200),
          .input = checksumOfInput(input, seed),
          .mode = modeText(plan),
          .strategy = strategy.name,
          .revision = strategy.revision,
          .divisor = method.divisor,
          .shard = request.options.shard};
}

Checkpointer::Checkpointer(std::string path, Output& output)
    : path_(std::move(path)), output_(output), lock_(path_) {
  if (std::filesystem::exists(pathOf(path_))) stored_ = readCheckpoint(path_);
}

void Checkpointer::claim(const Plan& plan) {
  const Identity search = identify(plan);
  plan_ = &plan;
  listsToFile_ = listsMany(plan);
  if (stored_) requireSameSearch(path_, stored_->search, search);
  current_ = stored_.value_or(Checkpoint{.search = search});
  const std::string& file = output_.path();
  if (listsToFile_ &&
      (standardStreamOf(file) != nullptr || std::filesystem::is_other(pathOf(file)))) {
    throw std::invalid_argument(
        "a listing with --checkpoint needs --output FILE, because what has "
        "gone to a pipe or a terminal cannot be taken back on resuming");
  }
}

std::optional<std::uint64_t> Checkpointer::resumeOutput() {
  if (!stored_ || !listsToFile_) return 0;
  listed_.open(output_.path(), std::ios::binary);
  if (current_.outputBytes > 0 &&
      tailChecksum(listed_, current_.outputBytes) != current_.outputTail) {
    throw std::invalid_argument(fmt::format(
        "{} is missing, or is not the output that {} was saved with; restore it, or delete the "
        "checkpoint to start over",
        output_.path(), path_));
  }
  const bool isFinished = current_.snapshot.isFinished();
  if (isFinished && listed_.is_open() &&
      std::filesystem::file_size(pathOf(output_.path())) > current_.outputBytes) {
    return std::nullopt;
  }
  if (current_.outputBytes > 0) output_.resumeAt(current_.outputBytes);
  const bool seeksOptimum = plan_->optimizes() && !current_.snapshot.tiesWith;
  return seeksOptimum ? 0 : current_.snapshot.statistics.solutions;
}

void Checkpointer::requireFit(const runtime::Query& query, Order order,
                              const runtime::Deadline& deadline) const {
  if (!stored_) return;
  if (stored_->snapshot.tiesWith) order = Order::depthFirst;
  const std::atomic<unsigned> ticks = 0;
  const runtime::SliceLimits noStep{.steps = 0,
                                    .solutions = 1,
                                    .alarm = runtime::Alarm(ticks),
                                    .deadline = &deadline,
                                    .round = stored_->snapshot.round};
  runtime::RoundWorker worker(query, {.memo = false, .order = order}, 0, true);
  for (const Task& task : stored_->snapshot.tasks) {
    if (deadline.reached()) break;
    worker.run(task, noStep);
  }
  if (query.mayShareState) worker.rewind();
}

void Checkpointer::attach(Options& options, const Listing* listing) {
  if (stored_ && stored_->snapshot.isFinished()) return;
  const bool isQuickToSave = options.resume->jobState.empty() && options.resume->frontier.empty();
  if (isQuickToSave) save(*options.resume, listing);
  if (stored_) {
    const Progress& progress = stored_->snapshot.progress;
    const std::string place = percentDone(progress).value_or(counted(progress.nodes, "node"));
    note(fmt::format("Resuming {} at {}.", path_, place));
  }
  options.onSnapshot = [this, listing](const Snapshot& snapshot) { tryToSave(snapshot, listing); };
}

void Checkpointer::finish() {
  if (!current_.snapshot.isFinished() && !failed_)
    tryToSave({.tasks = {}, .progress = {.fraction = 1}}, nullptr);
}

/// Days of work are worth more than one checkpoint, so the search goes on if this fails.
void Checkpointer::tryToSave(const Snapshot& snapshot, const Listing* listing) {
  std::optional<std::string> failure;
  try {
    save(snapshot, listing);
  } catch (const std::system_error& error) {
    failure = error.what();
  } catch (const std::bad_alloc&) {
    failure = "there is not enough memory to write " + path_;
  }
  if (failure && !failed_)
    note(fmt::format("Warning: {}. The last good checkpoint stands.", *failure));
  failed_ = failure.has_value();
}

void Checkpointer::save(const Snapshot& snapshot, const Listing* listing) {
  current_.snapshot = snapshot;
  const Progress& progress = snapshot.progress;
  if (progress.cost || progress.bound)  // a snapshot that was just read has neither
    current_.standing = plan_->standing(progress.cost, progress.bound);
  if (listsToFile_) {
    output_.sync();  // first, so that the checkpoint never claims more than the disk has
    current_.outputBytes = output_.bytes();
    if (!listed_.is_open()) listed_.open(output_.path(), std::ios::binary);
    current_.outputTail = tailChecksum(listed_, output_.bytes());
  } else if (listing != nullptr && listing->size() > 0) {
    current_.first = listing->first();
  }
  writeCheckpoint(path_, current_);
}

}  // namespace backtrack::cli
