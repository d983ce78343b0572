// --trace: a line of text or of JSON for each event.
#pragma once

#include "watch/follower.hpp"

#include <backtrack/cli/output.hpp>

#include <string>
#include <vector>

namespace backtrack::cli {

class Tracer final : public Follower {
 public:
  Tracer(const Plan& plan, Output& output)
      : Follower(plan), output_(output), writesJson_(isJson(plan.request.format)) {}

 private:
  void follow(Event event) override;
  void traceArrival();
  const char* verbOfCut() const;
  std::string textLine(bool isNumbered, std::size_t indent, const std::string& words) const;
  std::string asText(Event event) const;
  std::string asJson(Event event) const;

  Output& output_;
  bool writesJson_;
  std::string move_;                // of the event
  std::vector<std::string> names_;  // of the moves on the path, for their undos
  bool labelTellsAll_ = false;      // the latest move's, which then says what follows from it
};

}  // namespace backtrack::cli
