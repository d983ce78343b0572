#include "following/watched_search.hpp"

#include <backtrack/pictures/escape.hpp>
#include <backtrack/pictures/json.hpp>
#include <backtrack/pictures/numbers.hpp>
#include <backtrack/runtime/run.hpp>
#include <backtrack/runtime/scheduling/choice_of_rounds.hpp>
#include <backtrack/runtime/scheduling/start.hpp>

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace backtrack::pictures {
namespace {

using runtime::AnyValue;
using runtime::DescribedState;

Goal usualGoalOf(const DescribedState& root) {
  if (root.members.cost) return Goal::best;
  return root.members.multiplicity ? Goal::count : Goal::list;
}

void refuseIf(bool isRefused, const char* reason) {
  if (isRefused) throw std::invalid_argument(reason);
}

void requireWatchable(const DescribedState& root, const Question& question,
                      const Options& options) {
  const Goal goal = question.goal.value();
  refuseIf(options.threads != 1, "a watched search runs on one thread");
  refuseIf(options.resume || options.shard != Shard{},
           "a watched search starts at the root, so it takes no snapshot and no shard");
  refuseIf(goal == Goal::best && !root.members.cost, "Goal::best needs a problem with cost()");
  refuseIf(question.betterThan && goal != Goal::best, "Question::betterThan needs Goal::best");
  refuseIf(root.members.multiplicity && goal != Goal::count && goal != Goal::best,
           "a problem with multiplicity() only counts, so it needs Goal::count");
  refuseIf((goal == Goal::nth || goal == Goal::sample) == (question.k == 0),
           "Question::k counts from 1, and goes with Goal::nth and Goal::sample");
  refuseIf(question.maxBoxes == 0, "Question::maxBoxes must leave room for the root");
}

std::string plainSolution(const DescribedState& solved) {
  return solved.solutionText().value_or("?");
}

/// A number stays a number, and any other text becomes a string.
std::string numberOrString(const std::string& text) {
  const bool isNumber = Json::parse(text, nullptr, false).is_number();
  return isNumber ? text : jsonString(text);
}

/// 15.400000000000002 becomes 15.4.
std::string withoutRoundingError(const std::string& text) {
  constexpr std::size_t longestClean = 15;
  if (text.size() <= longestClean || text.find('.') == std::string::npos) return text;
  const Json number = Json::parse(text, nullptr, false);
  return number.is_number_float() ? fmt::format("{:.14g}", number.get<double>()) : text;
}

void fillInWording(Wording& wording, const DescribedState& root) {
  if (!wording.solution) wording.solution = plainSolution;
  if (!wording.solutionJson) {
    wording.solutionJson = [inWords = wording.solution](const DescribedState& solved) {
      return jsonString(inWords(solved));
    };
  }

  const bool maximizes = root.members.maximizesValue;
  if (wording.measure.empty()) wording.measure = maximizes ? "value" : "cost";
  if (!wording.amount) {
    wording.amount = [&root, maximizes](const AnyValue& cost) {
      const std::string amount = withoutRoundingError(root.costText(cost));
      return maximizes ? negated(amount) : amount;
    };
  }
  if (!wording.costJson) {
    wording.costJson = [&root](const AnyValue& cost) {
      return numberOrString(root.costText(cost));
    };
  }
  if (!wording.valueJson && maximizes) {
    wording.valueJson = [amount = wording.amount](const AnyValue& cost) {
      return numberOrString(amount(cost));
    };
  }
}

}  // namespace

WatchedSearch::WatchedSearch(const DescribedState& root, Question question, Options options)
    : root_(root), question_(std::move(question)), options_(std::move(options)) {
  if (!question_.goal) question_.goal = usualGoalOf(root);
  requireWatchable(root, question_, options_);
  runtime::requireSense(query(), options_);
  fillInWording(question_.wording, root);
}

bool WatchedSearch::hasRounds() const { return runtime::roundsFor(query(), options_)->mayBeMany(); }

Measure WatchedSearch::measure() const {
  const detail::Members& members = root_.members;
  if (goal() == Goal::shortest) return members.movesLeft ? Measure::movesInAll : Measure::none;
  if (goal() == Goal::best && members.bound) return Measure::bound;
  const bool sorts = options_.order == Order::bestFirst || options_.order == Order::beam;
  if (!sorts) return Measure::none;
  if (goal() != Goal::best && members.movesLeft) return Measure::movesLeft;
  if (members.bound) return Measure::bound;
  return members.costSoFar ? Measure::costSoFar : Measure::none;
}

bool WatchedSearch::provesOptimum(const Result<runtime::Answer>& result) const {
  if (result.status != Status::exhausted || !result.value.best) return false;
  return !question_.doubtsOptimum || !question_.doubtsOptimum(result.value.best->cost);
}

bool WatchedSearch::hasIndependentSubtrees() const {
  const bool visitsAll = goal() == Goal::count || goal() == Goal::list;
  const bool stopsEarly = options_.solutionLimit || options_.nodeLimit;
  const bool isOneWalk = runtime::isOneWalk(query(), options_);
  return visitsAll && !stopsEarly && isOneWalk && !query().remembers(options_);
}

Result<runtime::Answer> WatchedSearch::run(runtime::Watcher& watcher) const {
  return runtime::run(query(&watcher), options_);
}

runtime::Query WatchedSearch::query(runtime::Watcher* watcher) const {
  runtime::Query query = runtime::queryOn(root_, goal(), watcher);
  query.betterThan = question_.betterThan;
  query.k = question_.k;
  query.mayShareState = question_.mayShareState;
  return query;
}

}  // namespace backtrack::pictures
