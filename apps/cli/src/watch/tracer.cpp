#include "watch/tracer.hpp"

#include "text/digits.hpp"
#include "text/json.hpp"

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

void Tracer::follow(Event event) {
  if (event == Event::enter) return isAside() ? void() : traceArrival();
  if (isTry(event)) move_ = label();
  if (event == Event::apply) names_.push_back(facts(move_).name);
  if (event == Event::undo) {
    move_ = std::move(names_.back());
    names_.pop_back();
    labelTellsAll_ = false;
  }
  if (isAside() && event == Event::apply) {
    output_.write(writesJson_ ? spelledInOrder({{"event", "begin"}, {"title", move_}}) + '\n'
                              : plainLine(move_) + '\n');
  }
  if (!isAside() && event != Event::apply)
    output_.write(writesJson_ ? asJson(event) : asText(event));
}

/// The line of a move waits until here, for its bound. The root has one only if there is more to
/// say.
void Tracer::traceArrival() {
  const std::size_t nodeDepth = state().depth();
  labelTellsAll_ = nodeDepth > 0 && move_ != names_.back();
  const auto steps = labelTellsAll_ ? std::vector<NodeFacts::Step>{} : state().nodeFacts().steps;
  const std::optional<std::string> limit = bound();
  const auto write = [&](const char* event, const JsonMembers& more, const std::string& text) {
    JsonMembers line{{"event", event}, {"depth", nodeDepth}, {"tried", tally().tried()}};
    line.insert(line.end(), more.begin(), more.end());
    output_.write(writesJson_ ? spelledInOrder(line) + '\n' : text);
  };
  if (nodeDepth > 0 || limit || !steps.empty()) {
    JsonMembers members;
    if (nodeDepth > 0) members.emplace_back("move", move_);
    if (limit)
      members.emplace_back("bound", Json::accept(*limit) ? verbatim(*limit) : Json(*limit));
    const std::string words =
        (nodeDepth > 0 ? "apply " + move_ : "start") + (limit ? " (bound " + *limit + ')' : "");
    write(nodeDepth > 0 ? "apply" : "start", members,
          textLine(nodeDepth > 0, depth() - (nodeDepth > 0 ? 1 : 0), words));
  }
  for (const auto& [why, loss, cells, queue] : steps) {
    JsonMembers members{{"reason", why}, {"loss", loss}};
    std::string words = why;
    words += !loss.empty() ? ": " + loss : queue ? ": no change" : "";
    if (queue) members.emplace_back("queue", *queue);
    if (queue) words += "; queue: " + (queue->empty() ? "empty" : *queue);
    write("infer", members, textLine(false, depth() + (nodeDepth == 0 ? 1 : 0), words));
  }
}

const char* Tracer::verbOfCut() const {
  if (fate() == Fate::jumped) return "jump";
  return fate() == Fate::remembered ? "hit" : fate() == Fate::pruned ? "prune" : "queue";
}

std::string Tracer::textLine(bool isNumbered, std::size_t indent, const std::string& words) const {
  return fmt::format("{:>6}  {:{}}{}{}\n", isNumbered ? fmt::to_string(tally().tried()) : "", "",
                     2 * std::min(indent, maxTraceIndent),
                     indent > maxTraceIndent ? fmt::format("[depth {}] ", depth()) : "",
                     plainLine(words));
}

std::string Tracer::asText(Event event) const {
  if (event == Event::reject)
    return textLine(true, depth() - 1, "reject " + move_ + ": " + reason());
  if (event == Event::undo) return textLine(false, depth() - 1, "undo " + move_);
  if (event == Event::solution)
    return textLine(false, depth(), "solution: " + solutionWords(std::string::npos));
  if (event != Event::deadEnd) return textLine(false, depth(), verbOfCut() + (": " + reason()));
  const std::string failure = labelTellsAll_ ? "" : reason();
  return textLine(false, depth(), failure.empty() ? "dead end" : "dead end: " + failure);
}

std::string Tracer::asJson(Event event) const {
  constexpr std::array names{"reject",   "apply", "enter", "solution",
                             "dead-end", "prune", "undo",  "jump"};
  JsonMembers line{
      {"event", event == Event::prune ? verbOfCut() : names.at(static_cast<std::size_t>(event))},
      {"depth", state().depth() + (isTry(event) || event == Event::undo ? 1 : 0)},
      {"tried", tally().tried()}};
  if (isTry(event) || event == Event::undo) line.emplace_back("move", move_);
  if (event != Event::undo && event != Event::solution) {
    if (const std::string why = reason(); event != Event::deadEnd || !why.empty())
      line.emplace_back("reason", why);
  }
  if (event == Event::jump) line.emplace_back("conflicts", conflictDepths());
  if (event == Event::solution) {
    const auto text = solution(Format::jsonl);
    line.emplace_back(text ? "solution" : "multiplicity",
                      text ? verbatim(*text) : Json(state().multiplicity()));
    if (const auto cost = costJson())
      line.insert(line.end(), {{"cost", verbatim(*cost)}, {"best", isBestSoFar()}});
    if (const auto value = valueJson()) line.emplace_back("value", verbatim(*value));
  }
  if (event == Event::prune && weight() != 0)
    line.emplace_back("solutions", verbatim(digitsOf(weight())));
  return spelledInOrder(line) + '\n';
}

}  // namespace backtrack::cli
