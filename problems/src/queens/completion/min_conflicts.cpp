#include "repair_job.hpp"

#include <backtrack/problems/queens/construct.hpp>
#include <backtrack/problems/queens/min_conflicts.hpp>

namespace backtrack {

Result<std::optional<Placement>> minConflictsQueens(int n, const Options& options) {
  return minConflictsQueens(QueensBoard(requireBoardSize(n, maxMinConflictsSize)), options);
}

Result<std::optional<Placement>> minConflictsQueens(const QueensBoard& board,
                                                    const Options& options) {
  const int n = requireBoardSize(board.size(), maxMinConflictsSize);
  if (!hasQueensSolution(n) || board.contradiction()) return {};
  return detail::RepairJob(board, options).run(options);
}

}  // namespace backtrack
