// A problem with its type erased, which every call takes. Watching, checking and estimating are
// compiled once, against this. A move is an index among the candidates.
#pragma once

#include <backtrack/conflict_set.hpp>
#include <backtrack/contract/diagnostics.hpp>
#include <backtrack/contract/interruption.hpp>
#include <backtrack/engine/memo/key_trial.hpp>
#include <backtrack/engine/memo/keys.hpp>
#include <backtrack/engine/mover.hpp>
#include <backtrack/engine/moves.hpp>
#include <backtrack/engine/policies/threshold.hpp>
#include <backtrack/problem.hpp>
#include <backtrack/rounds/root.hpp>
#include <backtrack/runtime/state/any_key.hpp>
#include <backtrack/runtime/state/shuffle.hpp>
#include <backtrack/values/any_value.hpp>
#include <backtrack/values/task.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::runtime {

/// True for a problem that can be copied. Any other is a compile error that names the fix.
template <class P>
consteval bool diagnose() {
  return detail::diagnoseCopyable<P>();
}

class OwnSearch;

/// A class that derives from such a problem may have changed it, and so keeps to its tree.
template <class P>
concept HasOwnSearch =
    std::same_as<decltype(&P::ownSearch), std::shared_ptr<const OwnSearch> (P::*)() const>;

/// Sums of the same numbers in another order differ in their last digits, and a bound may pass a
/// cost by as much. The allowance is capped, so that large amounts that are a cent apart never tie.
template <std::floating_point Number>
Number withRoundingError(Number cost) {
  constexpr auto share = static_cast<Number>(std::same_as<Number, float> ? 1e-6 : 1e-10);
  constexpr auto most = static_cast<Number>(0.001);
  const Number size = cost < 0 ? -cost : cost;
  return cost + std::min(share * size, most);
}

struct Children {
  std::vector<std::size_t> allowed;
  std::size_t rejected = 0;
};

class State {
 public:
  virtual ~State() = default;

  /// Its root is the node at which this one stands.
  virtual std::unique_ptr<State> copy() const = 0;

  /// A copy of this root that is the root of the round's tree.
  std::unique_ptr<State> rootOf(const Round& round,
                                const detail::Interrupter* interrupter = nullptr) const {
    std::unique_ptr<State> root = copy();
    root->interruptBy(interrupter);
    root->prepareRoot(round);
    if (round.seed) root->shuffle.start(*round.seed);
    return root;
  }

  /// The number of candidates, which is Task::noEnd if they never end.
  virtual std::size_t width() = 0;
  virtual bool allows(std::size_t move) = 0;
  virtual void apply(std::size_t move) = 0;
  virtual void undo() = 0;
  virtual bool isComplete() const = 0;
  virtual std::size_t depth() const = 0;

  /// The value of a complete node.
  virtual AnyValue solution() const = 0;

  // Where the problem lacks the member, the first three give 1, 1 and 0, and the others no value.
  virtual std::uint64_t multiplicity() const = 0;
  virtual std::uint64_t movesToGo() const = 0;
  virtual std::uint64_t effort() const = 0;
  virtual AnyValue cost() const = 0;
  virtual AnyValue bound() const = 0;
  virtual AnyValue costSoFar() const = 0;
  virtual AnyKey stateKey() const = 0;  ///< it holds the resources too

  /// For Round::betterThan; none without `requireBetterThan`.
  virtual std::optional<std::uint64_t> bitsOf(const AnyValue& cost) const = 0;

  /// A cost just above this one, with `requireBetterThan`; else no value.
  virtual AnyValue costAbove(const AnyValue& cost) const = 0;

  /// The highest cost that ties with this one. Only a floating-point cost has one besides itself.
  virtual AnyValue highestTie(const AnyValue& cost) const = 0;

  virtual Lesson lessonLearned() const = 0;
  virtual std::optional<std::size_t> culprit() const = 0;

  // Where the problem lacks the member, these give no move and 0.
  virtual ConflictSet conflictsOf(std::size_t move) = 0;
  virtual ConflictSet conflictsHere() const = 0;
  virtual std::uint64_t checksOf(std::size_t move) = 0;
  virtual std::uint64_t checksHere() const = 0;

