#include "watch/drawing.hpp"

#include "text/digits.hpp"

#include <backtrack/cli/escape.hpp>
#include <backtrack/cli/output.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace backtrack::cli {
namespace {

constexpr std::size_t maxCellsInBox = 400;
constexpr std::size_t maxVerticesInBox = 60;
constexpr std::size_t maxCellsInDrawing = 1'000'000;
constexpr std::size_t maxLinesInBox = 12;
constexpr std::size_t maxBoxLineBytes = 60;
constexpr std::size_t maxBoxCellBytes = 60;

// How long to go on counting what --tree-depth hides.
constexpr std::uint64_t maxHiddenEvents = 30'000'000;
constexpr Seconds maxHiddenTime{2};

}  // namespace

std::string TreeBox::tooltip() const {
  std::string text = name == label ? "" : label;
  if (!remark.empty()) text += (text.empty() ? "" : ": ") + remark;
  return inference.empty() || !text.empty() ? text + inference : inference.substr(1);
}

DrawingBuilder::DrawingBuilder(const Plan& plan, std::string title)
    : Follower(plan),
      drawing_{.title = std::move(title), .boxes = {{.label = "start", .name = "start"}}},
      maxBoxes_(plan.request.treeNodes),
      maxDepth_(plan.request.treeDepth),
      hidesRejected_(plan.request.uses(Shared::hideRejected)),
      maySkip_((plan.goal == runtime::Goal::count || plan.goal == runtime::Goal::list) &&
               !hasChapters() && !plan.job().remembers(plan.request.options) &&
               !plan.request.options.solutionLimit && !plan.request.options.nodeLimit) {}

void DrawingBuilder::follow(Event event) {
  if (depth() > maxDepth_) return followHidden(event);
  skipsSubtree = false;
  if (event == Event::apply) return addBox(Fate::branches);
  if (event == Event::enter) return addNodeFacts();
  if (event == Event::undo) return closeHidden(countsHidden_);
  if (event == Event::reject) {
    if (hidesRejected_) return;
    addBox(Fate::rejected);
    if (hasSeenEnough) return;
  }
  TreeBox& box = drawing_.boxes[path_[depth()]];
  if (box.fate == Fate::solution) return;  // a bound may still prune what extends it
  if (event != Event::reject) box.fate = fate();
  box.remark = remark();
  if (box.label.ends_with(box.remark) && box.fate == Fate::deadEnd) box.remark.clear();
}

void DrawingBuilder::followHidden(Event event) {
  if (!beforeHidden_ && event == Event::apply) {
    beforeHidden_ = tally();
    if (!isAside()) --beforeHidden_->applied;
  }
  hidesAny_ = hidesAny_ || event == Event::apply || !hidesRejected_;
  if (countsHidden_ && ++hiddenEvents_ % 256 == 0) {
    countsHidden_ = hiddenEvents_ < maxHiddenEvents && watch_.elapsed() < maxHiddenTime;
  }
  skipsSubtree = !countsHidden_;
  if (skipsSubtree && !maySkip_) {
    hasSeenEnough = true;
    drawing_.notes.emplace_back("Cut: the search stays too long under the last box to draw more.");
  }
}

void DrawingBuilder::closeHidden(bool isWhole) {
  const auto before = std::exchange(beforeHidden_, std::nullopt);
  if (!before) return;
  const WideCount solutions = WideCount(tally().solutions) -= before->solutions;
  drawing_.boxes.back().below = isWhole ? counted(tally().applied - before->applied, "node") +
                                              ", " + solutionsInWords(solutions)
                                        : "not counted";
}

void DrawingBuilder::addBox(Fate fate) {
  if (drawing_.boxes.size() == maxBoxes_) {
    hasSeenEnough = true;
    drawing_.notes.push_back(
        fmt::format("Cut after {} of the tree's boxes; --tree-nodes sets how many are drawn.",
                    withCommas(maxBoxes_)));
    return;
  }
  path_.resize(depth());
  const std::string text = label();
  drawing_.boxes.push_back({.depth = depth(),
                            .parent = path_.back(),
                            .fate = fate,
                            .label = plainLine(text, maxPictureLineBytes),
                            .name = plainLine(facts(text).name, maxPictureLineBytes)});
  path_.push_back(drawing_.boxes.size() - 1);
}

void DrawingBuilder::addNodeFacts() {
  constexpr std::size_t maxInferenceBytes = 2000;
  TreeBox& box = drawing_.boxes.back();
  box.bound = plainLine(bound().value_or(""), maxBoxLineBytes);
  if (!drawsViews_) return;
  for (const NodeFacts::Step& step : state().nodeFacts().steps) {
    box.losses.insert(box.losses.end(), step.cells.begin(), step.cells.end());
    if (!step.loss.empty() && box.inference.size() < maxInferenceBytes)
      box.inference += '\n' + plainLine(step.reason + ": " + step.loss, maxPictureLineBytes);
  }
  addView();
}

void DrawingBuilder::addView() {
  std::optional<View> shown = view();
  if (!shown) return;
  TreeBox& box = drawing_.boxes.back();
  if (const auto* text = std::get_if<std::string>(&*shown)) {
    box.lines = viewLines(*text, maxLinesInBox, maxBoxLineBytes);
    return;
  }
  const auto shorten = [](std::string& text) { text = plainLine(text, maxBoxCellBytes); };
  if (auto* graph = std::get_if<GraphView>(&*shown)) {
    cells_ += graph->vertices.size() + graph->edges.size();
    if (graph->vertices.size() > maxVerticesInBox || cells_ > maxCellsInDrawing) return dropViews();
    for (GraphView::Vertex& vertex : graph->vertices) shorten(vertex.note);
    for (ViewEdge& edge : graph->edges) shorten(edge.text);
    box.layout = layouts_.of(*graph);
    box.graph = std::move(*graph);
    return;
  }
  Grid& grid = std::get<Grid>(*shown);
  cells_ += grid.cells.size() + grid.edges.size();
  if (grid.cells.size() > maxCellsInBox || cells_ > maxCellsInDrawing) return dropViews();
  for (Cell& cell : grid.cells) shorten(cell.text);
  for (auto [names, count] :
       {std::pair(&grid.rowNames, grid.rows), {&grid.columnNames, grid.columns}}) {
    if (!names->empty()) names->resize(count);
    std::ranges::for_each(*names, shorten);
  }
  if (!grid.cells.empty()) box.grid = std::move(grid);
}

void DrawingBuilder::dropViews() {
  drawsViews_ = false;
  for (TreeBox& box : drawing_.boxes) {
    box.grid.reset();
    box.graph.reset();
  }
  drawing_.notes.emplace_back("The boards are too large or too many to draw.");
}

Drawing DrawingBuilder::finish(Status status) && {
  closeHidden(countsHidden_ && !isPartial(status));
  if (isPartial(status)) drawing_.notes.push_back(earlyEndWords(status));
  if (hidesAny_) drawing_.notes.push_back(fmt::format("Cut below depth {}.", maxDepth_));
  if (hidesRejected_ && tally().rejected > 0) {
    drawing_.notes.emplace_back("Rejected tries are hidden.");
  }
  return std::move(drawing_);
}

}  // namespace backtrack::cli
