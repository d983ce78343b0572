#include "following/follower.hpp"

#include "following/move_words.hpp"

#include <backtrack/pictures/escape.hpp>

#include <algorithm>
#include <sstream>
#include <utility>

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

Follower::Follower(const WatchedSearch& search) : search_(search), hasRounds_(search.hasRounds()) {}

void Follower::see(const runtime::Scene& scene) {
  scene_ = &scene;
  limits_ = &scene.limits;
  const bool entersRoot = scene.event == Event::enter && scene.problem.path().empty();
  if (hasRounds_ && entersRoot) beginRound();
  count(scene.event);
  noteVisit(scene.event);
  tell(scene.event);
}

void Follower::seeQueue(const runtime::QueueScene& scene) {
  if (hasSeenEnough) return;
  limits_ = &scene.limits;
  Visit& node = byPath_.at(scene.node);
  if (scene.event == QueueEvent::add) node.priority = scene.priority;
  if (scene.event == QueueEvent::expand) {
    path_ = {{node.id}};
    levelsAbove_ = node.moves + (hasRounds_ ? 1 : 0);
  }
  rival_.reset();
  if (scene.rival != nullptr) rival_ = byPath_.at(*scene.rival);
  const bool isDiscard = scene.event == QueueEvent::discard;
  followQueue({scene.event, node, isDiscard ? discardReason(node, scene.reason) : ""});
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
    ++path_.back().tries;
    ++lastId_;
    path_.push_back({lastId_});
  }
  if (!hasSeenEnough) follow(event);
  if (event == Event::reject || event == Event::undo) path_.pop_back();
}

void Follower::beginRound() {
  isAside_ = true;
  if (lastId_ == 0) tell(Event::enter);
  if (search_.usesQueue()) {
    path_ = {{0}};
    levelsAbove_ = 0;
  }
  while (depth() > 0 && !hasSeenEnough) tell(Event::undo);
  tell(Event::apply);
  isAside_ = false;
}

/// Keeps each node that a later one may be compared with, and finds the one that a pruned node was.
void Follower::noteVisit(Event event) {
  const Path& moves = scene_->problem.path();
  rival_.reset();
  if (event == Event::prune) {
    const runtime::Cut cut = scene_->problem.cut;
    const bool hasRival = cut == runtime::Cut::remembered || cut == runtime::Cut::cycle;
    if (hasRival && scene_->problem.rival) rival_ = byPath_.at(*scene_->problem.rival);
    if (hasRival && enteredKey_) {
      // A cycle is cut whatever it has cost.
      const Visit compared = cut == runtime::Cut::cycle ? Visit{.moves = moves.size()} : entered_;
      rival_ = byKey_.rivalOf(*enteredKey_, compared, search_.goal() == Goal::shortest);
    }
  } else if (enteredKey_) {
    byKey_.add(std::move(*enteredKey_), entered_);
  }
  enteredKey_.reset();
  if (event != Event::enter) return;

  runtime::DescribedState& node = state();
  const bool isLeaf = node.isComplete() && !node.members.extendsComplete;
  const bool hasKey = node.members.stateKey && !isLeaf;
  entered_ = {.id = id(), .tryNumber = moves.empty() ? 0 : tally_.tried(), .moves = moves.size()};
  if (hasKey) entered_.standing = standingWords();
  if (!search_.usesQueue()) {
    if (hasKey && search_.goal() == Goal::best) entered_.costSoFar = node.costSoFar();
    if (hasKey) enteredKey_ = node.stateKey();
    return;
  }
  if (hasKey) entered_.key = keyWords();
  if (moves.empty()) {
    byPath_.startAt(entered_);
  } else {
    byPath_.add(parentId(), moves.back(), entered_);
  }
}

runtime::DescribedState& Follower::state() const {
  return dynamic_cast<runtime::DescribedState&>(scene_->problem.state());
}

Fate Follower::fate() const {
  if (scene_->event == Event::solution) return Fate::solution;
  if (scene_->event == Event::deadEnd) return Fate::deadEnd;
  if (scene_->event == Event::jump) return Fate::jumped;
  if (scene_->problem.cut == runtime::Cut::queued) return Fate::waiting;
  return scene_->problem.cut == runtime::Cut::remembered ? Fate::remembered : Fate::pruned;
}

std::string Follower::label() const {
  if (isAside_) return roundTitle();
  if (auto text = state().describe(scene_->move)) return std::move(*text);
  return "move " + std::to_string(path_[path_.size() - 2].tries);
}

MoveFacts Follower::facts(const std::string& label) const {
  if (isAside_) return {label};
  if (std::optional<MoveFacts> told = state().moveFacts(scene_->move)) {
    if (told->name.empty()) told->name = label;
    return std::move(*told);
  }
  return factsFromWords(label, scene_->event == Event::reject ? reason() : "");
}

const runtime::AnyValue& Follower::costToBeat() const {
  return limits_->best ? limits_->best->cost : search_.question().betterThan;
}

std::vector<std::size_t> Follower::conflictDepths() const {
  std::vector<std::size_t> depths = scene_->conflicts->moves();
  for (std::size_t& move : depths) ++move;
  return depths;
}

std::vector<std::uint64_t> Follower::conflictIds() const {
  std::vector<std::uint64_t> ids;
  for (const std::size_t moves : conflictDepths()) {
    const std::size_t level = moves + (hasRounds_ ? 1 : 0);
    if (level >= levelsAbove_) ids.push_back(path_.at(level - levelsAbove_).id);
  }
  return ids;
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

bool Follower::isBestSoFar() const {
  if (search_.goal() == Goal::shortest)
    return state().depth() < runtime::lengthOf(limits_->best.get());
  return search_.goal() == Goal::best && (!costToBeat() || state().cost() < costToBeat());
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

}  // namespace backtrack::pictures
