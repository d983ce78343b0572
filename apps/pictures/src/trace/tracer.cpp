#include "trace/tracer.hpp"

#include <backtrack/pictures/escape.hpp>
#include <backtrack/pictures/numbers.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace backtrack::pictures {
namespace {

/// Deeper lines give their depth as a number, or a trace would grow with the square of the depth.
constexpr std::size_t maxTraceIndent = 40;

/// A label that tells what follows from its move has room for about so many losses.
constexpr std::size_t maxStepsInLabel = 8;

}  // namespace

void Tracer::follow(Event event) {
  if (tally().tried() > maxTries_) {
    hasSeenEnough = true;
    return;
  }
  noteMove(event);
  if (isAside()) {
    if (event == Event::apply) traceRound();
  } else if (event == Event::enter) {
    traceArrival();
  } else if (hasLine(event)) {
    sink_(writesJson_ ? asJson(event) : asText(event));
  }
}

/// The line of an `apply` waits for the arrival, to show the new bound. To a reader, a search with
/// a queue takes nothing back.
bool Tracer::hasLine(Event event) const {
  if (event == Event::undo) return writesJson_ || !search().usesQueue();
  return event != Event::apply;
}

void Tracer::noteMove(Event event) {
  if (isTry(event)) move_ = label();
  if (event == Event::apply) names_.push_back(facts(move_).name);
  if (event == Event::undo) {
    move_ = std::move(names_.back());
    names_.pop_back();
    labelTellsAll_ = false;
  }
}

void Tracer::traceRound() {
  if (writesJson_) {
    sink_(spelledInOrder({{"event", "begin"}, {"title", move_}}) + '\n');
  } else {
    sink_(plainLine(move_) + '\n');
  }
}

void Tracer::followQueue(const QueueStep& step) {
  if (step.event == QueueEvent::add) {
    waiting_[step.node.id] = arrival_;
    return;
  }
  const bool expands = step.event == QueueEvent::expand;
  const std::string node = step.node.name() + waiting_[step.node.id];
  waiting_.erase(step.node.id);
  if (!writesJson_) {
    sink_(plainLine(expands ? "expand " + node : "discard " + node + ": " + step.reason) + '\n');
  } else if (expands) {
    sink_(spelledInOrder(
              {{"event", "begin"}, {"title", "expand " + node}, {"try", step.node.tryNumber}}) +
          '\n');
  } else {
    JsonMembers line = jsonLine("discard", step.node.moves);
    line.emplace_back("try", step.node.tryNumber);
    line.emplace_back("reason", step.reason);
    if (rival()) line.emplace_back("earlier", rival()->tryNumber);
    sink_(spelledInOrder(line) + '\n');
  }
}

void Tracer::traceArrival() {
  const bool atRoot = state().depth() == 0;
  const NodeFacts told = nodeFacts();
  labelTellsAll_ = !atRoot && move_ != names_.back() && told.steps.size() <= maxStepsInLabel;
  const std::optional<Estimate> limit = estimate();
  arrival_ = atRoot ? "" : ", " + names_.back();
  if (limit) arrival_ += " (" + limit->words + ')';

  // The root has a line only if there is something to say about it.
  if (!atRoot || limit || !told.note.empty() || !told.steps.empty()) traceEntry(limit, told);
  if (labelTellsAll_) return;
  for (const NodeFacts::Step& step : told.steps) traceInference(step);
}

void Tracer::traceEntry(const std::optional<Estimate>& limit, const NodeFacts& told) {
  const bool atRoot = state().depth() == 0;
  if (writesJson_) {
    JsonMembers line = jsonLine(atRoot ? "start" : "apply", state().depth());
    if (!atRoot) line.emplace_back("move", move_);
    if (limit) {
      const std::string& value = limit->value;
      const bool isBound =
          search().measure() == Measure::bound || search().measure() == Measure::movesInAll;
      line.emplace_back(isBound ? "bound" : "priority",
                        Json::accept(value) ? verbatim(value) : Json(value));
    }
    if (!told.note.empty()) line.emplace_back("note", told.note);
    sink_(spelledInOrder(line) + '\n');
    return;
  }
  std::string words = atRoot ? "start" : "apply " + move_;
  if (const std::string more = nodeWords(limit, told); !more.empty()) words += " (" + more + ')';
  sink_(textLine(!atRoot, atRoot ? depth() : depth() - 1, words));
}

void Tracer::traceInference(const NodeFacts::Step& step) {
  if (writesJson_) {
    JsonMembers line = jsonLine("infer", state().depth());
    line.emplace_back("reason", step.reason);
    line.emplace_back("loss", step.loss);
    if (step.queue) line.emplace_back("queue", *step.queue);
    sink_(spelledInOrder(line) + '\n');
    return;
  }
  std::string words = step.reason;
  if (!step.loss.empty()) {
    words += ": " + step.loss;
  } else if (step.queue) {
    words += ": no change";
  }
  if (step.queue) words += "; queue: " + (step.queue->empty() ? "empty" : *step.queue);
  const bool atRoot = state().depth() == 0;
  sink_(textLine(false, atRoot ? depth() + 1 : depth(), words));
}

const char* Tracer::verbOfCut() const {
  if (fate() == Fate::jumped) return "jump";
  if (fate() == Fate::remembered) return "hit";
  return fate() == Fate::pruned ? "prune" : "queue";
}

std::string Tracer::textLine(bool isNumbered, std::size_t indent, const std::string& words) const {
  const std::string number = isNumbered ? fmt::to_string(tally().tried()) : "";
  std::string margin(2 * std::min(indent, maxTraceIndent), ' ');
  if (indent > maxTraceIndent) margin += fmt::format("[depth {}] ", depth());
  return fmt::format("{:>6}  {}{}\n", number, margin, plainLine(words));
}

JsonMembers Tracer::jsonLine(const char* event, std::size_t nodeDepth) const {
  return {{"event", event}, {"depth", nodeDepth}, {"tried", tally().tried()}};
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
  const char* name =
      event == Event::prune ? verbOfCut() : names.at(static_cast<std::size_t>(event));
  const bool isAboutMove = isTry(event) || event == Event::undo;
  JsonMembers line = jsonLine(name, state().depth() + (isAboutMove ? 1 : 0));
  if (isAboutMove) line.emplace_back("move", move_);
  if (event != Event::undo && event != Event::solution) {
    const std::string why = reason();
    if (event != Event::deadEnd || !why.empty()) line.emplace_back("reason", why);
  }
  if (event == Event::jump) line.emplace_back("conflicts", conflictDepths());
  if (rival()) line.emplace_back("earlier", rival()->tryNumber);
  if (event == Event::prune && weight() != 0)
    line.emplace_back("solutions", verbatim(digitsOf(weight())));
  if (event != Event::solution) return spelledInOrder(line) + '\n';

  const Wording& wording = search().wording();
  if (state().members.multiplicity) {
    line.emplace_back("multiplicity", state().multiplicity());
  } else {
    line.emplace_back("solution", verbatim(wording.solutionJson(state())));
  }
  if (search().goal() == Goal::best) {
    line.emplace_back("cost", verbatim(wording.costJson(state().cost())));
    line.emplace_back("best", isBestSoFar());
    if (wording.valueJson) line.emplace_back("value", verbatim(wording.valueJson(state().cost())));
  }
  return spelledInOrder(line) + '\n';
}

}  // namespace backtrack::pictures
