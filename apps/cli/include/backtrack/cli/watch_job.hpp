// Runs a search under an observer that tells each event to a Watcher, which knows no problem type.
//
//   struct Printer : Watcher {
//     void see(Event event, const Scene& scene) override {
//       if (event == Event::reject) note(scene.label() + ": " + scene.reason());
//     }
//   };
#pragma once

#include <backtrack/cli/printer.hpp>
#include <backtrack/cli/request.hpp>
#include <backtrack/detail/workers.hpp>
#include <backtrack/grid.hpp>
#include <backtrack/text.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace backtrack::cli {

/// After `apply` comes `enter`, which the root has too.
enum class Event : std::uint8_t { reject, apply, enter, solution, deadEnd, prune, undo };

/// The search at one event. Words and pictures are made only when they are asked for.
class Scene {
 public:
  virtual ~Scene() = default;

  /// At `reject` and `apply`. None if the move cannot be printed.
  virtual std::optional<std::string> label() const = 0;

  /// At `reject` and `prune`.
  virtual std::string reason() const = 0;

  /// None if the problem has no `view`.
  virtual std::optional<View> view() const = 0;

  /// At `solution`: how many the node counts as, and its text unless the problem only counts.
  virtual std::uint64_t multiplicity() const = 0;
  virtual std::optional<std::string> solution(Format format) const = 0;

  struct Cost {
    std::string text;
    std::string json;
  };

  /// At `solution`, in a search for the optimum.
  std::optional<Cost> cost;
  bool isBestSoFar = false;
};

class Watcher {
 public:
  virtual ~Watcher() = default;
  virtual void see(Event event, const Scene& scene) = 0;

  bool skipsSubtree = false;  ///< read after each `enter`
  bool hasSeenEnough = false;
};

/// For one thread.
template <class P, class Printer>
class WatchJob final : public detail::ProblemJob<P> {
 public:
  WatchJob(P root, const Printer& printer, Watcher& watcher, bool optimizes)
      : detail::ProblemJob<P>(std::move(root)), witness_(printer, watcher, optimizes) {}

  detail::Slice runSlice(Search<P>& search, const detail::Allowance& allowance,
                         bool /*alone*/) override {
    witness_.allowance = allowance;
    const std::uint64_t steps = search.run(allowance.steps, witness_);
    return {.steps = steps, .wantsMore = !witness_.watcher.hasSeenEnough};
  }

 private:
  using Move = MoveOf<P>;

  static auto noCost() {
    if constexpr (HasCost<P>) {
      return std::optional<CostOf<P>>();
    } else {
      return nullptr;
    }
  }

  /// The engine's observer, and the scene that it shows to the watcher.
  class Witness final : public Scene {
   public:
    Witness(const Printer& printer, Watcher& audience, bool optimizes)
        : watcher(audience), printer_(printer), optimizes_(optimizes) {}

    void rejected(const P& problem, const Move& move) { tell(Event::reject, problem, &move); }
    void applying(const P& problem, const Move& move) { tell(Event::apply, problem, &move); }
    void entered(const P& problem) { tell(Event::enter, problem); }
    void deadEnd(const P& problem) { tell(Event::deadEnd, problem); }
    void undone(const P& problem, const Move& /*move*/) { tell(Event::undo, problem); }

    /// Pauses at an improvement, as `best` does, so that both visit the same nodes.
    bool found(const P& problem, const auto& value) {
      if constexpr (HasCost<P>) {
        isBestSoFar = optimizes_ && (!best_ || problem.cost() < *best_);
        if (isBestSoFar) best_.emplace(problem.cost());
        if (optimizes_) cost = Cost{toText(problem.cost()), toJson(problem.cost())};
      }
      const SolutionOf<P>& complete = value();
      solution_ = &complete;
      tell(Event::solution, problem);
      return !isBestSoFar && --allowance->solutions > 0 && !allowance->alarm.rang();
    }

    bool prunes(const P& problem) {
      if constexpr (HasBound<P>) {
        if (best_ && !(problem.bound() < *best_)) {
          tell(Event::prune, problem);
          return true;
        }
      }
      return watcher.skipsSubtree;
    }

    std::optional<std::string> label() const override {
      if constexpr (HasDescribe<P> || Printable<Move>) return describeMove(*problem_, *move_);
      return std::nullopt;
    }

    std::string reason() const override {
      if constexpr (HasBound<P>) {
        if (move_ == nullptr) {
          return "the bound " + toText(problem_->bound()) + " cannot beat the best cost so far, " +
                 toText(*best_);
        }
      }
      return explainMove(*problem_, *move_);
    }

    std::optional<View> view() const override {
      if constexpr (HasView<P>) return View(problem_->view());
      return std::nullopt;
    }

    std::uint64_t multiplicity() const override {
      if constexpr (HasMultiplicity<P>) return static_cast<std::uint64_t>(problem_->multiplicity());
      return 1;
    }

    std::optional<std::string> solution([[maybe_unused]] Format format) const override {
      std::optional<std::string> text;
      if constexpr (!HasMultiplicity<P>) printer_(text.emplace(), *solution_, format);
      return text;
    }

    Watcher& watcher;
    std::optional<detail::Allowance> allowance;

   private:
    [[gnu::noinline]] void tell(Event event, const P& problem, const Move* move = nullptr) {
      problem_ = &problem;
      move_ = move;
      if (!watcher.hasSeenEnough) watcher.see(event, *this);
    }

    const Printer& printer_;
    bool optimizes_;
    decltype(noCost()) best_ = noCost();

    // These are valid only during an event.
    const P* problem_ = nullptr;
    const Move* move_ = nullptr;
    const SolutionOf<P>* solution_ = nullptr;
  };

  Witness witness_;
};

}  // namespace backtrack::cli
