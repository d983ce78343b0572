#include "tree/drawing.hpp"

#include <backtrack/pictures/escape.hpp>
#include <backtrack/pictures/numbers.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace backtrack::pictures {
namespace {

constexpr std::size_t maxCellsInBox = 400;
constexpr std::size_t maxVerticesInBox = 60;
constexpr std::size_t maxCellsInDrawing = 1'000'000;
constexpr std::size_t maxLinesInBox = 12;
constexpr std::size_t maxBoxLineBytes = 60;
constexpr std::size_t maxBoxCellBytes = 60;

// How long to go on counting what the limit on the depth hides.
constexpr std::uint64_t maxHiddenEvents = 30'000'000;
constexpr Seconds maxHiddenTime{2};
constexpr std::uint64_t eventsPerClockReading = 256;

void shortenForBox(std::string& text) { text = plainLine(text, maxBoxCellBytes); }

/// Names are either absent, or there is one for each row or column.
void fitNames(std::vector<std::string>& names, std::size_t count) {
  if (!names.empty()) names.resize(count);
  std::ranges::for_each(names, shortenForBox);
}

}  // namespace

std::string TreeBox::tooltip() const {
  std::string text = name == label ? "" : label;
  if (!remark.empty()) text += (text.empty() ? "" : ": ") + remark;
  // Each line of the inference starts with a line feed, which the first line of all does not need.
  if (text.empty() && !inference.empty()) return inference.substr(1);
  return text + inference;
}

DrawingBuilder::DrawingBuilder(const WatchedSearch& search)
    : Follower(search),
      drawing_{.title = search.question().heading, .boxes = {{.label = "start", .name = "start"}}},
      maxBoxes_(search.question().maxBoxes),
      maxDepth_(search.question().maxDepth),
      hidesRejected_(search.question().hidesRejected),
      maySkip_(search.hasIndependentSubtrees()) {}

void DrawingBuilder::follow(Event event) {
  if (depth() > maxDepth_) {
    followHidden(event);
    return;
  }
  skipsSubtree = false;
  if (event == Event::apply) {
    addBox(Fate::branches);
  } else if (event == Event::enter) {
    addNodeFacts();
  } else if (event == Event::undo) {
    closeHidden(countsHidden_);
  } else if (event != Event::reject) {
    judgeBox(event);
  } else if (!hidesRejected_) {
    addBox(Fate::rejected);
    if (!hasSeenEnough) judgeBox(event);
  }
}

void DrawingBuilder::judgeBox(Event event) {
  TreeBox& box = drawing_.boxes[path_[depth()]];
  if (box.fate == Fate::solution) return;  // a bound may still prune what extends it
  if (event != Event::reject) box.fate = fate();
  box.remark = remark();
  const bool repeatsLabel = box.fate == Fate::deadEnd && box.label.ends_with(box.remark);
  if (repeatsLabel) box.remark.clear();
}

void DrawingBuilder::followHidden(Event event) {
  if (!beforeHidden_ && event == Event::apply) {
    beforeHidden_ = tally();
    if (!isAside()) --beforeHidden_->applied;
  }
  hidesAny_ = hidesAny_ || event == Event::apply || !hidesRejected_;
  ++hiddenEvents_;
  if (countsHidden_ && hiddenEvents_ % eventsPerClockReading == 0) {
    countsHidden_ = hiddenEvents_ < maxHiddenEvents && watch_.elapsed() < maxHiddenTime;
  }
  skipsSubtree = !countsHidden_;
  if (skipsSubtree && !maySkip_) {
    hasSeenEnough = true;
    drawing_.notes.emplace_back("Cut: the search stays too long under the last box to draw more.");
  }
}

void DrawingBuilder::closeHidden(bool isWhole) {
  if (!beforeHidden_) return;
  std::string& below = drawing_.boxes.back().below;
  if (isWhole) {
    WideCount solutions = tally().solutions;
    solutions -= beforeHidden_->solutions;
    const std::uint64_t nodes = tally().applied - beforeHidden_->applied;
    below = counted(nodes, "node") + ", " + solutionsInWords(solutions);
  } else {
    below = "not counted";
  }
  beforeHidden_.reset();
}

void DrawingBuilder::addBox(Fate fate) {
  if (drawing_.boxes.size() == maxBoxes_) {
    hasSeenEnough = true;
    drawing_.notes.push_back(
        fmt::format("Cut after {} of the tree's boxes; {} sets how many are drawn.",
                    withCommas(maxBoxes_), search().wording().maxBoxesOption));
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
  if (const auto* text = std::get_if<std::string>(&*shown)) {
    drawing_.boxes.back().lines = viewLines(*text, maxLinesInBox, maxBoxLineBytes);
  } else if (auto* graph = std::get_if<GraphView>(&*shown)) {
    addGraph(std::move(*graph));
  } else {
    addGrid(std::get<Grid>(std::move(*shown)));
  }
}

void DrawingBuilder::addGraph(GraphView graph) {
  cells_ += graph.vertices.size() + graph.edges.size();
  if (graph.vertices.size() > maxVerticesInBox || cells_ > maxCellsInDrawing) {
    dropViews();
    return;
  }
  for (GraphView::Vertex& vertex : graph.vertices) shortenForBox(vertex.note);
  for (ViewEdge& edge : graph.edges) shortenForBox(edge.text);
  TreeBox& box = drawing_.boxes.back();
  box.layout = layouts_.of(graph);
  box.graph = std::move(graph);
}

void DrawingBuilder::addGrid(Grid grid) {
  cells_ += grid.cells.size() + grid.edges.size();
  if (grid.cells.size() > maxCellsInBox || cells_ > maxCellsInDrawing) {
    dropViews();
    return;
  }
  if (grid.cells.empty()) return;
  for (Cell& cell : grid.cells) shortenForBox(cell.text);
  fitNames(grid.rowNames, grid.rows);
  fitNames(grid.columnNames, grid.columns);
  drawing_.boxes.back().grid = std::move(grid);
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

}  // namespace backtrack::pictures
