// Watches and steers a `Search`. Derive from Observer and hide the hooks that you need: they are
// bound at compile time, so the others cost nothing.
//
//   struct Printer : backtrack::Observer {
//     void rejected(const Queens&, int column) { std::cout << "not column " << column << '\n'; }
//   };
#pragma once

namespace backtrack {

struct Observer {
  /// `allows` turned the move down.
  static void rejected(const auto& /*problem*/, const auto& /*move*/) {}

  /// The move is about to be applied.
  static void applying(const auto& /*problem*/, const auto& /*move*/) {}

  /// The search has arrived at a node: the root, or the result of the last move.
  static void entered(const auto& /*problem*/) {}

  /// The node is complete, and `solution()` returns its value. Return false to pause here.
  static bool found(const auto& /*problem*/, const auto& /*solution*/) { return true; }

  /// Return true to skip everything below this node.
  static bool prunes(const auto& /*problem*/) { return false; }

  /// The node is not complete and has no child.
  static void deadEnd(const auto& /*problem*/) {}

  /// The move has been taken back.
  static void undone(const auto& /*problem*/, const auto& /*move*/) {}
};

}  // namespace backtrack
