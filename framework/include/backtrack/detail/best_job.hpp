// Branch and bound. Of two solutions with equal cost, the earlier one in the tree wins, so that the
// answer does not depend on which thread found its solution first.
#pragma once

#include <backtrack/detail/make_as.hpp>
#include <backtrack/detail/workers.hpp>
#include <backtrack/observer.hpp>
#include <backtrack/search.hpp>

#include <memory>
#include <mutex>
#include <optional>
#include <utility>

namespace backtrack::detail {

template <class P>
class BestJob final : public ProblemJob<P> {
 public:
  struct Incumbent {
    CostOf<P> cost;
    Path path;
    SolutionOf<P> solution;
  };

  using ProblemJob<P>::ProblemJob;

  std::shared_ptr<const Incumbent> incumbent() const {
    const std::scoped_lock lock(mutex_);
    return incumbent_;
  }

  std::optional<Path> best() const override {
    const auto known = incumbent();
    return known ? std::optional(known->path) : std::nullopt;
  }

  void offer(const Path& path) override {
    if (best() == path) return;
    Task task = Task::subtree(path);
    if (!task.levels.empty()) ++task.levels.back().next;
    task.levels.push_back({});
    Search<P> search(this->root());
    search.load(task);
    requireFit(search.problem().isComplete());
    keepIfBetter(search);
    search.load({});
  }

  /// Its probes skip what the best solution so far rules out.
  std::unique_ptr<Walker> walker() override { return makeAs<Walker, PruningWalker>(*this); }

  /// A slice ends at each improvement, which is how the other workers come to hear of it.
  Slice runSlice(Search<P>& search, const Allowance& allowance, bool /*alone*/) override {
    const auto known = incumbent();
    Pruner pruner{{}, known.get(), known && search.task().comesAfter(known->path), allowance.alarm};
    Slice slice{.steps = search.run(allowance.steps, pruner)};
    if (pruner.improved) keepIfBetter(search);
    return slice;
  }

 private:
  struct Pruner : Observer {
    const Incumbent* known;
    bool knownComesFirst;
    Alarm alarm;
    bool improved = false;

    bool couldWin(const CostOf<P>& cost) const {
      return known == nullptr || (knownComesFirst ? cost < known->cost : !(known->cost < cost));
    }
    bool found(const P& problem, const auto& /*solution*/) {
      improved = couldWin(problem.cost());
      return !improved && !alarm.rang();
    }
    bool prunes(const P& problem) const {
      if constexpr (HasBound<P>) return !couldWin(problem.bound());
      return false;
    }
  };

  class PruningWalker final : public ProblemWalker<P> {
   public:
    explicit PruningWalker(const BestJob& job) : ProblemWalker<P>(job.root()), job_(job) {}

    Children children(std::size_t first, std::size_t end) override {
      if constexpr (HasBound<P>) {
        const auto known = job_.incumbent();
        const P& problem = this->problem();
        if (known && !problem.isComplete() && !(problem.bound() < known->cost)) return {};
      }
      return ProblemWalker<P>::children(first, end);
    }

   private:
    const BestJob& job_;
  };

  /// The search stands at a complete node.
  void keepIfBetter(Search<P>& search) {
    auto found = std::make_shared<const Incumbent>(
        Incumbent{search.problem().cost(), search.task().node(), search.solution()});
    const std::scoped_lock lock(mutex_);
    if (!incumbent_ || found->cost < incumbent_->cost ||
        (!(incumbent_->cost < found->cost) && found->path < incumbent_->path)) {
      incumbent_ = std::move(found);
    }
  }

  mutable std::mutex mutex_;
  std::shared_ptr<const Incumbent> incumbent_;
};

}  // namespace backtrack::detail
