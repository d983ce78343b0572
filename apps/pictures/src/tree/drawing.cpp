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

// How long to go on counting what the limit on the depth hides.
constexpr std::uint64_t maxHiddenEvents = 30'000'000;
constexpr Seconds maxHiddenTime{2};
constexpr std::uint64_t eventsPerClockReading = 256;

void shortenForBox(std::string& text) { text = plainLine(text, maxPictureLineBytes); }

/// Names are either absent, or there is one for each row or column.
void fitNames(std::vector<std::string>& names, std::size_t count) {
  if (!names.empty()) names.resize(count);
  std::ranges::for_each(names, shortenForBox);
}

/// A queue makes its boxes in the order of time, in which a subtree does not lie in one piece.
std::vector<TreeBox> inPreorder(std::vector<TreeBox> boxes) {
  std::vector<std::vector<std::size_t>> children(boxes.size());
  for (std::size_t i = 1; i < boxes.size(); ++i) children[boxes[i].parent].push_back(i);
  std::vector<TreeBox> sorted;
  std::vector<std::size_t> placeOf(boxes.size());
  std::vector<std::size_t> stack{0};
  while (!stack.empty()) {
    const std::size_t next = stack.back();
    stack.pop_back();
    placeOf[next] = sorted.size();
    sorted.push_back(std::move(boxes[next]));
    stack.insert(stack.end(), children[next].rbegin(), children[next].rend());
  }
  for (TreeBox& box : sorted) {
    box.parent = placeOf[box.parent];
    if (box.rival) box.rival = placeOf[*box.rival];
  }
  return sorted;
}

}  // namespace

std::string TreeBox::numbers() const {
  std::string text = isRival && tryNumber > 0 ? "try " + withCommas(tryNumber) : "";
  if (expansion == 0) return text;
  return text + (text.empty() ? "" : ", ") + "expanded " + ordinal(expansion);
}

std::vector<std::string> TreeBox::why() const {
  if (fate == Fate::rejected) return {};
  const std::string& text = fate == Fate::solution ? verdict : remark;
  return text.empty() ? std::vector<std::string>{} : wrappedLines(text, boxColumns);
}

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
    const auto left = depth() == maxDepth_ ? hidden_.find(hidingBox_) : hidden_.end();
    if (left != hidden_.end() && !search().usesQueue() && boxOfId_.at(id()) == hidingBox_)
      left->second.isWhole = countsHidden_;
  } else if (event != Event::reject) {
    judgeBox(event);
  } else if (!hidesRejected_) {
    addBox(Fate::rejected);
    if (!hasSeenEnough) judgeBox(event);
  }
}

void DrawingBuilder::followQueue(const QueueStep& step) {
  const std::uint64_t node = step.node.id;
  if (step.event == QueueEvent::expand) ++expansions_;
  const auto drawn = boxOfId_.find(node);
  if (drawn == boxOfId_.end()) {
    if (step.event == QueueEvent::add) hidingBoxOfId_[node] = hidingBox_;
    if (step.event == QueueEvent::expand) hidingBox_ = hidingBoxOfId_.at(node);
    return;
  }
  TreeBox& box = drawing_.boxes[drawn->second];
  if (step.event == QueueEvent::expand) {
    box.expansion = expansions_;
    hidingBox_ = drawn->second;
    if (box.fate == Fate::waiting) box.fate = Fate::branches;
  }
  if (step.event == QueueEvent::discard && box.fate != Fate::solution) {
    box.fate = Fate::discarded;
    box.remark = plainLine(step.reason, maxReasonBytes);
    pointToRival(box);
  }
}

void DrawingBuilder::judgeBox(Event event) {
  const std::size_t place = boxOfId_.at(id());
  TreeBox& box = drawing_.boxes[place];
  if (box.fate == Fate::solution) return;  // a bound may still prune what extends it
  if (event != Event::reject) box.fate = fate();
  if (box.fate == Fate::waiting) return;
  box.remark = remark();
  const bool repeatsLabel = box.fate == Fate::deadEnd && box.label.ends_with(box.remark);
  if (repeatsLabel) box.remark.clear();
  pointToRival(box);
  if (box.fate == Fate::solution) box.verdict = measureOfSolution();
  if (box.fate == Fate::solution && isBestSoFar()) {
    bestBox_ = place;
    bestMeasure_ = box.verdict;
    box.verdict += ", the best so far";
  }
  if (box.fate != Fate::jumped) return;
  for (const std::uint64_t move : conflictIds()) {
    if (const auto cell = drawing_.boxes[boxOfId_.at(move)].cell) box.conflicts.push_back(*cell);
  }
}

