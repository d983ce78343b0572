#include "obstacle.hpp"

#include "../shared/constraint_options.hpp"
#include "printing.hpp"

#include <ranges>

namespace backtrack::cli {
namespace {

/// A tree that is only a root. Unlike a direct method, it takes checkpoints, shards and statistics.
struct ObstructedQueens {
  static auto candidates() { return std::views::iota(0, 0); }
  static void apply(int /*move*/) {}
  static void undo(int /*move*/) {}
  static bool isComplete() { return false; }
  static Placement solution() { return {}; }
};

Method obstacleMethod(const QueensInput& input, const Request& request) {
  return search(ObstructedQueens{}, &printQueens,
                input.variant ? queensLayout(*input.variant) : queensLayout(input.board, request));
}

Objection obstacleObjection(const QueensInput& input, const Request& request) {
  if (!input.obstacle) return notForThisInput;
  return lackOfModel(request);
}

}  // namespace

Definition<QueensInput>::Strategy queensObstacleStrategy() {
  return {{"obstacle", "No solution, where a matching or a count of lines proves it",
           "the starting board, on which no move is worth trying"},
          obstacleMethod,
          obstacleObjection};
}

bool prefersObstacle(const QueensInput& input, const Request& request) {
  constexpr int largestQuickSearch = 12;
  return input.obstacle && input.board.size() > largestQuickSearch && !request.watches() &&
         !request.examines() && !request.uses(Shared::backtracking);
}

}  // namespace backtrack::cli
