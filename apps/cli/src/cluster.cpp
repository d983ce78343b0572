#include "cluster.hpp"

#include "checkpointer.hpp"
#include "run.hpp"
#include "serialization.hpp"
#include "signals.hpp"

#include <backtrack/detail/pace.hpp>
#include <backtrack/problems/input.hpp>

#include <fmt/format.h>

#include <functional>
#include <stdexcept>

namespace backtrack::cli {
namespace {

using Json = nlohmann::json;

constexpr int greetings = 0;  // a channel; thread i of a rank has channel i, from 1

/// Long enough to hide the trip, and short enough to stop promptly.
constexpr Seconds remoteSlice{0.08};

class RemoteWorker final : public detail::Worker {
 public:
  RemoteWorker(Mailbox& mailbox, int rank, int channel, detail::Job& job)
      : mailbox_(mailbox), rank_(rank), channel_(channel), job_(job) {}

  detail::Slice run(const Task& task, const detail::Allowance& allowance) override {
    Json request{{"task", task}, {"steps", allowance.steps}, {"solutions", allowance.solutions}};
    putOptional(request, "best", job_.best());
    mailbox_.send(rank_, channel_, request.dump());
    const Json reply = Json::parse(mailbox_.receive(rank_, channel_));
    if (const auto error = getOptional<std::string>(reply, "error")) {
      throw std::runtime_error(fmt::format("rank {}: {}", rank_, *error));
    }
    if (const auto best = getOptional<Path>(reply, "best")) job_.offer(*best);
    detail::Slice slice{getOptional<Task>(reply, "rest"), reply.at("totals"), reply.at("steps")};
    if (job_.ordered() && slice.statistics.solutions > 0) {
      // The other rank has paused at the solution; visit that node again here to print it.
      const Task solution = Task::subtree(slice.rest.value().node());
      slice.batch = job_.hire(false)->run(solution, {1, 1, allowance.alarm}).batch;
    }
    return slice;
  }

  void rewind() override {}
  Seconds sliceLength() const override { return remoteSlice; }

 private:
  Mailbox& mailbox_;
  int rank_;
  int channel_;
  detail::Job& job_;
};

Json runSlice(const Json& request, detail::Job& job, detail::Worker& worker, detail::Alarm alarm) {
  if (const auto best = getOptional<Path>(request, "best")) job.offer(*best);
  const detail::Slice slice =
      worker.run(request.at("task"), {request.at("steps"), request.at("solutions"), alarm});
  Json reply{{"totals", slice.statistics}, {"steps", slice.steps}};
  putOptional(reply, "rest", slice.rest);
  putOptional(reply, "best", job.best());
  return reply;
}

/// Answers requests until an empty one. An error goes back as the answer, for the leader to report.
void serve(Mailbox& mailbox, int channel, const std::function<detail::Job&()>& job,
           const std::atomic<unsigned>& ticks) {
  std::unique_ptr<detail::Worker> worker;
  for (std::string request; !(request = mailbox.receive(0, channel)).empty();) {
    Json reply;
    try {
      if (!worker) worker = job().hire(false);
      reply = runSlice(Json::parse(request), job(), *worker, detail::Alarm(ticks));
    } catch (const std::exception& error) {
      reply = {{"error", error.what()}};
    }
    mailbox.send(0, channel, spelled(reply));
  }
}

}  // namespace

Cluster::~Cluster() {
  if (!greeted_) {
    greet("");
    return;
  }
  for (std::size_t other = 0; other < threadsOfRank_.size(); ++other) {
    for (int channel = 1; channel <= threadsOfRank_[other]; ++channel) {
      mailbox_.send(static_cast<int>(other) + 1, channel, "");
    }
  }
}

std::string Cluster::greet(const std::string& text) {
  greeted_ = true;
  if (!leads()) {
    mailbox_.send(0, greetings, text);
    return mailbox_.receive(0, greetings);
  }
  for (int rank = 1; rank < mailbox_.size(); ++rank) {
    mailbox_.send(rank, greetings, text);
    threadsOfRank_.push_back(
        static_cast<int>(toInteger(mailbox_.receive(rank, greetings)).value_or(0)));
  }
  return text;
}

void Cluster::lead(const Identity& search) {
  if (search.mode.starts_with("list")) {
    throw std::invalid_argument("--mpi serves --count, --first and optimization, not a listing");
  }
  greet(spelled(search));
  if (const auto failed = std::ranges::find(threadsOfRank_, 0); failed != threadsOfRank_.end()) {
    throw std::invalid_argument(
        fmt::format("rank {} could not read the input", failed - threadsOfRank_.begin() + 1));
  }
}

detail::Guests Cluster::workers(detail::Job& job) {
  detail::Guests guests;
  for (int rank = 1; rank < mailbox_.size(); ++rank) {
    for (int channel = 1; channel <= threadsOfRank_[rank - 1]; ++channel) {
      guests.push_back(std::make_unique<RemoteWorker>(mailbox_, rank, channel, job));
    }
  }
  return guests;
}

void Cluster::follow(const Command& command, const Instance& instance, Request request) {
  const std::string order = greet(std::to_string(request.options.threads));
  if (order.empty()) return;
  catchSignals(Seconds(20));  // the leader decides when to stop, and saves first

  Solver solver;
  std::unique_ptr<detail::Job> job;
  std::string error;
  try {
    const Identity search = Json::parse(order);
    const std::size_t strategy = findStrategy(command, search.strategy, search.revision);
    solver = makeSolver(instance, strategy, request);
    const Identity own = identify(command, instance, command.strategies[strategy], solver, request);
    requireSameSearch("this rank", own, search);
    job = optimizes(solver, request) ? solver.tree->optimizing() : solver.tree->counting();
  } catch (const std::exception& cause) {
    error = cause.what();
  }
  const auto jobOrError = [&]() -> detail::Job& {
    return job ? *job : throw std::runtime_error(error);
  };

  std::atomic<unsigned> ticks = 0;
  const detail::Ticker ticker(ticks, remoteSlice * 1.25);
  std::vector<std::jthread> threads;
  for (int channel = 1; channel <= static_cast<int>(request.options.threads); ++channel) {
    threads.emplace_back([&, channel] { serve(mailbox_, channel, jobOrError, ticks); });
  }
}

}  // namespace backtrack::cli
