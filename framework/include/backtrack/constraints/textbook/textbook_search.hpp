// The textbook's search of a model, as a Problem without a cost. A move assigns a value to a
// variable. Derive from it to give a model solutions and pictures of its own.
//
//   struct Puzzle : backtrack::csp::TextbookSearch {
//     backtrack::Grid view() const { ... }
//   };
#pragma once

#include <backtrack/conflict_set.hpp>
#include <backtrack/constraints/kernel/scheduler.hpp>
#include <backtrack/constraints/model/domain_grid.hpp>
#include <backtrack/constraints/model/model.hpp>
#include <backtrack/constraints/textbook/heuristics.hpp>
#include <backtrack/node_facts.hpp>
#include <backtrack/values/linkage.hpp>
#include <backtrack/view.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace backtrack::csp {

/// Every variable that is not given is branched on, even with one value left. A move that empties a
/// domain leads to a dead end.
class TextbookSearch {
 public:
  /// This infers at the root. If `limits` is due before that ends, it throws Interrupted.
  explicit TextbookSearch(Model model, Heuristics heuristics = {},
                          const detail::Interrupter* limits = nullptr);

  std::span<const Assignment> candidates() const {
    return std::span(moves_).subspan(nodes_.back().firstMove);
  }

  /// Inference leaves no value in a domain that this would have to reject.
  bool allows(Assignment move) const {
    return heuristics_.inference != Inference::none || fitsAssignments(move);
  }

  void apply(Assignment move);
  void undo(Assignment move);
  bool isComplete() const { return assignedCount_ == values_.size() && !failed_; }
  const Solution& solution() const { return values_; }

  /// Of the constraints that reject the move, this takes the one that did so soonest.
  ConflictSet conflictsOf(Assignment move) const;

  /// Returns the moves because of which the next variable, or an empty one, has lost values.
  ConflictSet conflictsHere() const;

  std::uint64_t checksOf(Assignment move) const;
  std::uint64_t checksHere() const { return nodes_.back().checks; }

  /// The runner calls this, so that a limit also ends an inference.
  void interruptBy(const detail::Interrupter* interrupter) { scheduler_.interruptBy(interrupter); }

  /// Tells the move and what follows: "x = 1 leaves y {3,4}; all-different on x, y, z empties z".
  std::string describe(Assignment move) const;
  std::string explain(Assignment move) const;
  MoveFacts moveFacts(Assignment move) const;
  NodeFacts nodeFacts() const;
  View view() const;

  const Model& model() const { return *model_; }
  const Domains& domains() const { return domains_; }

  /// Returns whether inference has shown that no solution lies below this node.
  bool hasFailed() const { return failed_; }

 protected:
  // These are `moveFacts` and `nodeFacts` for a class with a view of its own.

  MoveFacts factsOf(Assignment move, const CellFinder& cellOf) const;
  NodeFacts factsHere(const CellFinder& cellOf) const;

 private:
  static constexpr std::size_t notOnPath = SIZE_MAX;

  struct Node {
    std::size_t mark;                ///< of the domains before the move that led here
    std::size_t firstMove;           ///< where its candidates begin in `moves_`
    std::uint64_t checks;            ///< of the inference on the way here
    std::optional<Assignment> move;  ///< none for the root
  };

  bool fitsAssignments(Assignment move) const;
  void openNode(std::size_t mark, std::optional<Assignment> move);
  void record(Assignment move);
  void requireListable() const;

  // These return whether a solution may still exist.
  bool prepareRoot();
  bool prepareRootByAc3();
  bool assign(Assignment move);
  bool runAc3(std::optional<Variable> moved);
  bool survives(const Propagator* broken);

  std::string nameOf(Assignment move) const;
  std::vector<NodeFacts::Step> explainInference(const CellFinder& cellOf) const;

  std::shared_ptr<const Model> model_;
  Heuristics heuristics_;
  Domains domains_;
  Scheduler scheduler_;
  Solution values_;                       // meaningful only for the assigned variables
  std::vector<std::size_t> placeOnPath_;  // of the move that assigned each; a given has none
  std::shared_ptr<const Domains> root_;
  std::uint64_t checks_ = 0;  // since the last node was opened
  std::size_t assignedCount_ = 0;
  std::vector<Assignment> moves_;  // the candidates of each node on the path
  std::vector<Node> nodes_;
  const Propagator* broken_ = nullptr;  // by the latest assignment that failed
  bool failed_ = false;
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/textbook/textbook_search.ipp>
#endif
