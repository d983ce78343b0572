// Which trees a job walks, one after another.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/rounds/deepening.hpp>
#include <backtrack/rounds/luby.hpp>
#include <backtrack/rounds/tightening.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/values/random.hpp>
#include <backtrack/values/round.hpp>

#include <cstdint>
#include <optional>

namespace backtrack::detail {

class RoundSequence {
 public:
  RoundSequence(const runtime::Query& job, const Options& options) : job_(job), options_(options) {
    const bool seeksOne = job.goal == runtime::Goal::list && options.solutionLimit == 1U;
    learns_ = job.root.members.lessonLearned && options.order == Order::depthFirst &&
              (job.goal == runtime::Goal::best || (seeksOne && job.root.lessonLearned().budget));
  }

  Round first() const {
    if (deepens()) return firstThreshold(job_.root.isComplete() ? 0 : job_.root.movesToGo());
    const Round round = fromTheTop(0, job_.betterThan);
    return learns_ ? roundAfter(round, job_.root.lessonLearned(), round.betterThan) : round;
  }

  /// Whether there may be more than one.
  bool hasMany() const {
    return deepens() || tightens() || learns_ || options_.order == Order::restarts ||
           options_.order == Order::discrepancy;
  }

  /// Whether a round that has not finished goes no further.
  bool endsEarly(const Round& round, const runtime::FoundSolution* improvement) const {
    if (round.nodesLeft() == 0) return true;
    if (improvement == nullptr) return false;
    return deepens() ? lengthOf(improvement) <= provedMoves(round) : tightens() || round.seed;
  }

  /// None if the search is over. `last` is the slice with which the round ends.
  std::optional<Round> next(const Round& round, const runtime::Slice& last, bool finished,
                            const runtime::FoundSolution* best) const {
    if (deepens()) {
      Round deeper = round;
      return deepen(deeper, finished, lengthOf(best)) ? std::optional(deeper) : std::nullopt;
    }
    if (!finished) {
      const Round fresh =
          fromTheTop(round.number + 1, best != nullptr ? best->cost : job_.betterThan);
      return learns_ ? roundAfter(round, last.lesson.value(), fresh.betterThan) : fresh;
    }
    if (!round.discrepancies || round.leastCut == Round::noCut) return std::nullopt;
    return Round{.number = round.number + 1,
                 .betterThan = round.betterThan,
                 .discrepancies = round.leastCut};
  }

 private:
  static constexpr std::uint64_t nodesPerLubyUnit = 128;

  bool deepens() const {
    return job_.goal == runtime::Goal::shortest && !usesQueue(options_.order);
  }
  bool tightens() const {
    return job_.goal == runtime::Goal::best && job_.root.members.requireBetterThan;
  }

  Round fromTheTop(std::uint64_t number, const runtime::AnyValue& toBeat) const {
    Round round{.number = number};
    if (tightens() && toBeat) round.betterThan = job_.root.bitsOf(toBeat);
    if (options_.order == Order::discrepancy) round.discrepancies = 0;
    if (options_.order == Order::restarts) {
      round.seed = Random(Random(options_.seed).next() + number).next();
      round.budget = nodesPerLubyUnit * luby(number + 1);
    }
    return round;
  }

  const runtime::Query& job_;
  const Options& options_;
  bool learns_;
};

}  // namespace backtrack::detail
