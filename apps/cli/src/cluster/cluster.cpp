#include "cluster/cluster.hpp"

#include "checkpoints/checkpointer.hpp"
#include "checkpoints/serialization.hpp"
#include "plan/strategies.hpp"
#include "system/signals.hpp"

#include <backtrack/problems/input.hpp>
#include <backtrack/runtime/ticker.hpp>
#include <backtrack/runtime/workers/round_worker.hpp>

#include <fmt/format.h>

#include <functional>
#include <stdexcept>

namespace backtrack::cli {
namespace {

constexpr int greetings = 0;  // a channel; thread i of a rank has channel i, from 1

/// Long enough to hide the trip, and short enough to stop promptly.
constexpr Seconds remoteSlice{0.08};

class RemoteWorker final : public runtime::Worker {
 public:
  RemoteWorker(Mailbox& mailbox, int rank, int channel, const runtime::Query& query)
      : mailbox_(mailbox), rank_(rank), channel_(channel), query_(query) {}

  runtime::Slice run(const Task& task, const runtime::SliceLimits& limits) override {
    Json request{{"task", task},
                 {"steps", limits.steps},
                 {"round", limits.round},
                 {"tieWins", limits.tieWins}};
    putOptional(request, "solutions", limits.solutions);
    if (limits.best) request["best"] = limits.best->place;
    mailbox_.send(rank_, channel_, request.dump());
    const Json reply = Json::parse(mailbox_.receive(rank_, channel_));
    if (const auto error = getOptional<std::string>(reply, "error")) {
      throw std::runtime_error(fmt::format("rank {}: {}", rank_, *error));
    }
    runtime::Slice slice{getOptional<Task>(reply, "rest"), reply.at("totals"),
                         reply.at("solutions"), reply.at("steps")};
    if (reply.contains("improvement")) slice.improvement = query_.replay(reply.at("improvement"));
    if (runtime::standsAtPick(slice, limits, query_.goal)) {
      slice.pick = query_.replay({Round{}, slice.rest->node()});
    }
    slice.leastCut = reply.at("leastCut");
    slice.lesson = getOptional<Lesson>(reply, "lesson");
    reply.at("deadEnds").get_to(slice.deadEnds);
    return slice;
  }

  void rewind() override {}
  Seconds sliceLength() const override { return remoteSlice; }

 private:
  Mailbox& mailbox_;
  int rank_;
  int channel_;
  const runtime::Query& query_;
};

/// Answers requests until an empty one. An error goes back as the answer, for the leader to report.
void serve(Mailbox& mailbox, int channel, const std::function<const runtime::Query&()>& query,
           const Options& options, const std::atomic<unsigned>& ticks) {
  std::optional<runtime::RoundWorker> worker;
  std::shared_ptr<const runtime::FoundSolution> best;
  for (std::string text; !(text = mailbox.receive(0, channel)).empty();) {
    Json reply;
    try {
      const Json request = Json::parse(text);
      if (!worker) worker.emplace(query(), options, channel - 1, false);
      const auto place = getOptional<SolutionPath>(request, "best");
      if (place && (!best || best->place != *place)) best = query().replay(*place);
      const runtime::Slice slice = worker->run(
          request.at("task"),
          {request.at("steps"), getOptional<WideCount>(request, "solutions"), runtime::Alarm(ticks),
           nullptr, request.at("round"), best, request.at("tieWins")});
      reply = {{"totals", slice.statistics},
               {"solutions", slice.solutions},
               {"steps", slice.steps},
               {"leastCut", slice.leastCut},
               {"deadEnds", slice.deadEnds}};
      putOptional(reply, "lesson", slice.lesson);
      putOptional(reply, "rest", slice.rest);
      if (slice.improvement) reply["improvement"] = slice.improvement->place;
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

void Cluster::lead(const Plan& plan) {
  if (listsMany(plan)) {
    throw std::invalid_argument(
        "--mpi serves every question but a listing; add --count or --first");
  }
  greet(spelled(identify(plan)));
  if (const auto failed = std::ranges::find(threadsOfRank_, 0); failed != threadsOfRank_.end()) {
    throw std::invalid_argument(
        fmt::format("rank {} could not read the input", failed - threadsOfRank_.begin() + 1));
  }
}

runtime::Workers Cluster::workers(const runtime::Query& query) {
  runtime::Workers remote;
  for (int rank = 1; rank < mailbox_.size(); ++rank) {
    for (int channel = 1; channel <= threadsOfRank_[rank - 1]; ++channel) {
      remote.push_back(std::make_unique<RemoteWorker>(mailbox_, rank, channel, query));
    }
  }
  return remote;
}

void Cluster::follow(const Command& command, const Instance& instance, const Request& request) {
  const std::string order = greet(std::to_string(request.options.threads));
  if (order.empty()) return;
  catchSignals(Seconds(20));  // the leader decides when to stop, and saves first

  std::optional<Plan> plan;
  std::optional<runtime::Query> query;
  std::string error;
  try {
    const Identity search = Json::parse(order);
    plan.emplace(command, instance, findStrategy(command, search.strategy, search.revision),
                 request);
    requireSameSearch("this rank", identify(*plan), search);
    query.emplace(plan->job());
  } catch (const std::exception& cause) {
    error = cause.what();
  }
  const auto queryOrError = [&]() -> const runtime::Query& {
    return query ? *query : throw std::runtime_error(error);
  };

  std::atomic<unsigned> ticks = 0;
  const runtime::Ticker ticker(remoteSlice * 1.25, [&ticks] { ++ticks; });
  std::vector<runtime::JoiningThread> threads;
  for (int channel = 1; channel <= static_cast<int>(request.options.threads); ++channel) {
    threads.emplace_back([&, channel] {
      serve(mailbox_, channel, queryOrError, (plan ? plan->request : request).options, ticks);
    });
  }
}

}  // namespace backtrack::cli
