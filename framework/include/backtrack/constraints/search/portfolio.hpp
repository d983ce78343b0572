// The job behind `first` and `best` of a Solver. Its searchers each run one epoch, from the same
// best solution, and then exchange what they have found. Their results count in a fixed order, and
// work is shared by counts, so threads only change how soon the answer comes.
#pragma once

#include <backtrack/constraints/search/bound_probe.hpp>
#include <backtrack/constraints/search/lane.hpp>
#include <backtrack/constraints/search/portfolio_state.hpp>
#include <backtrack/constraints/search/prover.hpp>
#include <backtrack/runtime/job.hpp>
#include <backtrack/runtime/query.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::csp {

class Portfolio final : public runtime::Job {
 public:
  Portfolio(std::vector<Lane> lanes, std::vector<Prover> provers, BoundProbe probe,
            std::size_t variableCount, const runtime::Query& query, const Options& options,
            const runtime::Deadline& deadline)
      : lanes_(std::move(lanes)),
        provers_(std::move(provers)),
        probe_(std::move(probe)),
        query_(query),
        options_(options),
        interrupter_(deadline),
        agreed_{.seeksFirst = seeksFirst(), .ticksPerShare = firstTicks} {
    if (query.betterThan) agreed_.best = Incumbent{saturated(query.betterThan.as<Value>())};
    agreed_.shown = agreed_.best;
    std::uint64_t nodesBefore = 0;
    if (options.resume && !options.resume->jobState.empty()) {
      restore(options.resume->jobState, variableCount);
      nodesBefore = options.resume->statistics.nodes;
    }
    best_ = agreed_.best;
    // The epoch in which the last run stopped begins again, and its nodes are not charged twice.
    if (options.nodeLimit) maxNodes_ = nodesBefore + std::min(*options.nodeLimit, unlimited);
  }

  runtime::Answer answer() const {
    const std::optional<Incumbent> best = isOver() ? best_ : bestOfAll();
    const bool hasSolution = best && !best->values.empty();
    if (seeksFirst()) return {.total = hasSolution && isOver() ? 1U : 0U, .best = {}};
    return {.total = statistics().solutions,
            .best = hasSolution ? rendered(*best) : nullptr,
            .bound = bound()};
  }

  /// Once the search is over, what later lanes have done meanwhile does not count.
  Statistics statistics() const {
    Statistics all = agreed_.statistics;
    if (agreed_.isOver) return all;
    for (const Lane& lane : lanes_) all += lane.report.statistics;
    if (seeksFirst()) all.solutions = 0;
    return all;
  }

  /// Lanes that ran side by side would spend a node limit differently in each run.
  unsigned workers() const override {
    if (options_.nodeLimit) return 1;
    return std::min(options_.threads, static_cast<unsigned>(lanes_.size() + provers_.size()));
  }

  std::optional<Status> ending() const override {
    if (isOver()) return hasFirst() ? Status::solutionLimit : Status::exhausted;
    if (!agreed_.isOver && statistics().nodes >= maxNodes_) return Status::nodeLimit;
    return std::nullopt;
  }

  runtime::Work work(runtime::Turn& turn) override {
    const auto canRun = [](const Lane& lane) {
      return lane.share > 0 && !lane.isBusy && !lane.report.isOver;
    };
    const auto lane = std::ranges::find_if(lanes_, canRun);
    const auto canProve = [](const Prover& prover) { return !prover.isBusy && !prover.isDone(); };
    const auto prover = std::ranges::find_if(provers_, canProve);
    if (agreed_.isOver) return runtime::Work::none;
    if (best_ && !seeksFirst() && hasLasted() && !probe_.isBusy && !probe_.isDone()) {
      runProbe(turn);
    } else if (lane != lanes_.end()) {
      runSlice(*lane, turn);
    } else if (prover != provers_.end() && hasLasted()) {
      runSlice(*prover, turn);
    } else {
      return runtime::Work::none;
    }
    countResults();
    if (!agreed_.isOver && provedCost_ >= (best_ && !seeksFirst() ? best_->cost : beyondValues))
      end(statistics());
    return news_.empty() && !agreed_.isOver ? runtime::Work::done : runtime::Work::awaitsDelivery;
  }

