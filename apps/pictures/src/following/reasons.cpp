// What a Follower says: of a node's bound, of a solution, and of why a try fails.
#include "following/follower.hpp"

#include <backtrack/pictures/escape.hpp>
#include <backtrack/pictures/numbers.hpp>
#include <backtrack/rounds/widening.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string_view>

namespace backtrack::pictures {
namespace {

using runtime::Cut;

/// "f = g + h = 3 + 4 = 7" has been said by then.
std::string thresholdReason(std::uint64_t moves, const runtime::SliceLimits& limits) {
  const std::uint64_t shortest = runtime::lengthOf(limits.best.get());
  std::string needs = "it needs at least " + counted(moves, "move") + " in all";
  if (moves >= shortest)
    return needs + ", and the best solution so far has " + withCommas(shortest);
  if (!limits.round.threshold) return needs;
  return needs + ", which passes the threshold " + withCommas(*limits.round.threshold);
}

/// A pair or a tuple prints with brackets of its own.
std::string inBrackets(const std::string& key) {
  if (key.empty()) return "";
  return key.starts_with('(') && key.ends_with(')') ? ' ' + key : " (" + key + ')';
}

}  // namespace

std::string Follower::roundTitle() const {
  const Round& round = limits_->round;
  std::string title = "round " + withCommas(round.number + 1);
  if (round.threshold) title += ", threshold " + counted(*round.threshold, "move");
  if (round.seed) title += ", shuffled, for " + counted(round.budget.value_or(0), "node");
  if (const auto count = round.discrepancies)
    title += ", " + withCommas(*count) + (*count == 1 ? " discrepancy" : " discrepancies");
  if (search_.options().order == Order::beam)
    title += ", width " + withCommas(detail::widthOf(round));
  if (round.betterThan) title += ", better than " + search_.wording().amount(costToBeat());
  if (search_.goal() == Goal::sample) title += round.number == 0 ? ", counting" : ", picking";
  return title;
}

std::optional<Estimate> Follower::estimate() const {
  runtime::DescribedState& node = state();
  const Wording& wording = search_.wording();
  if (search_.measure() == Measure::movesInAll) {
    const std::uint64_t g = node.depth();
    const std::uint64_t h = node.isComplete() ? 0 : node.movesToGo();
    return Estimate{.value = std::to_string(g + h),
                    .brief = fmt::format("{}+{}={}", g, h, g + h),
                    .words = fmt::format("f = g + h = {} + {} = {}", g, h, g + h)};
  }
  if (search_.measure() == Measure::none || node.width() == 0) return std::nullopt;
  const auto named = [](const std::string& name, const std::string& value) {
    return Estimate{.value = value, .brief = value, .words = name + value};
  };
  if (search_.measure() == Measure::movesLeft)
    return named("h = ", std::to_string(node.movesToGo()));
  if (search_.measure() == Measure::bound) return named("bound ", wording.amount(node.bound()));
  const runtime::AnyValue cost = node.costSoFarAsCost();
  if (!cost) return std::nullopt;
  return named(wording.measure + " so far ", wording.amount(cost));
}

NodeFacts Follower::nodeFacts() const {
  constexpr std::string_view onBound = "bound: ";
  NodeFacts told = state().nodeFacts();
  if (!told.note.starts_with(onBound)) return told;
  const bool showsBound = search_.measure() == Measure::bound && estimate();
  told.note = showsBound ? told.note.substr(onBound.size()) : "";
  return told;
}

std::string Follower::keyWords() const {
  std::string words = state().nodeFacts().key;
  if (words.empty()) words = state().keyText().value_or("");
  // A key may be bytes that were never meant to be read.
  if (plainLine(words) == words) return words;
  return fmt::format("0x{:02x}",
                     fmt::join(std::vector<unsigned char>(words.begin(), words.end()), ""));
}

std::string Follower::standingWords() const {
  std::vector<std::string> parts;
  if (search_.goal() == Goal::shortest) parts.push_back(counted(state().depth(), "move"));
  if (search_.goal() == Goal::best) {
    if (const runtime::AnyValue cost = state().costSoFarAsCost())
      parts.push_back(search_.wording().measure + ' ' + search_.wording().amount(cost));
  }
  if (const auto resources = state().resourcesText()) parts.push_back("resources " + *resources);
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string Follower::hitReason(const Visit& visit, const std::string& key, Cut cut) const {
  const std::string rival = rival_ ? rival_->name() : "an earlier node";
  const std::string same = rival + " has the same key" + inBrackets(key);
  if (cut == Cut::cycle) return same + ", and is on the path";
  if (search_.goal() == Goal::list && visit.standing.empty())
    return same + (search_.usesQueue() ? ", and came first" : ", and was searched in vain");
  if (search_.goal() == Goal::best || search_.goal() == Goal::shortest ||
      search_.goal() == Goal::list) {
    if (!rival_ || visit.standing.empty()) return same + ", and is no worse";
    return fmt::format("{}, and is no worse: {} there, {} here", same, rival_->standing,
                       visit.standing);
  }
  return same + ", and " + solutionsInWords(weight_) + " below it";
}

std::string Follower::boundReason(const runtime::AnyValue& bound) const {
  const Wording& wording = search_.wording();
  const std::string toBeat =
      limits_->best ? "best " + wording.measure + " so far" : "given " + wording.measure;
  return fmt::format("the bound {} cannot beat the {}, {}", wording.amount(bound), toBeat,
                     wording.amount(costToBeat()));
}

std::string Follower::discardReason(const Visit& node, Cut cut) const {
  if (cut == Cut::bound) return boundReason(node.priority);
  if (cut == Cut::threshold) return thresholdReason(node.priority.as<std::uint64_t>(), *limits_);
  if (cut != Cut::width) return hitReason(node, node.key, cut);
  const std::uint64_t width = detail::widthOf(limits_->round);
  if (width == 1) return "the beam keeps only the best node of this depth";
  return fmt::format("the beam keeps only the best {} nodes of this depth", withCommas(width));
}

std::string Follower::reason() const {
  if (scene_->event == Event::reject) return state().explain(scene_->move);
  if (scene_->event == Event::deadEnd) return state().nodeFacts().failure;
  if (scene_->event == Event::jump) {
    return fmt::format("no other choice at depth {} can help, as the conflict set is {{{}}}",
                       state().depth() + 1, fmt::join(conflictDepths(), ", "));
  }
  const Cut cut = scene_->problem.cut;
  if (cut == Cut::bound) return boundReason(state().bound());
  if (cut == Cut::threshold)
    return thresholdReason(state().depth() + state().movesToGo(), *limits_);
  if (cut == Cut::discrepancies) return "it leaves the first choice too often for this round";
  if (cut == Cut::foundBefore) return "an earlier round found this solution";
  if (cut == Cut::queued) return "it waits for its turn";
  return hitReason(entered_, keyWords(), cut);
}

std::string Follower::measureOfSolution() const {
  if (search_.goal() == Goal::shortest) return counted(state().depth(), "move");
  if (search_.goal() != Goal::best) return "";
  const std::string amount = search_.wording().amount(state().cost());
  return search_.wording().measure + ' ' + plainLine(amount, maxPictureLineBytes);
}

std::string Follower::solutionWords(std::size_t maxBytes) const {
  if (state().members.multiplicity) return "counts as " + withCommas(state().multiplicity());
  const std::string text = search_.wording().solution(state());
  std::string words = text.empty() ? "(empty)" : plainLine(text, maxBytes);
  const std::string measure = measureOfSolution();
  if (measure.empty()) return words;
  return fmt::format("{} ({}{})", words, measure, isBestSoFar() ? ", the best so far" : "");
}

std::string Follower::remark() const {
  if (scene_->event == Event::solution) return solutionWords(maxPictureLineBytes);
  return plainLine(reason(), maxReasonBytes);
}

std::string nodeWords(const std::optional<Estimate>& estimate, const NodeFacts& facts) {
  if (!estimate) return facts.note;
  return facts.note.empty() ? estimate->words : estimate->words + ", " + facts.note;
}

std::string earlyEndWords(Status status) {
  if (status == Status::canceled) return "Cut: a signal stopped the search here.";
  if (status == Status::memoryLimit) return "Cut: the memory limit stopped the search here.";
  if (status == Status::nodeLimit) return "Cut: the node limit stopped the search here.";
  return "Cut: the time for recording ran out here.";
}

}  // namespace backtrack::pictures
