// The trace: a line of text or of JSON for each event.
#pragma once

#include "following/follower.hpp"

#include <backtrack/pictures/json.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace backtrack::pictures {

class Tracer final : public Follower {
 public:
  Tracer(const WatchedSearch& search, TraceFormat format, LineSink sink,
         std::uint64_t maxTries = unlimited)
      : Follower(search),
        sink_(std::move(sink)),
        writesJson_(format == TraceFormat::jsonl),
        maxTries_(maxTries) {}

 private:
  void follow(Event event) override;
  bool hasLine(Event event) const;
  void noteMove(Event event);
  void followQueue(const QueueStep& step) override;
  void traceRound();
  void traceArrival();
  void traceEntry(const std::optional<Estimate>& limit, const NodeFacts& told);
  void traceInference(const NodeFacts::Step& step);

  const char* verbOfCut() const;
  std::string textLine(bool isNumbered, std::size_t indent, const std::string& words) const;
  JsonMembers jsonLine(const char* event, std::size_t nodeDepth) const;
  std::string asText(Event event) const;
  std::string asJson(Event event) const;

  LineSink sink_;
  bool writesJson_;
  std::uint64_t maxTries_;
  std::string move_;                // of the event
  std::vector<std::string> names_;  // of the moves on the path, for their undos
  std::string arrival_;             // the latest node's name, with its bound
  std::unordered_map<std::uint64_t, std::string> waiting_;  // the same, by id, for the queue
  bool labelTellsAll_ = false;  // the latest move's label also says what follows from it
};

}  // namespace backtrack::pictures