  bool deliver(runtime::Lock& lock) override {
    if (news_.empty()) return false;
    const std::vector<Incumbent> news = std::exchange(news_, {});
    isDelivering_ = true;
    lock.unlock();
    for (const Incumbent& solution : news) {
      if (query_.show) query_.show(rendered(solution)->value);
      if (query_.onImprovement) query_.onImprovement(*rendered(solution));
    }
    lock.lock();
    isDelivering_ = false;
    return true;
  }

  /// After a limit, the best solution may be one that still waits for its turn.
  void finish(runtime::Lock& lock) override {
    if (seeksFirst()) return;
    if (!agreed_.isOver && bestOfAll()) announce(*bestOfAll());
    deliver(lock);
  }

  Snapshot snapshot(runtime::Lock& lock, const runtime::Occasion& occasion) override {
    // A saved search must not owe anyone a solution, and more may come during a delivery.
    while (!news_.empty()) deliver(lock);
    Snapshot snapshot{.statistics = statistics(), .total = statistics().solutions};
    if (!seeksFirst()) {
      const std::optional<Incumbent> best = bestOfAll();
      if (best && !best->values.empty())
        snapshot.progress.cost = runtime::AnyValue::ordered(best->cost);
      snapshot.progress.bound = bound();
    }
    if (occasion.isForSaving) snapshot.jobState = saved();
    return snapshot;
  }

 private:
  /// A long propagation ends at the deadline, and when another lane has ended the search.
  struct Interrupter final : detail::Interrupter {
    explicit Interrupter(const runtime::Deadline& limits) : deadline(limits) {}
    bool isDue() const override {
      return isMoot.load(std::memory_order_relaxed) || deadline.isDue();
    }

    const runtime::Deadline& deadline;
    std::atomic<bool> isMoot = false;
  };

  // Short epochs pass a solution on soon, and lose little at a stop. Long ones spend less on setup.
  static constexpr std::uint64_t firstTicks = 12'000;
  static constexpr std::uint64_t usualTicks = 800'000;

  bool seeksFirst() const { return query_.goal == runtime::Goal::list; }

  /// A short search gets no provers, which would cost memory and make its counters vary.
  bool hasLasted() const { return agreed_.ticksPerShare >= usualTicks; }

  bool hasFirst() const { return seeksFirst() && best_.has_value(); }
  bool isOver() const { return agreed_.isOver && news_.empty() && !isDelivering_; }

  std::optional<Incumbent> bestOfAll() const {
    std::optional<Incumbent> best = agreed_.shown;
    for (const Lane& lane : lanes_) {
      if (!lane.report.found.empty() && beats(lane.report.found.back(), best))
        best = lane.report.found.back();
    }
    return best;
  }

  runtime::AnyValue bound() const {
    Value least =
        agreed_.isOver ? beyondValues : std::max({agreed_.leastCost, provedCost_, probedCost_});
    for (const Lane& lane : lanes_) least = std::max(least, lane.report.leastCost);
    if (const std::optional<Incumbent> best = bestOfAll()) least = std::min(least, best->cost);
    if (least == beyondValues || least == -beyondValues) return {};
    return runtime::AnyValue::ordered(least);
  }

  std::shared_ptr<const runtime::FoundSolution> rendered(const Incumbent& solution) const {
    return runtime::foundSolution({}, runtime::AnyValue::of(solution.values),
                                  runtime::AnyValue::ordered(solution.cost), query_.goal,
                                  query_.render);
  }

  void runSlice(Lane& lane, runtime::Turn& turn) {
    const std::uint64_t nodesLeft = maxNodes_ - statistics().nodes;
    // Another lane may end the search, and store its best, while this one begins its epoch.
    const std::optional<Incumbent> known = lane.report.hasBegun ? std::nullopt : agreed_.best;
    const EpochTerms terms{.best = known,
                           .ticks = lane.share * agreed_.ticksPerShare,
                           .maxNodes = lane.report.statistics.nodes + nodesLeft,
                           .endsAtSolution = seeksFirst()};
    EpochReport report = lane.report;
    if (runUnlocked(lane.isBusy, turn,
                    [&] { runSliceOfEpoch(*lane.searcher, terms, interrupter_, report); }))
      lane.report = std::move(report);
  }

  void runSlice(Prover& prover, runtime::Turn& turn) {
    const std::optional<Incumbent> known = best_;
    const std::uint64_t ticks = 2 * Searcher::usualShare * usualTicks;
    if (runUnlocked(prover.isBusy, turn, [&] { prover.runSlice(known, ticks, interrupter_); }))
      provedCost_ = std::max(provedCost_, prover.leastCost());
  }

