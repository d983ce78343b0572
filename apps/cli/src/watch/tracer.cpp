#include "watch/tracer.hpp"

#include <backtrack/cli/escape.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace backtrack::cli {
namespace {

/// Deeper lines give their depth as a number, or a trace would grow with the square of the depth.
constexpr std::size_t maxTraceIndent = 40;

bool isTry(Event event) { return event == Event::reject || event == Event::apply; }

}  // namespace

void Tracer::follow(Event event, const Scene& scene) {
  if (event == Event::enter) return;
  if (isTry(event)) {
    moves_.resize(depth());
    moves_.back() = label(scene);
  }
  if (event == Event::undo) moves_[depth() - 1].resize(moveNameIn(moves_[depth() - 1]).size());
  output_.write(writesJson_ ? asJson(event, scene) : asText(event, scene));
}

std::string Tracer::asText(Event event, const Scene& scene) const {
  const bool isMove = isTry(event) || event == Event::undo;
  const std::size_t indent = depth() - (isMove ? 1 : 0);
  std::string line =
      fmt::format("{:>6}  {:{}}", isTry(event) ? fmt::to_string(tally().tried()) : "", "",
                  2 * std::min(indent, maxTraceIndent));
  if (indent > maxTraceIndent) line += fmt::format("[depth {}] ", depth());
  const std::string move = isMove ? plainLine(moves_[depth() - 1]) : "";
  switch (event) {
    case Event::apply:
      return line + "apply " + move + '\n';
    case Event::reject:
      return line + "reject " + move + ": " + plainLine(scene.reason()) + '\n';
    case Event::undo:
      return line + "undo " + move + '\n';
    case Event::prune:
      return line + "prune: " + plainLine(scene.reason()) + '\n';
    case Event::solution:
      return line + "solution: " + solutionWords(scene, std::string::npos) + '\n';
    default:
      return line + "dead end\n";
  }
}

std::string Tracer::asJson(Event event, const Scene& scene) const {
  constexpr std::array names{"reject", "apply", "enter", "solution", "dead-end", "prune", "undo"};
  std::string line =
      fmt::format(R"({{"event":"{}","depth":{},"tried":{})",
                  names.at(static_cast<std::size_t>(event)), depth(), tally().tried());
  if (isTry(event) || event == Event::undo) line += R"(,"move":)" + jsonString(moves_[depth() - 1]);
  if (event == Event::reject || event == Event::prune) {
    line += R"(,"reason":)" + jsonString(scene.reason());
  }
  if (event == Event::solution) {
    const auto solution = scene.solution(Format::jsonl);
    line += solution ? R"(,"solution":)" + *solution
                     : fmt::format(R"(,"multiplicity":{})", scene.multiplicity());
    if (scene.cost) {
      line += fmt::format(R"(,"cost":{},"best":{})", scene.cost->json, scene.isBestSoFar);
    }
  }
  return line + "}\n";
}

}  // namespace backtrack::cli
