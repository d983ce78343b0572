// Lists the solutions that tie with an optimum which is already known.
#pragma once

#include <backtrack/engine/memo/rules.hpp>
#include <backtrack/runtime/workers/goals.hpp>

#include <cstddef>
#include <cstdint>

namespace backtrack::runtime {

/// What the table remembers for ties: that a state has none below it at some cost so far. Then it
/// has none at a higher cost either.
///
/// A move below the state may have run into the path. If that cycle raises the cost, no tie takes
/// it on any path, since cutting it out would beat the optimum. If it leaves the cost as it is, the
/// note holds only until the walk leaves a node with a tie. Once a cost has fallen, it is void.
struct NoTies : detail::NoNotes {
  struct Note {
    AnyValue cost;
    std::uint64_t time;
    bool isExact;
  };

  Note noteFor(const AnyProblem& problem, std::size_t depth, const Note* parent) {
    Note note{countsMoves ? AnyValue::ordered(depth) : problem.costSoFar(), now, false};
    if (parent != nullptr && !detail::isProvedAtMost(parent->cost, note.cost)) costsMayFall = true;
    return note;
  }
  void returned(const Note& note, const Note& ofSameKeyAbove) {
    if (!(ofSameKeyAbove.cost < note.cost)) hasFreeCycle = true;
  }
  void foundTie() {
    ++now;
    lastTie = now;
  }
  static bool isExact(const Note& known) { return known.isExact; }
  static bool skipsWorse() { return true; }

  /// A way that is only as dear as its ancestor may lead to a tie.
  static bool isNoDearer(const Note& ofAncestor, const Note& note) {
    return ofAncestor.cost < note.cost;
  }

  bool spares(const Note& known, const Note& note, Note& /*parent*/) const {
    if (!detail::isProvedAtMost(known.cost, note.cost)) return false;
    return known.isExact || (!costsMayFall && known.time >= unbrokenSince);
  }
  bool leaves(Note& note, Note& /*parent*/, detail::Seen seen) {
    const bool hasTie = note.time < lastTie;
    if (!seen.all || (hasTie && hasFreeCycle)) breakWalk();
    note.isExact = countsMoves || seen.allAndNoCycle();
    return seen.all && !hasTie;
  }

  bool countsMoves = false;
  bool costsMayFall = false;
  bool hasFreeCycle = false;
  std::uint64_t lastTie = 0;
};

/// Prunes what must be worse than the optimum, and passes only the ties on to the collector.
template <class Collect>
struct Ties : Observer {
  static constexpr bool addsUpSolutions = true;

  bool found(const AnyProblem& problem, const auto& solution) {
    const bool isWorse = optimum.goal == Goal::shortest ? fewestMoves() < problem.path().size()
                                                        : optimum.cost < problem.cost();
    if (isWorse) return true;
    slice.solutions += 1;
    rule.foundTie();
    return collect.found(problem, solution);
  }

  bool prunes(const AnyProblem& problem) const {
    if (optimum.goal == Goal::shortest) {
      const std::uint64_t moves = problem.path().size() + problem.movesLeft();
      return fewestMoves() < moves && detail::cutFor(Cut::threshold, problem);
    }
    const bool isWorse = problem.state().members.bound && optimum.cost < problem.bound();
    return isWorse && detail::cutFor(Cut::bound, problem);
  }

  std::uint64_t fewestMoves() const { return optimum.cost.as<std::uint64_t>(); }

  const KnownOptimum& optimum;
  NoTies& rule;
  Slice& slice;
  Collect collect;
};

/// It serves AnyProblem. Without `Query::show`, it only counts.
template <class P>
class TieWorker final : public WorkerOn<P, NoTies> {
 public:
  TieWorker(const State& root, const Setup& given, KnownOptimum optimum)
      : WorkerOn<P, NoTies>(root, given), optimum_(std::move(optimum)) {
    this->walk.memo.rule.countsMoves = optimum_.goal == Goal::shortest;
  }

 private:
  void search(const SliceLimits& limits, Slice& slice) override {
    const Show& show = this->setup.show;
    auto* const batch = show ? new Copies<AnyValue, Show>(show) : nullptr;
    slice.batch.reset(batch);
    const auto take = [this, batch](const auto& solution) {
      return batch == nullptr || batch->add(rendered(solution()));
    };
    using Collect = Collector<decltype(take)>;
    this->runSlice(limits, slice,
                   Ties<Collect>{{}, optimum_, this->walk.memo.rule, slice, Collect(limits, take)});
  }

  AnyValue rendered(const AnyValue& solution) const {
    const Render& render = this->setup.render;
    if (!render) return solution;
    return render(solution, optimum_.goal == Goal::best ? this->walk.problem.cost() : AnyValue());
  }

  KnownOptimum optimum_;
};

}  // namespace backtrack::runtime
