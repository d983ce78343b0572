#include "page/recorder.hpp"

#include "following/move_words.hpp"

#include <backtrack/pictures/escape.hpp>
#include <backtrack/pictures/numbers.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <climits>

namespace backtrack::pictures {
namespace {

std::string keyOfMove(const std::string& label, const MoveFacts& facts) {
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

Json stepAsJson(const NodeFacts::Step& step) {
  Json json{{"reason", plainLine(step.reason, maxReasonBytes)},
            {"loss", plainLine(step.loss, maxReasonBytes)},
            {"cells", Json::array()}};
  for (const CellPosition cell : step.cells) json["cells"].push_back(placeAsJson(cell));
  if (step.queue) json["queue"] = plainLine(*step.queue, maxReasonBytes);
  return json;
}

std::string legendOf(const WatchedSearch& search) {
  if (search.measure() == Measure::movesInAll) return "g + h = f, the moves made and left";
  if (search.measure() == Measure::movesLeft) return "h, the moves left";
  if (search.measure() == Measure::bound) return "its bound";
  return "its " + search.wording().measure + " so far";
}

}  // namespace

Recorder::Recorder(const WatchedSearch& search) : Follower(search) {
  store_.textNumber("");  // a try without a remark holds the number 0
  tries_.push_back({0, Fate::branches, store_.numberIn(moves_, {{"label", "start"}})});
}

void Recorder::follow(Event event) {
  if (event == Event::enter) {
    recordNode();
  } else if (event == Event::apply) {
    beginTry(Fate::branches);
  } else if (event == Event::reject) {
    beginTry(Fate::rejected);
    if (!hasSeenEnough) judgeTry(event);
  } else if (event != Event::undo) {
    judgeTry(event);
  } else if (isAside()) {
    store_.append(closingSteps_, tries_.size() + tally().undone + closingSteps_.size());
  }
}

void Recorder::followQueue(const QueueStep& step) {
  if (step.event == QueueEvent::add) {
    queued_.push_back({step.node.id, step.node.priority});
    store_.bytes += fmt::formatted_size("{},", step.node.id);
    return;
  }
  // The page knows these two acts by their numbers.
  constexpr int expand = 2;
  constexpr int discard = 3;
  const std::uint32_t remark = store_.textNumber(plainLine(step.reason, maxReasonBytes));
  store_.append(exits_, {tries_.size() - 1, step.node.id,
                         step.event == QueueEvent::expand ? expand : discard, remark});
  if (rival()) store_.append(causes_, Json::array({step.node.id, Json::array({rival()->id})}));
}

void Recorder::judgeTry(Event event) {
  Try& judged = tries_[id()];
  if (judged.fate == Fate::solution) return;  // a bound may still prune what extends it
  if (event != Event::reject) judged.fate = fate();
  if (judged.fate == Fate::waiting) return;
  judged.remark = store_.textNumber(remark());
  if (judged.fate == Fate::solution || judged.fate == Fate::remembered)
    store_.append(weights_, weightAsJson(weight()));
  if (judged.fate == Fate::solution && isBestSoFar())
    store_.append(improvements_, Json::array({id(), measureOfSolution()}));
  if (judged.fate == Fate::jumped) store_.append(causes_, Json::array({id(), conflictIds()}));
  if (rival()) store_.append(causes_, Json::array({id(), Json::array({rival()->id})}));
}

void Recorder::beginTry(Fate fate) {
  if (tally().tried() > maxRecordedTries || store_.bytes > maxRecordedBytes) {
    hasSeenEnough = true;
    notes_.push_back(fmt::format(
        "Cut: the page holds the first {} tries, and leaves out the rest of the search.",
        withCommas(tally().tried() - (isAside() ? 0 : 1))));
    return;
  }
  const Try& last = tries_.back();
  constexpr std::size_t spareBytes = 2;  // for a comma, and for a digit that its fate may add
  store_.bytes += fmt::formatted_size("{},{},{}", last.kind(), last.move, last.remark) + spareBytes;
  const std::string text = label();
  const MoveFacts told = facts(text);
  const std::uint32_t move =
      store_.numberIn(moves_, keyOfMove(text, told), [&] { return moveAsJson(text, told); });
  tries_.push_back({depth(), fate, move});
}

void Recorder::recordNode() {
  recordFacts();
  if (views_.refusal()) return;
  if (const std::optional<View> shown = view())
    views_.record(id(), id() == 0 ? 0 : parentId(), *shown);
  if (views_.refusal()) notes_.push_back(*views_.refusal());
}

void Recorder::recordFacts() {
  const NodeFacts told = nodeFacts();
  if (id() == 0 && told.goal && told.goal->cells.size() <= maxRecordedCells)
    goal_ = gridAsJson(*told.goal);
  const std::optional<Estimate> limit = estimate();
  Json known;
  if (limit) known["bound"] = plainLine(limit->brief, maxPictureLineBytes);
  if (const std::string words = nodeWords(limit, told); !words.empty())
    known["words"] = plainLine(words, maxReasonBytes);
  for (const NodeFacts::Step& step : told.steps) known["steps"].push_back(stepAsJson(step));
  if (!known.is_null()) store_.append(factsOfTries_, {id(), store_.numberIn(facts_, known)});
}

void Recorder::finish(Ending ending) {
  provesOptimum_ = ending.provesOptimum;
  if (!isPartial(ending.status)) return;
  notes_.push_back(fmt::format("{} The page holds the first {} tries.",
                               earlyEndWords(ending.status), withCommas(tally().tried())));
}

/// A best-first search takes the least priority first. Otherwise, and in a tie, the oldest is
/// first.
Json Recorder::queueAsJson() const {
  std::vector<Queued> sorted = queued_;
  if (search().options().order == Order::bestFirst) {
    std::ranges::stable_sort(sorted, [](const Queued& one, const Queued& other) {
      return one.priority < other.priority;
    });
  }
  Json order = Json::array();
  for (const Queued& node : sorted) order.push_back(node.id);
  return {{"order", std::move(order)}, {"exits", exits_}};
}

std::string Recorder::page() const {
  std::vector<std::size_t> tries;
  for (const Try& one : tries_) tries.insert(tries.end(), {one.kind(), one.move, one.remark});
  const Question& question = search().question();
  Json recording{{"title", question.heading},
                 {"node", question.node},
                 {"notes", notes_},
                 {"hasRounds", search().hasRounds()},
                 {"recounts", search().goal() == Goal::sample},
                 {"undos", tally().undone + closingSteps_.size()},
                 {"closingSteps", closingSteps_},
                 {"texts", store_.texts.list},
                 {"moves", moves_.list},
                 {"shapes", views_.shapes()},
                 {"parts", views_.parts()},
                 {"facts", facts_.list},
                 {"factsOfTries", factsOfTries_},
                 {"boundName", legendOf(search())},
                 {"causes", causes_},
                 {"improvements", improvements_},
                 {"provesOptimum", provesOptimum_},
                 {"hidesRejected", question.hidesRejected},
                 {"weights", weights_},
                 {"tries", tries},
                 {"views", views_.views()}};
  if (!goal_.is_null()) recording["goal"] = goal_;
  if (search().usesQueue()) recording["queue"] = queueAsJson();
  return fmt::format("{}{}{}", explorerOpening, forScript(recording), explorerClosing);
}

}  // namespace backtrack::pictures
