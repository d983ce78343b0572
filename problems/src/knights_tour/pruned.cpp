#include <backtrack/problems/knights_tour/pruned.hpp>

namespace backtrack {
namespace {

/// A closed tour goes first where it is far from its start, so that it ends near it.
std::vector<int> knightRanks(const KnightBoard& board, TourRules rules) {
  const CellPosition start = board.positionOf(rules.start.value_or(0));
  std::vector<int> ranks;
  for (int square = 0; square < board.squares(); ++square) {
    const int down = board.positionOf(square).row - start.row;
    const int across = board.positionOf(square).column - start.column;
    ranks.push_back(rules.isClosed ? -(down * down + across * across) : -board.remoteness(square));
  }
  return ranks;
}

}  // namespace

PrunedKnightsTour::PrunedKnightsTour(const KnightBoard& board, TourRules rules)
    : PrunedHamiltonian(board.graph(), rules.isClosed ? Shape::cycle : Shape::directedPath,
                        rules.start, knightRanks(board, rules)),
      board_(board),
      isClosed_(rules.isClosed),
      obstacle_(board.obstacle(rules.isClosed).value_or("")) {}

}  // namespace backtrack
