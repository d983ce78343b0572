// --trace: a line of text or of JSON for each event.
#pragma once

#include "watch/follower.hpp"

#include <backtrack/cli/output.hpp>

#include <string>
#include <vector>

namespace backtrack::cli {

class Tracer final : public Follower {
 public:
  Tracer(Output& output, Format format) : output_(output), writesJson_(isJson(format)) {}

 private:
  void follow(Event event, const Scene& scene) override;
  std::string asText(Event event, const Scene& scene) const;
  std::string asJson(Event event, const Scene& scene) const;

  Output& output_;
  bool writesJson_;
  std::vector<std::string> moves_;  // the labels on the path, for their undos
};

}  // namespace backtrack::cli
