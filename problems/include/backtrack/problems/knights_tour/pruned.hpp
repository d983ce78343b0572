// Knight's tours as Hamiltonian cycles or paths, with the foresight of PrunedHamiltonian.
//
//   backtrack::count(backtrack::PrunedKnightsTour(backtrack::KnightBoard(6), {.isClosed = true}));
#pragma once

#include <backtrack/problems/hamiltonian/pruned.hpp>
#include <backtrack/problems/knights_tour/board.hpp>

#include <string>
#include <vector>

namespace backtrack {

class PrunedKnightsTour : public PrunedHamiltonian {
 public:
  PrunedKnightsTour(const KnightBoard& board, TourRules rules);

  std::vector<int> candidates() const {
    return obstacle_.empty() ? PrunedHamiltonian::candidates() : std::vector<int>{};
  }
  bool allows(int square) const { return !solution().empty() || board_.mayStartAt(square); }

  std::string describe(int square) const { return board_.describe(square); }
  std::string explain(int /*square*/) const { return board_.ruleForStarts(); }
  MoveFacts moveFacts(int square) const { return {.cell = board_.positionOf(square)}; }
  NodeFacts nodeFacts() const {
    if (!obstacle_.empty()) return {.failure = obstacle_};
    NodeFacts facts{.failure = PrunedHamiltonian::nodeFacts().failure};
    const std::size_t firstByRule = isClosed_ ? 3 : 2;  // a closed tour's first jump is not sorted
    if (solution().size() >= firstByRule)
      facts.note = board_.choiceWords(solution(), visited(), sparedVertex());
    return facts;
  }
  View view() const {
    return board_.withOnwardJumps(board_.draw(solution(), isClosed_ && isComplete()), solution(),
                                  visited());
  }

 private:
  KnightBoard board_;
  bool isClosed_;
  std::string obstacle_;
};

}  // namespace backtrack