  /// Null for most problems; see own_search.hpp.
  virtual std::shared_ptr<const OwnSearch> ownSearch() const { return nullptr; }

  /// Throws if stored paths might be those of another tree of this problem.
  virtual void requireNamedTree() const = 0;

  /// Among the candidates from `first` up to `end`.
  Children children(std::size_t first = 0, std::size_t end = Task::noEnd) {
    Children result;
    const std::size_t last = std::min(end, width());
    for (std::size_t move = first; move < last; ++move) {
      if (allows(move)) {
        result.allowed.push_back(move);
      } else {
        ++result.rejected;
      }
    }
    return result;
  }

  bool hasChildBefore(std::size_t end) {
    for (std::size_t move = 0; move < std::min(end, width()); ++move) {
      if (allows(move)) return true;
    }
    return false;
  }

  /// Throws std::invalid_argument unless these are moves of the tree.
  void follow(const Path& moves) {
    for (const std::size_t move : moves) {
      detail::requireFit(move < width() && allows(move));
      apply(move);
    }
  }

  void rewind() {
    while (depth() > 0) undo();
  }

  detail::Members members{};

 protected:
  virtual void interruptBy(const detail::Interrupter* interrupter) = 0;
  virtual void prepareRoot(const Round& round) = 0;

  Shuffle shuffle;
};

/// A node's candidates, and the one among them that was last asked for.
template <class Cursor>
struct Choice {
  Cursor all{};
  Cursor rest{};
  bool isOpen = false;
};

/// All that a State does with its problem, but for copying it.
template <class P, class Interface>
class StateBase : public Interface {
 public:
  explicit StateBase(P problem) : problem_(std::move(problem)) {
    this->members = detail::has(problem_);
    if (detail::hasTooLongKey(problem_)) this->members.stateKey = false;
  }

  void requireNamedTree() const final {
    if constexpr (requires { problem_.requireNamedTree(); }) problem_.requireNamedTree();
  }

  std::shared_ptr<const OwnSearch> ownSearch() const final {
    if constexpr (HasOwnSearch<P>) return problem_.ownSearch();
    return nullptr;
  }

  std::size_t width() final {
    if (!choice_.isOpen && !detail::isLeaf(problem())) {
      const Cursor parent = path_.empty() ? Cursor{} : path_.back().all;
      choice_.all = moves_.open(problem().candidates(), parent);
      choice_.rest = choice_.all;
    }
    choice_.isOpen = true;
    return choice_.all.size();
  }

  bool allows([[maybe_unused]] std::size_t move) final {
    if constexpr (HasAllows<P>) return problem().allows(moveAt(move));
    return true;
  }

  void apply(std::size_t move) final {
    mover_.apply(problem_, moveAt(move));
    this->shuffle.descend(move);
    path_.push_back(choice_);
    choice_ = {};
  }

  void undo() final {
    choice_ = path_.back();
    path_.pop_back();
    this->shuffle.ascend();
    mover_.undo(problem_, moves_.front(choice_.rest));
  }

  bool isComplete() const final { return problem_.isComplete(); }
  std::size_t depth() const final { return path_.size(); }
  AnyValue solution() const final { return AnyValue::of(typedSolution()); }

