#include "following/follower.hpp"

#include "following/move_words.hpp"

#include <backtrack/pictures/escape.hpp>
#include <backtrack/pictures/numbers.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

namespace backtrack::pictures {
namespace {

void tidyParts(std::vector<ViewEdge>& edges, std::vector<ViewGauge>& gauges, std::size_t ends) {
  std::erase_if(edges,
                [ends](const ViewEdge& edge) { return std::max(edge.from, edge.to) >= ends; });
  for (ViewGauge& gauge : gauges) {
    gauge.text = plainLine(gauge.text, maxPictureLineBytes);
    gauge.share = gauge.share > 0 ? std::min(gauge.share, 1.0) : 0;  // NaN, too, becomes 0
  }
}

}  // namespace

Follower::Follower(const WatchedSearch& search)
    : search_(search), hasChapters_(!search.isOneWalk()) {}

void Follower::see(const runtime::Scene& scene) {
  scene_ = &scene;
  if (hasChapters_) turnToChapter();
  // The moves to a node from the queue were made unseen, and are undone so.
  if (scene.event == Event::undo && hasChapters_ && depth() == 1) return;
  count(scene.event);
  tell(scene.event);
}

void Follower::count(Event event) {
  if (event == Event::reject) ++tally_.rejected;
  if (event == Event::apply) ++tally_.applied;
  if (event == Event::undo) ++tally_.undone;
  if (event == Event::enter) sliceTotal_ = scene_->slice.solutions;

  weight_ = 0;
  if (event == Event::solution) weight_ = state().multiplicity();
  if (event == Event::prune && fate() == Fate::remembered) {
    // The table has added the subtree's solutions to the slice since the node was entered.
    weight_ = scene_->slice.solutions;
    weight_ -= sliceTotal_;
  }
  tally_.solutions += weight_;
}

void Follower::tell(Event event) {
  if (isTry(event)) {
    ++triesAt_.back();
    triesAt_.push_back(0);
  }
  if (!hasSeenEnough) follow(event);
  if (event == Event::reject || event == Event::undo) triesAt_.pop_back();
}

/// A round begins by entering the root, and a node from the queue with a try.
void Follower::turnToChapter() {
  const Path& path = scene_->problem.path();
  const bool queues = usesQueue(search_.options().order);
  const bool entersRoot = scene_->event == Event::enter && path.empty();
  const bool mayBeginChapter = queues ? isTry(scene_->event) : entersRoot;
  if (!mayBeginChapter) return;
  const std::pair next{scene_->limits.round.number, path};
  if (queues && chapter_ == next) return;

  isAside_ = true;
  if (!queues && !chapter_) tell(Event::enter);
  while (depth() > 0 && !hasSeenEnough) {
    tell(Event::undo);
    ++chaptersClosed_;
  }
  chapter_ = next;
  title_ = queues ? expansionTitle() : roundTitle();
  tell(Event::apply);
  if (queues) tell(Event::enter);
  isAside_ = false;
}

std::string Follower::roundTitle() const {
  const Round& round = scene_->limits.round;
  std::string title = "round " + withCommas(round.number + 1);
  if (round.threshold) title += ", at most " + counted(*round.threshold, "move");
  if (round.seed) title += ", shuffled, for " + counted(round.budget.value_or(0), "node");
  if (const auto count = round.discrepancies)
    title += ", " + withCommas(*count) + (*count == 1 ? " discrepancy" : " discrepancies");
  if (round.betterThan) title += ", better than " + search_.wording().amount(costToBeat());
  if (search_.goal() == Goal::sample) title += round.number == 0 ? ", counting" : ", picking";
  return title;
}

std::string Follower::expansionTitle() const {
  constexpr std::size_t mostMoves = 6;
  const Path path = scene_->problem.path();
  const std::size_t first = path.size() - std::min(path.size(), mostMoves);
  if (path.empty()) return "expand the root";
  std::string title = first > 0 ? "expand … > " : "expand ";
  // A move has its label only before it is applied, so the last few are made again.
  while (state().depth() > first) state().undo();
  for (std::size_t depth = first; depth < path.size(); ++depth) {
    if (depth > first) title += " > ";
    title += state().describe(path[depth]).value_or("move " + std::to_string(path[depth] + 1));
    state().apply(path[depth]);
  }
  return title;
}

runtime::DescribedState& Follower::state() const {
  return dynamic_cast<runtime::DescribedState&>(scene_->problem.state());
}

Fate Follower::fate() const {
  if (scene_->event == Event::solution) return Fate::solution;
  if (scene_->event == Event::deadEnd) return Fate::deadEnd;
  if (scene_->event == Event::jump) return Fate::jumped;
  if (scene_->problem.cut == runtime::Cut::queued) return Fate::branches;
  return scene_->problem.cut == runtime::Cut::remembered ? Fate::remembered : Fate::pruned;
}

std::string Follower::label() const {
  if (isAside_) return title_;
  if (auto text = state().describe(scene_->move)) return std::move(*text);
  return "move " + std::to_string(triesAt_[depth() - 1]);
}

MoveFacts Follower::facts(const std::string& label) const {
  if (isAside_) return {label};
  if (std::optional<MoveFacts> told = state().moveFacts(scene_->move)) {
    if (told->name.empty()) told->name = label;
    return std::move(*told);
  }
  return factsFromWords(label, scene_->event == Event::reject ? reason() : "");
}

std::string Follower::reason() const {
  if (scene_->event == Event::reject) return state().explain(scene_->move);
  if (scene_->event == Event::deadEnd) return state().nodeFacts().failure;
  if (scene_->event == Event::jump) {
    return fmt::format("no other choice at depth {} can help, as the conflict set is {{{}}}",
                       state().depth() + 1, fmt::join(conflictDepths(), ", "));
  }
  using enum runtime::Cut;
  const runtime::Cut cut = scene_->problem.cut;
  if (cut == runtime::Cut::bound) return boundReason();
  if (cut == threshold)
    return "it needs at least " + counted(state().depth() + state().movesToGo(), "move") +
           " in all";
  if (cut == cycle) return "its state is on the path already";
  if (cut == discrepancies) return "it leaves the first choice too often for this round";
  if (cut == foundBefore) return "an earlier round found this solution";
  if (cut == queued) return "it waits for its turn";
  if (search_.goal() == Goal::best) return "its state was reached before, and no worse";
  if (search_.goal() == Goal::shortest) return "its state was reached before, and no later";
  if (search_.goal() == Goal::list) return "its state was searched before, in vain";
  return "its state was counted before, with " + solutionsInWords(weight_);
}

const runtime::AnyValue& Follower::costToBeat() const {
  return scene_->limits.best ? scene_->limits.best->cost : search_.question().betterThan;
}

std::string Follower::boundReason() const {
  return fmt::format("the bound {} cannot beat the best {} so far, {}",
                     search_.wording().amount(state().bound()), search_.wording().measure,
                     search_.wording().amount(costToBeat()));
}

std::vector<std::size_t> Follower::conflictDepths() const {
  std::vector<std::size_t> depths = scene_->conflicts->moves();
  for (std::size_t& move : depths) ++move;
  return depths;
}

std::optional<std::string> Follower::bound() const {
  runtime::DescribedState& node = state();
  if (search_.goal() != Goal::best || !node.members.bound || node.width() == 0) return std::nullopt;
  return search_.wording().amount(node.bound());
}

std::optional<View> Follower::view() const {
  std::optional<View> shown = state().view();
  if (!shown) return shown;
  if (auto* grid = std::get_if<Grid>(&*shown))
    tidyParts(grid->edges, grid->gauges, grid->cells.size());
  if (auto* graph = std::get_if<GraphView>(&*shown)) {
    if (graph->vertices.empty()) return "no vertices";
    tidyParts(graph->edges, graph->gauges, graph->vertices.size());
  }
  return shown;
}

bool Follower::isBestSoFar() const { return !costToBeat() || state().cost() < costToBeat(); }

std::string Follower::solutionWords(std::size_t maxBytes) const {
  if (state().members.multiplicity) return "counts as " + withCommas(state().multiplicity());
  const std::string text = search_.wording().solution(state());
  std::string words = text.empty() ? "(empty)" : plainLine(text, maxBytes);
  if (search_.goal() != Goal::best) return words;
  return fmt::format("{} ({} {}{})", words, search_.wording().measure,
                     plainLine(search_.wording().amount(state().cost()), maxBytes),
                     isBestSoFar() ? ", the best so far" : "");
}

std::string Follower::remark() const {
  if (scene_->event == Event::solution) return solutionWords(maxPictureLineBytes);
  return plainLine(reason(), maxPictureLineBytes);
}

std::vector<std::string> viewLines(const std::string& text, std::size_t maxLines,
                                   std::size_t maxBytes) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    if (lines.size() == maxLines) {
      lines.back() = "…";
      break;
    }
    lines.push_back(plainLine(line, maxBytes));
  }
  return lines;
}

std::string earlyEndWords(Status status) {
  if (status == Status::canceled) return "Cut: a signal stopped the search here.";
  if (status == Status::memoryLimit) return "Cut: the memory limit stopped the search here.";
  if (status == Status::nodeLimit) return "Cut: the node limit stopped the search here.";
  return "Cut: the time for recording ran out here.";
}

}  // namespace backtrack::pictures
