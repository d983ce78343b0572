// Watches and steers a search. Derive from Observer and hide the hooks that you need: they are
// bound at compile time, so the others cost nothing. The engine's own policies are observers too.
//
//   struct Printer : backtrack::Observer {
//     void rejected(const Queens&, int column) { std::cout << "not column " << column << '\n'; }
//   };
#pragma once

#include <cstdint>

namespace backtrack {

class ConflictSet;

struct Observer {
  /// `allows` turned the move down.
  static void rejected(const auto& /*problem*/, const auto& /*move*/) {}

  /// The move is about to be applied.
  static void applying(const auto& /*problem*/, const auto& /*move*/) {}

  /// The search has arrived at a node: the root, or the result of the last move.
  static void entered(const auto& /*problem*/) {}

  /// The node is complete, and the problem `extendsComplete`. Return true to leave out both this
  /// solution and all below it.
  static bool skipsSolution(const auto& /*problem*/) { return false; }

  /// The node is complete, and stands for this many solutions.
  static void countedSolutions(std::uint64_t /*solutions*/) {}

  /// The node is complete, and `solution()` returns its value. Return false to pause here.
  static bool found(const auto& /*problem*/, const auto& /*solution*/) { return true; }

  /// Return true to skip everything below this node.
  static bool prunes(const auto& /*problem*/) { return false; }

  /// The node is not complete and has no child.
  static void deadEnd(const auto& /*problem*/) {}

  /// The move has been taken back.
  static void undone(const auto& /*problem*/, const auto& /*move*/) {}

  /// This follows each undo, if the problem has `conflictsOf`. To skip the other candidates of the
  /// node, return the conflicts that doom them.
  static const ConflictSet* jumpsBack(const auto& /*problem*/) { return nullptr; }

  /// If true, the observer adds the solutions up in a type of its own, and the loop does not.
  static constexpr bool addsUpSolutions = false;
};

}  // namespace backtrack