void DrawingBuilder::pointToRival(TreeBox& box) {
  const auto drawn = rival() ? boxOfId_.find(rival()->id) : boxOfId_.end();
  if (drawn == boxOfId_.end()) return;
  box.rival = drawn->second;
  drawing_.boxes[drawn->second].isRival = true;
}

void DrawingBuilder::followHidden(Event event) {
  if (event == Event::enter && !isAside()) ++hidden_[hidingBox_].nodes;
  if (event == Event::solution || event == Event::prune) hidden_[hidingBox_].solutions += weight();
  if (event == Event::solution && isBestSoFar()) bestBox_.reset();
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

/// A queue may come back to any subtree, so none is whole before the search has finished.
void DrawingBuilder::describeHidden(bool isFinished) {
  for (const auto& [box, hidden] : hidden_) {
    const bool mayGoOn = search().usesQueue() || box == hidingBox_;
    const bool isWhole = hidden.isWhole || (mayGoOn && isFinished && countsHidden_);
    drawing_.boxes[box].below =
        isWhole ? counted(hidden.nodes, "node") + ", " + solutionsInWords(hidden.solutions)
                : "not counted";
  }
}

void DrawingBuilder::addBox(Fate fate) {
  if (drawing_.boxes.size() == maxBoxes_) {
    hasSeenEnough = true;
    drawing_.notes.push_back(
        fmt::format("Cut after {} of the tree's boxes; {} sets how many are drawn.",
                    withCommas(maxBoxes_), search().wording().maxBoxesOption));
    return;
  }
  const std::string text = label();
  const MoveFacts told = facts(text);
  hidingBox_ = drawing_.boxes.size();
  boxOfId_[id()] = drawing_.boxes.size();
  drawing_.boxes.push_back({.depth = depth(),
                            .parent = boxOfId_.at(parentId()),
                            .fate = fate,
                            .label = plainLine(text, maxPictureLineBytes),
                            .name = plainLine(told.name, maxPictureLineBytes),
                            .tryNumber = isAside() ? 0 : tally().tried(),
                            .cell = told.cell});
}

void DrawingBuilder::addNodeFacts() {
  TreeBox& box = drawing_.boxes.back();
  NodeFacts told = nodeFacts();
  box.brackets = plainLine(nodeWords(estimate(), told), maxPictureLineBytes);
  if (id() == 0 && told.goal && told.goal->cells.size() <= maxCellsInBox)
    drawing_.goal = std::move(told.goal);
  if (!drawsViews_) return;
  for (const NodeFacts::Step& step : told.steps) {
    box.losses.insert(box.losses.end(), step.cells.begin(), step.cells.end());
    if (!step.loss.empty())
      box.inference += '\n' + plainLine(step.reason + ": " + step.loss, maxReasonBytes);
  }
  addView();
}

void DrawingBuilder::addView() {
  std::optional<View> shown = view();
  if (!shown) return;
  if (const auto* text = std::get_if<std::string>(&*shown)) {
    drawing_.boxes.back().lines = viewLines(*text, maxLinesInBox, maxPictureLineBytes);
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

Drawing DrawingBuilder::finish(Ending ending) && {
  describeHidden(!hasSeenEnough && !isPartial(ending.status));
  if (bestBox_ && ending.provesOptimum) {
    drawing_.boxes[*bestBox_].verdict = bestMeasure_ + ", the optimum";
    drawing_.boxes[*bestBox_].isOptimum = true;
  }
  drawing_.boxes = inPreorder(std::move(drawing_.boxes));
  if (isPartial(ending.status)) drawing_.notes.push_back(earlyEndWords(ending.status));
  if (hidesAny_) drawing_.notes.push_back(fmt::format("Cut below depth {}.", maxDepth_));
  if (hidesRejected_ && tally().rejected > 0) {
    drawing_.notes.emplace_back("Rejected tries are hidden.");
  }
  return std::move(drawing_);
}

}  // namespace backtrack::pictures
