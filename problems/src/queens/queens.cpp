#include <backtrack/core.hpp>
#include <backtrack/problems/queens.hpp>

namespace backtrack {

std::vector<std::vector<std::string>> solveNQueens(int n) {
  std::vector<std::vector<std::string>> boards;
  forEach(BitmaskQueens(n), [&](const Placement& queens) { boards.push_back(toRows(queens)); });
  return boards;
}

std::uint64_t totalNQueens(int n) {
  return n < smallestSplitSize ? count(BitmaskQueens(n)).value : count(SplitQueens(n)).value;
}

}  // namespace backtrack
