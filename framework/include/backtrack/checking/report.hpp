// What `backtrack::check` found. It is true in a condition when no law is broken.
//
//   if (auto report = backtrack::check(problem); !report) std::cerr << report;
#pragma once

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

namespace backtrack {

struct Fault {
  enum class Kind : std::uint8_t {
    undo,              ///< `undo` does not restore the state
    varyingMembers,    ///< a const member gives two answers in one state
    sharedState,       ///< a move on a copy changes the original
    repeatedSolution,  ///< two paths lead to the same solution
    bound,             ///< `bound` is above a cost in its subtree
    endlessPath,
    stateKey,           ///< equal keys have different subtrees, or belie `neverCycles`
    resources,          ///< a node cannot do all that one with its key and greater resources can
    movesLeft,          ///< `movesLeft` is above the moves to a solution
    requireBetterThan,  ///< it takes a better solution out of the tree
    conflicts,          ///< a jump would pass over a solution
  };

  Kind kind;
  std::vector<std::string> path;  ///< the moves from the root; the shortest such path found
  std::string explanation;
};

struct CheckReport {
  std::vector<Fault> faults;  ///< the search stops at one, since others may only follow from it
  std::vector<std::string> optionalMembers;
  std::uint64_t nodes = 0;
  std::size_t depth = 0;
  bool coversWholeTree = false;
  bool comparesWholeState = false;      ///< the problem has `==`
  std::vector<std::string> warnings{};  ///< likely mistakes that break no law

  explicit operator bool() const { return faults.empty(); }
};

inline std::ostream& operator<<(std::ostream& out, const CheckReport& report) {
  const auto list = [&out](const std::vector<std::string>& items, const char* separator) {
    for (std::size_t i = 0; i < items.size(); ++i) out << (i > 0 ? separator : "") << items[i];
    out << (items.empty() ? "none\n" : "\n");
  };
  for (const Fault& fault : report.faults) {
    out << "Fault: " << fault.explanation << "\nMoves from the root: ";
    list(fault.path, " > ");
  }
  if (report) out << "No fault found.\n";
  for (const std::string& warning : report.warnings) out << "Warning: " << warning << '\n';
  out << "Checked " << report.nodes << (report.nodes == 1 ? " node" : " nodes") << ", to depth "
      << report.depth << (report.coversWholeTree ? ": the whole tree.\n" : ": part of the tree.\n");
  out << "Optional members: ";
  list(report.optionalMembers, ", ");
  if (!report.comparesWholeState) {
    out << "The problem has no ==, so hidden state went unchecked: only what its members show was "
           "compared.\n";
  }
  return out;
}

}  // namespace backtrack
