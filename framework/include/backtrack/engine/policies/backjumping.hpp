// Goes back to the latest move that has a part in a failure, and counts consistency checks.
#pragma once

#include <backtrack/conflict_set.hpp>
#include <backtrack/engine/policy.hpp>
#include <backtrack/options.hpp>
#include <backtrack/problem.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::detail {

/// Gaschnig's rule jumps only from a node whose candidates all fail at once. Prosser's also hands
/// the conflicts of a subtree up, and so can jump from any node.
class Backjumping : public Observer {
 public:
  explicit Backjumping(BacktrackingRule rule) : rule_(rule) {}

  bool isOn() const { return rule_ != BacktrackingRule::chronological; }

  /// For a task that is loaded. What happened earlier at its nodes is not known.
  void standAt(std::size_t nodes) { path_.assign(nodes, {ConflictSet::everything()}); }

  void entered(const auto& /*problem*/) {
    if (isOn()) path_.emplace_back();
  }
  template <class P>
  void rejected(const P& problem, const MoveOf<P>& move) {
    if (isOn()) blame(problem, move);
  }
  void applying(const auto& problem, const auto& /*move*/) {
    if (isOn()) branch(problem);
  }
  template <class P>
  void deadEnd([[maybe_unused]] const P& problem) {
    if constexpr (HasConflictsHere<P>) {
      if (isOn() && !path_.back().conflicts && detail::has(problem).conflictsHere)
        path_.back().conflicts = problem.conflictsHere();
    }
  }
  bool found(const auto& /*problem*/, const auto& /*solution*/) {
    if (isOn()) path_.back().conflicts = ConflictSet::everything();
    return true;
  }

  const ConflictSet* jumpsBack(const auto& /*problem*/) { return isOn() ? leave() : nullptr; }

 private:
  struct Node {
    std::optional<ConflictSet> conflicts;  ///< none at a node that is pruned, or fails untold
    bool hasCandidates = false;
  };

  // These are out of line, so that the loop stays small while the policy is off.
  [[gnu::noinline]] const ConflictSet* leave() {
    const Node child = std::move(path_.back());
    path_.pop_back();
    ConflictSet below = child.conflicts.value_or(ConflictSet::everything());
    ConflictSet& here = path_.back().conflicts.value();
    const bool lastMoveHasPart = below.removeFrom(path_.size() - 1);
    if (!lastMoveHasPart) {
      here = std::move(below);
      return &here;
    }
    const bool handsUp = rule_ == BacktrackingRule::conflict || !child.hasCandidates;
    here.merge(handsUp ? below : ConflictSet::everything());
    return nullptr;
  }

  template <class P>
  [[gnu::noinline]] void blame(const P& problem, const MoveOf<P>& move) {
    branch(problem).merge(problem.conflictsOf(move));
  }

  /// The node on top, at which a candidate is being tried.
  template <class P>
  [[gnu::noinline]] ConflictSet& branch([[maybe_unused]] const P& problem) {
    Node& node = path_.back();
    node.hasCandidates = true;
    if constexpr (HasConflictsHere<P>) {
      if (!node.conflicts) node.conflicts = problem.conflictsHere();
    }
    return node.conflicts ? *node.conflicts : node.conflicts.emplace();
  }

  BacktrackingRule rule_;
  std::vector<Node> path_;
};

struct CheckCounter : Observer {
  std::uint64_t* checks;  ///< null if they are not wanted

  void rejected(const auto& problem, const auto& move) const { applying(problem, move); }

  template <class P>
  void applying([[maybe_unused]] const P& problem, [[maybe_unused]] const MoveOf<P>& move) const {
    if constexpr (HasChecksOf<P>) {
      if (checks != nullptr) *checks += problem.checksOf(move);
    }
  }
  template <class P>
  void entered([[maybe_unused]] const P& problem) const {
    if constexpr (HasChecksHere<P>) {
      if (checks != nullptr) *checks += problem.checksHere();
    }
  }
};

}  // namespace backtrack::detail
