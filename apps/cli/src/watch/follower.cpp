#include "watch/follower.hpp"

#include "text/digits.hpp"

#include <backtrack/cli/escape.hpp>
#include <backtrack/cli/output.hpp>
#include <backtrack/runtime/scheduling/start.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <sstream>

namespace backtrack::cli {
namespace {

/// The first "row R, column C" in a text.
std::optional<CellPosition> cellNamedIn(const std::string& text) {
  for (auto at = text.find("row "); at != std::string::npos; at = text.find("row ", at + 1)) {
    CellPosition cell{};
    const bool startsWord = at == 0 || std::isalnum(static_cast<unsigned char>(text[at - 1])) == 0;
    // NOLINTNEXTLINE(cert-err34-c,bugprone-unchecked-string-to-number-conversion): nine digits fit
    if (startsWord && std::sscanf(&text[at], "row %9d, column %9d", &cell.row, &cell.column) == 2)
      return CellPosition{cell.row - 1, cell.column - 1};
  }
  return std::nullopt;
}

void tidyParts(std::vector<ViewEdge>& edges, std::vector<ViewGauge>& gauges, std::size_t ends) {
  std::erase_if(edges,
                [ends](const ViewEdge& edge) { return std::max(edge.from, edge.to) >= ends; });
  for (ViewGauge& gauge : gauges) {
    gauge = {plainLine(gauge.text, maxPictureLineBytes),
             gauge.share > 0 ? std::min(gauge.share, 1.0) : 0};
  }
}

}  // namespace

Follower::Follower(const Plan& plan)
    : plan_(plan),
      tree_(*plan.solver.tree),
      betterThan_(plan.job().betterThan),
      hasChapters_(!runtime::isOneWalk(plan.job(), plan.request.options)) {}

void Follower::see(const runtime::Scene& scene) {
  const Event event = scene.event;
  scene_ = &scene;
  if (hasChapters_) turnToChapter();
  // The moves to a node from the queue were made unseen, and are undone so.
  if (event == Event::undo && hasChapters_ && depth() == 1) return;
  if (event == Event::reject || event == Event::apply)
    ++(event == Event::reject ? tally_.rejected : tally_.applied);
  if (event == Event::undo) ++tally_.undone;
  weight_ = event == Event::solution ? state().multiplicity() : 0;
  if (event == Event::enter) sliceTotal_ = scene.slice.solutions;
  if (event == Event::prune && fate() == Fate::remembered)
    (weight_ = scene.slice.solutions) -= sliceTotal_;
  tally_.solutions += weight_;
  tell(event);
}

void Follower::tell(Event event) {
  if (event == Event::reject || event == Event::apply) {
    ++triesAt_.back();
    triesAt_.push_back(0);
  }
  if (!hasSeenEnough) follow(event);
  if (event == Event::reject || event == Event::undo) triesAt_.pop_back();
}

/// A round begins by entering the root, and a node from the queue with a try.
void Follower::turnToChapter() {
  const Event event = scene_->event;
  const Path& path = scene_->problem.path();
  const bool queues = usesQueue(plan_.request.options.order);
  const bool atRoot = event == Event::enter && path.empty();
  if (queues ? event != Event::reject && event != Event::apply : !atRoot) return;
  const std::pair next{scene_->limits.round.number, path};
  if (queues && chapter_ == next) return;

  isAside_ = true;
  if (!queues && !chapter_) tell(Event::enter);
  for (; depth() > 0 && !hasSeenEnough; ++tally_.chaptersLeft) tell(Event::undo);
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
  if (round.betterThan) title += ", better than " + plan_.amount(costToBeat());
  if (plan_.goal == runtime::Goal::sample) title += round.number == 0 ? ", counting" : ", picking";
  return title;
}

std::string Follower::expansionTitle() const {
  constexpr std::size_t mostMoves = 6;
  const Path path = scene_->problem.path();
  const std::size_t first = path.size() - std::min(path.size(), mostMoves);
  std::string title = path.empty() ? "expand the root" : first > 0 ? "expand … > " : "expand ";
  while (state().depth() > first) state().undo();
  for (std::size_t depth = first; depth < path.size(); ++depth) {
    title += depth > first ? " > " : "";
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
  // Without that member, the words must tell: "x = 1 leaves y {2,3}; z fails" is the move "x = 1".
  const std::size_t equals = label.find(" = ");
  return {label.substr(0, std::min(label.find(" leaves ", equals), label.find("; ", equals))),
          cellNamedIn(label),
          scene_->event == Event::reject ? cellNamedIn(reason()) : std::nullopt};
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
  if (plan_.goal == runtime::Goal::best) return "its state was reached before, and no worse";
  if (plan_.goal == runtime::Goal::shortest) return "its state was reached before, and no later";
  if (plan_.goal == runtime::Goal::list) return "its state was searched before, in vain";
  return "its state was counted before, with " + solutionsInWords(weight_);
}

const runtime::AnyValue& Follower::costToBeat() const {
  return scene_->limits.best ? scene_->limits.best->cost : betterThan_;
}

std::string Follower::boundReason() const {
  return fmt::format("the bound {} cannot beat the best {} so far, {}",
                     plan_.amount(state().bound()), plan_.measure(), plan_.amount(costToBeat()));
}

std::vector<std::size_t> Follower::conflictDepths() const {
  std::vector<std::size_t> depths = scene_->conflicts->moves();
  for (std::size_t& move : depths) ++move;
  return depths;
}

std::optional<std::string> Follower::bound() const {
  runtime::DescribedState& node = state();
  if (plan_.goal != runtime::Goal::best || !node.members.bound || node.width() == 0)
    return std::nullopt;
  return plan_.amount(node.bound());
}

std::optional<View> Follower::view() const {
  std::optional<View> shown = state().view();
  if (auto* grid = shown ? std::get_if<Grid>(&*shown) : nullptr)
    tidyParts(grid->edges, grid->gauges, grid->cells.size());
  if (auto* graph = shown ? std::get_if<GraphView>(&*shown) : nullptr) {
    if (graph->vertices.empty()) return "no vertices";
    tidyParts(graph->edges, graph->gauges, graph->vertices.size());
  }
  return shown;
}

std::optional<std::string> Follower::solution(Format format) const {
  return tree_.canList() ? std::optional(tree_.print(state().solution(), {}, format))
                         : std::nullopt;
}

std::optional<std::string> Follower::costJson() const {
  if (plan_.goal != runtime::Goal::best) return std::nullopt;
  return tree_.costJson(state().cost());
}

std::optional<std::string> Follower::valueJson() const {
  if (plan_.goal != runtime::Goal::best) return std::nullopt;
  return plan_.valueJson(state().cost());
}

bool Follower::isBestSoFar() const { return !costToBeat() || state().cost() < costToBeat(); }

std::string Follower::solutionWords(std::size_t maxBytes) const {
  const auto text = solution(Format::compact);
  if (!text) return "counts as " + withCommas(state().multiplicity());
  std::string words = text->empty() ? "(empty)" : plainLine(*text, maxBytes);
  if (plan_.goal != runtime::Goal::best) return words;
  return fmt::format("{} ({} {}{})", words, plan_.measure(),
                     plainLine(plan_.amount(state().cost()), maxBytes),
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
  if (!isPartial(status)) return "";
  if (status == Status::canceled) return "Cut: a signal stopped the search here.";
  if (status == Status::memoryLimit) return "Cut: the memory limit stopped the search here.";
  return status == Status::nodeLimit ? "Cut: the node limit stopped the search here."
                                     : "Cut: the time for recording ran out here.";
}

}  // namespace backtrack::cli
