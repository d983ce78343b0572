#include "stop_signal.hpp"

#include <backtrack/calls.hpp>
#include <backtrack/problems/queens/completion.hpp>
#include <backtrack/problems/queens/min_conflicts.hpp>
#include <backtrack/problems/queens/mrv.hpp>
#include <backtrack/problems/queens/obstacle.hpp>

#include <exception>
#include <utility>

namespace backtrack {
namespace {

struct OutOfPatience : std::exception {};

/// A limit on nodes would not do, since a move takes time in proportion to the open rows.
class ImpatientMrvQueens : public MrvQueens {
 public:
  ImpatientMrvQueens(const QueensBoard& board, std::int64_t patience,
                     const detail::StopSignal& stop)
      : MrvQueens(board, stop.thrower()),
        rowsLeft_(std::ssize(board.openRows())),
        stepsLeft_(rowsLeft_ * (rowsLeft_ + 1) / 2 + patience) {}

  void apply(int move) {
    stepsLeft_ -= rowsLeft_--;
    if (stepsLeft_ < 0) throw OutOfPatience();
    MrvQueens::apply(move);
  }

  void undo(int move) {
    ++rowsLeft_;
    MrvQueens::undo(move);
  }

 private:
  std::int64_t rowsLeft_;
  std::int64_t stepsLeft_;
};

}  // namespace

template <>
inline constexpr bool detail::mayShareState<ImpatientMrvQueens> = false;

Result<std::optional<Placement>> completeQueens(const QueensBoard& board, const Options& options) {
  const detail::StopSignal stop(options);
  try {
    if (findObstacle(board, stop.thrower())) return {};
    auto found = minConflictsQueens(board, stop.rest());
    if (found.status != Status::nodeLimit) return found;
    MrvQueens queens(board, stop.thrower());
    return first(std::move(queens), stop.rest());
  } catch (const detail::Stopped& stopped) {
    return {.status = stopped.status};
  }
}

Result<std::optional<Placement>> completeQueensMrvFirst(const QueensBoard& board,
                                                        const Options& options,
                                                        std::int64_t patience) {
  if (board.size() > MrvQueens::maxSize) return completeQueens(board, options);
  const detail::StopSignal stop(options);
  try {
    ImpatientMrvQueens queens(board, patience, stop);
    Options alone = stop.rest();
    alone.threads = 1;  // so that patience ends at the same node in every run
    return first(std::move(queens), alone);
  } catch (const detail::Stopped& stopped) {
    return {.status = stopped.status};
  } catch (const OutOfPatience&) {
    return completeQueens(board, stop.rest());
  }
}

}  // namespace backtrack