  /// Its bound is only shown, so the search is the same with it and without it.
  void runProbe(runtime::Turn& turn) {
    const Value knownCost = best_.value().cost;
    if (runUnlocked(probe_.isBusy, turn, [&] { probe_.step(knownCost, interrupter_); }))
      probedCost_ = probe_.leastCost();
  }

  /// Returns false if the slice was interrupted. Then the run is ending, and its searcher stays
  /// busy.
  static bool runUnlocked(bool& isBusy, runtime::Turn& turn, const auto& slice) {
    isBusy = true;
    turn.wakeWorkers();
    turn.lock().unlock();
    bool isWhole = true;
    try {
      slice();
    } catch (const detail::Interrupted&) {
      isWhole = false;
    }
    turn.lock().lock();
    isBusy = !isWhole;
    return isWhole;
  }

  /// A lane's results count once all lanes before it have finished their epochs.
  void countResults() {
    if (agreed_.isOver) return;
    Statistics counted = agreed_.statistics;
    for (Lane& lane : lanes_) {
      if (lane.share == 0) continue;
      if (lane.isBusy) return;
      for (Incumbent& solution : std::exchange(lane.report.found, {})) {
        if (!beats(solution, best_)) continue;
        announce(solution);
        best_ = std::move(solution);
      }
      counted += lane.report.statistics;
      if (hasFirst() || lane.report.outcome == Outcome::exhausted) {
        end(counted);
        return;
      }
      if (!lane.report.isOver) return;
    }
    agreed_.statistics = counted;
    beginNextEpochs();
  }

  void end(Statistics counted) {
    agreed_.statistics = std::move(counted);
    agreed_.best = best_;
    agreed_.isOver = true;
    interrupter_.isMoot = true;
  }

  void announce(const Incumbent& solution) {
    if (!beats(solution, agreed_.shown)) return;
    agreed_.shown = solution;
    news_.push_back(solution);
  }

  void beginNextEpochs() {
    std::uint64_t setupTicks = 0;
    std::uint64_t shares = 0;
    for (Lane& lane : lanes_) {
      if (lane.report.outcome == Outcome::gaveUp) lane.share = 0;
      if (lane.share > 0) {
        lane.searcher->commit();
        lane.share = lane.searcher->share();
      }
      agreed_.leastCost = std::max(agreed_.leastCost, lane.report.leastCost);
      setupTicks += lane.report.setupTicks;
      shares += lane.share;
      lane.report = {};
    }
    if (shares == 0) {  // The first lane never gives up.
      shares = Searcher::usualShare;
      lanes_.front().share = shares;
    }
    agreed_.best = best_;
    const std::uint64_t longer = std::min(agreed_.ticksPerShare * 3 / 2, usualTicks);
    agreed_.ticksPerShare = std::max(longer, workPerSetup * setupTicks / shares);
  }

  std::vector<std::uint64_t> saved() const {
    WordWriter writer;
    agreed_.save(writer);
    if (agreed_.isOver) return std::move(writer.words);
    for (const Lane& lane : lanes_) {
      writer.number(lane.share);
      lane.searcher->save(writer);
    }
    return std::move(writer.words);
  }

  void restore(const std::vector<std::uint64_t>& words, std::size_t variableCount) {
    WordReader reader(words);
    agreed_.restore(reader, variableCount);
    if (agreed_.isOver) return;
    for (Lane& lane : lanes_) {
      lane.share = reader.below(PortfolioState::maxShare);
      lane.searcher->restore(reader);
    }
    detail::requireFit(reader.isAtEnd() && std::ranges::any_of(lanes_, &Lane::share));
  }

  std::vector<Lane> lanes_;
  std::vector<Prover> provers_;
  BoundProbe probe_;
  const runtime::Query& query_;
  const Options& options_;
  Interrupter interrupter_;
  PortfolioState agreed_;
  std::optional<Incumbent> best_;     // of the results that have counted
  Value provedCost_ = -beyondValues;  // the provers have shown that no solution costs less
  Value probedCost_ = -beyondValues;  // and so has the probe
  std::vector<Incumbent> news_;
  std::uint64_t maxNodes_ = unlimited;
  bool isDelivering_ = false;
};

}  // namespace backtrack::csp
