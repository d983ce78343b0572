#include "page/recorder.hpp"

#include "following/move_words.hpp"

#include <backtrack/pictures/escape.hpp>
#include <backtrack/pictures/numbers.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>

namespace backtrack::pictures {
namespace {

constexpr std::size_t maxRecordedViewLines = 100;
constexpr std::size_t maxRecordedCellBytes = 80;
constexpr std::size_t maxRecordedSteps = 300;

/// Without a `<`, no text can end the script element that holds it.
std::string forScript(const Json& json) {
  std::string text;
  for (const char byte : spelled(json)) {
    if (byte == '<') {
      text += "\\u003c";
    } else {
      text += byte;
    }
  }
  return text;
}

std::string cellText(const std::string& text) { return plainLine(text, maxRecordedCellBytes); }

Json shapeOf(const Grid& grid) {
  const auto names = [](std::vector<std::string> texts, std::size_t count) {
    if (!texts.empty()) texts.resize(count);
    std::ranges::transform(texts, texts.begin(), cellText);
    return texts;
  };
  return {{"rows", grid.rows},
          {"columns", grid.columns},
          {"rowNames", names(grid.rowNames, grid.rows)},
          {"columnNames", names(grid.columnNames, grid.columns)},
          {"checkered", grid.checkered},
          {"boxHeight", grid.boxHeight()},
          {"boxWidth", grid.boxWidth()}};
}

Json shapeOf(const GraphLayout& layout) {
  Json shape{{"width", layout.width}, {"height", layout.height}};
  for (const auto& [name, halfWidth, x, y] : layout.spots)
    shape["spots"].push_back({{"name", name}, {"halfWidth", halfWidth}, {"x", x}, {"y", y}});
  return shape;
}

Json partAsJson(const Cell& cell) { return {{"text", cellText(cell.text)}, {"mark", cell.mark}}; }
Json partAsJson(const ViewGauge& gauge) { return {{"text", gauge.text}, {"share", gauge.share}}; }
Json partAsJson(const ViewEdge& edge) {
  return {{"text", cellText(edge.text)}, {"mark", edge.mark}, {"ends", {edge.from, edge.to}}};
}
Json partAsJson(const GraphView::Vertex& vertex) {
  Json part{{"text", cellText(vertex.note)}, {"mark", vertex.mark}};
  if (vertex.color <= 0) return part;
  const auto [fill, ink] = paintOf(vertex.color);
  part["color"] = {{"number", vertex.color}, {"fill", fill}, {"ink", ink}};
  return part;
}

// Keys, which are equal only if the JSON is.
std::string keyOf(const Grid& grid) {
  return fmt::format("{} {} {} {} {} {} {}", grid.rows, grid.columns, grid.checkered,
                     grid.boxHeight(), grid.boxWidth(), grid.rowNames, grid.columnNames);
}
std::string keyOf(const Cell& cell) {
  return fmt::format("cell {} {}", fmt::underlying(cell.mark), cellText(cell.text));
}
std::string keyOf(const auto& rarePart) { return spelled(partAsJson(rarePart)); }
std::string keyOf(const std::string& label, const MoveFacts& facts) {
  const CellPosition cell = facts.cell.value_or(CellPosition{INT_MIN, 0});
  const CellPosition conflict = facts.conflict.value_or(CellPosition{INT_MIN, 0});
  return fmt::format("{} {} {} {} {}\n{}", cell.row, cell.column, conflict.row, conflict.column,
                     plainLine(label, maxPictureLineBytes),
                     plainLine(facts.name, maxPictureLineBytes));
}

Json placeAsJson(CellPosition cell) { return {cell.row, cell.column}; }

Json moveAsJson(const std::string& label, const MoveFacts& facts) {
  Json move{{"label", plainLine(label, maxPictureLineBytes)}};
  if (facts.name != label) move["name"] = plainLine(facts.name, maxPictureLineBytes);
  if (facts.cell) move["cell"] = placeAsJson(*facts.cell);
  if (const auto rest = nameBesideCell(facts))
    move["besideCell"] = plainLine(*rest, maxPictureLineBytes);
  if (facts.conflict) move["conflict"] = placeAsJson(*facts.conflict);
  return move;
}

/// The page counts in floating point, so a weight that is too large for that is only "very many".
Json weightAsJson(const WideCount& weight) {
  constexpr std::size_t mostWords = 15;  // a double ends just below 2 to the power of 16 * 64
  return Json::parse(weight.size() <= mostWords ? digitsOf(weight) : "1e300");
}

}  // namespace

Recorder::Recorder(const WatchedSearch& search) : Follower(search) {
  // The empty part and the empty text get the number 0.
  partNumber({});
  textNumber("");
  tries_.push_back({0, Fate::branches, numberIn(moves_, {{"label", "start"}})});
}

void Recorder::append(Json& list, Json value) {
  bytes_ += forScript(value).size() + 1;
  list.push_back(std::move(value));
}

std::uint32_t Recorder::numberIn(Table& table, const std::string& key, const auto& makeJson) {
  const auto [entry, isNew] = table.numbers.try_emplace(key, table.numbers.size());
  if (isNew) append(table.list, makeJson());
  return entry->second;
}

std::uint32_t Recorder::numberIn(Table& table, const Json& value) {
  return numberIn(table, spelled(value), [&] { return value; });
}

std::uint32_t Recorder::textNumber(const std::string& text) {
  return numberIn(texts_, text, [&] { return Json(text); });
}

void Recorder::follow(Event event) {
  if (event == Event::enter) {
    recordFacts();
    recordView();
  } else if (event == Event::undo) {
    restoreParentView();
  } else if (event == Event::apply) {
    beginTry(Fate::branches);
  } else if (event == Event::reject) {
    beginTry(Fate::rejected);
    if (!hasSeenEnough) judgeTry(event);
  } else {
    judgeTry(event);
  }
}

void Recorder::judgeTry(Event event) {
  Try& judged = tries_[path_[depth()]];
  if (judged.fate == Fate::solution) return;  // a bound may still prune what extends it
  if (event != Event::reject) judged.fate = fate();
  judged.remark = textNumber(remark());
  if (judged.fate == Fate::solution || judged.fate == Fate::remembered)
    append(weights_, weightAsJson(weight()));
}

void Recorder::beginTry(Fate fate) {
  if (tally().tried() > maxRecordedTries || bytes_ > maxRecordedBytes) {
    hasSeenEnough = true;
    notes_.push_back(fmt::format(
        "Cut: the page holds the first {} tries, and leaves out the rest of the search.",
        withCommas(tally().tried() - 1)));
    return;
  }
  const Try& last = tries_.back();
  constexpr std::size_t spareBytes = 2;  // for a comma, and for a digit that its fate may add
  bytes_ += fmt::formatted_size("{},{},{}", last.kind(), last.move, last.remark) + spareBytes;
  path_.resize(depth());
  path_.push_back(tries_.size());
  const std::string text = label();
  const MoveFacts told = facts(text);
  const std::uint32_t move =
      numberIn(moves_, keyOf(text, told), [&] { return moveAsJson(text, told); });
  tries_.push_back({depth(), fate, move});
}

std::uint32_t Recorder::partNumber(const Part& part) {
  const auto numberOf = [this](const auto& kind) {
    return numberIn(parts_, keyOf(kind), [&] { return partAsJson(kind); });
  };
  const std::uint32_t number = std::visit(numberOf, part);
  if (number == knownParts_.size()) knownParts_.push_back(part);
  return number;
}

void Recorder::recordFacts() {
  Json known;
  if (const auto limit = bound()) known["bound"] = cellText(*limit);
  for (const auto& [why, loss, cells, queue] : state().nodeFacts().steps) {
    if (loss.empty() || known["steps"].size() == maxRecordedSteps) continue;
    Json step{{"reason", plainLine(why, maxPictureLineBytes)},
              {"loss", plainLine(loss, maxPictureLineBytes)},
              {"cells", Json::array()}};
    for (const CellPosition cell : cells) step["cells"].push_back(placeAsJson(cell));
    known["steps"].push_back(std::move(step));
  }
  if (!known.is_null()) append(factsOfTries_, {path_[depth()], numberIn(facts_, known)});
}

Json Recorder::changesTo(std::uint32_t shape, const auto&... partLists) {
  const auto count = static_cast<std::uint32_t>((partLists.size() + ...));
  if (shown_.size() < count) shown_.resize(count);
  std::vector<std::uint32_t> json{shape, count};
  std::uint32_t place = 0;
  std::uint32_t previous = 0;
  const auto put = [&]<class Kind>(const Kind& part) {
    const Kind* before = std::get_if<Kind>(&knownParts_[shown_[place]]);
    const std::uint32_t number =
        before != nullptr && *before == part ? shown_[place] : partNumber(part);
    if (number != shown_[place]) {
      changes_.back().emplace_back(place, shown_[place]);
      shown_[place] = number;
      json.push_back(place - previous);
      json.push_back(number);
      previous = place;
    }
    ++place;
  };
  (std::ranges::for_each(partLists, put), ...);
  return json;
}

void Recorder::recordView() {
  changes_.emplace_back();
  const std::optional<View> shown = recordsViews_ ? view() : std::nullopt;
  if (!shown) return;
  if (const auto* text = std::get_if<std::string>(&*shown)) {
    const auto lines = viewLines(*text, maxRecordedViewLines, maxPictureLineBytes);
    append(views_, textNumber(fmt::to_string(fmt::join(lines, "\n"))));
  } else if (const auto* grid = std::get_if<Grid>(&*shown)) {
    recordGrid(*grid);
  } else {
    recordGraph(std::get<GraphView>(*shown));
  }
}

void Recorder::recordGrid(const Grid& grid) {
  if (std::max(grid.cells.size(), grid.edges.size()) > maxRecordedCells) {
    dropViews(fmt::format("The board is left out: it has more than {} cells.",
                          withCommas(maxRecordedCells)));
    return;
  }
  const std::uint32_t shape = numberIn(shapes_, keyOf(grid), [&] { return shapeOf(grid); });
  append(views_, changesTo(shape, grid.cells, grid.gauges, grid.edges));
}

void Recorder::recordGraph(const GraphView& graph) {
  if (graph.vertices.size() > maxLaidOutVertices || graph.edges.size() > maxRecordedCells) {
    dropViews(fmt::format("The graph is left out: it has more than {} vertices or {} edges.",
                          maxLaidOutVertices, withCommas(maxRecordedCells)));
    return;
  }
  const std::shared_ptr<const GraphLayout>& layout = layouts_.of(graph);
  if (layout != latestLayout_) {
    latestLayout_ = layout;
    latestLayoutShape_ = numberIn(shapes_, shapeOf(*layout));
  }
  append(views_, changesTo(latestLayoutShape_, graph.vertices, graph.gauges, graph.edges));
}

void Recorder::dropViews(std::string reason) {
  recordsViews_ = false;
  views_.clear();
  notes_.push_back(std::move(reason));
}

void Recorder::restoreParentView() {
  for (const auto& [place, number] : changes_.back()) shown_[place] = number;
  changes_.pop_back();
}

void Recorder::finish(Status status) {
  if (!isPartial(status)) return;
  notes_.push_back(fmt::format("{} The page holds the first {} tries.", earlyEndWords(status),
                               withCommas(tally().tried())));
}

std::string Recorder::page() const {
  std::vector<std::size_t> tries;
  for (const Try& one : tries_) tries.insert(tries.end(), {one.kind(), one.move, one.remark});
  const Question& question = search().question();
  const Json recording{{"title", question.heading},
                       {"node", question.node},
                       {"notes", notes_},
                       {"undos", tally().undone + chaptersClosed()},
                       {"texts", texts_.list},
                       {"moves", moves_.list},
                       {"shapes", shapes_.list},
                       {"parts", parts_.list},
                       {"facts", facts_.list},
                       {"factsOfTries", factsOfTries_},
                       {"hidesRejected", question.hidesRejected},
                       {"weights", weights_},
                       {"tries", tries},
                       {"views", views_}};
  return fmt::format("{}{}{}", explorerOpening, forScript(recording), explorerClosing);
}

}  // namespace backtrack::pictures