  std::uint64_t multiplicity() const final {
    if constexpr (HasMultiplicity<P>) return static_cast<std::uint64_t>(problem_.multiplicity());
    return 1;
  }
  std::uint64_t effort() const final {
    if constexpr (HasEffort<P>) return static_cast<std::uint64_t>(problem_.effort());
    return 0;
  }
  AnyValue cost() const final {
    if constexpr (HasCost<P>) return AnyValue::ordered(problem_.cost());
    return {};
  }
  AnyValue bound() const final {
    if constexpr (HasBound<P>) return AnyValue::ordered(problem_.bound());
    return {};
  }
  std::uint64_t movesToGo() const final { return detail::movesToGo(problem_); }
  AnyValue costSoFar() const final {
    if constexpr (HasCostSoFar<P>) return AnyValue::ordered(problem_.costSoFar());
    return {};
  }
  AnyKey stateKey() const final {
    if constexpr (HasResources<P>) {
      return AnyKey::withResources<detail::Keys<P>>(detail::Keys<P>::of(problem_));
    } else if constexpr (HasStateKey<P>) {
      return AnyKey::of(detail::Keys<P>::of(problem_));
    } else {
      return {};
    }
  }
  std::optional<std::uint64_t> bitsOf([[maybe_unused]] const AnyValue& cost) const final {
    if constexpr (HasRequireBetterThan<P>) return detail::bitsOf(cost.as<CostOf<P>>());
    return std::nullopt;
  }
  AnyValue costAbove([[maybe_unused]] const AnyValue& cost) const final {
    if constexpr (HasRequireBetterThan<P>) {
      using Limits = std::numeric_limits<CostOf<P>>;
      const auto value = cost.as<CostOf<P>>();
      constexpr int stepsPerSize = 65'536;  // a float can still tell such a step
      const auto size = value < 0 ? 1 - value : 1 + value;
      const auto step = Limits::is_integer ? 1 : size / stepsPerSize;
      if (value < Limits::max()) return AnyValue::ordered(static_cast<CostOf<P>>(value + step));
    }
    return {};
  }
  AnyValue highestTie(const AnyValue& cost) const final {
    if constexpr (HasCost<P>) {
      if constexpr (std::floating_point<CostOf<P>>)
        return AnyValue::ordered(withRoundingError(cost.as<CostOf<P>>()));
    }
    return cost;
  }
  Lesson lessonLearned() const final {
    if constexpr (Learns<P>) return problem_.lessonLearned();
    return {};
  }
  std::optional<std::size_t> culprit() const final {
    if constexpr (Learns<P>) return problem_.culprit();
    return std::nullopt;
  }
  ConflictSet conflictsOf([[maybe_unused]] std::size_t move) final {
    if constexpr (HasConflictsOf<P>) return problem().conflictsOf(moveAt(move));
    return {};
  }
  ConflictSet conflictsHere() const final {
    if constexpr (HasConflictsHere<P>) return problem_.conflictsHere();
    return {};
  }
  std::uint64_t checksOf([[maybe_unused]] std::size_t move) final {
    if constexpr (HasChecksOf<P>) return problem().checksOf(moveAt(move));
    return 0;
  }
  std::uint64_t checksHere() const final {
    if constexpr (HasChecksHere<P>) return problem_.checksHere();
    return 0;
  }

  const P& problem() const { return problem_; }

  /// A cursor only goes forward, so it starts again for a move that it has passed.
  [[gnu::noinline]] decltype(auto) moveAt(std::size_t move) {
    const std::size_t left = width() - this->shuffle.candidateAt(move, width());
    if (choice_.rest.size() < left) choice_.rest = choice_.all;
    choice_.rest.skip(choice_.rest.size() - left);
    return moves_.front(choice_.rest);
  }

  SolutionOf<P> typedSolution() const {
    if constexpr (HasSolution<P>) {
      return problem_.solution();
    } else {
      SolutionOf<P> applied;
      for (const Choice<Cursor>& choice : path_) applied.push_back(moves_.front(choice.rest));
      return applied;
    }
  }

 private:
  using Cursor = typename detail::MovesOf<P>::Cursor;

  void interruptBy(const detail::Interrupter* interrupter) final {
    detail::interruptBy(problem_, interrupter);
  }
  void prepareRoot(const Round& round) final { detail::prepareRoot(problem_, round); }

  P problem_;
  detail::Mover<P> mover_;
  detail::MovesOf<P> moves_;
  std::vector<Choice<Cursor>> path_;
  Choice<Cursor> choice_;
};

template <class P>
class StateOf final : public StateBase<P, State> {
 public:
  using StateBase<P, State>::StateBase;

  std::unique_ptr<State> copy() const override {
    return std::unique_ptr<State>(new StateOf(this->problem()));
  }
};

}  // namespace backtrack::runtime
