#include "repair_job.hpp"
#include "stop_signal.hpp"

#include <backtrack/calls.hpp>
#include <backtrack/problems/queens/completion.hpp>
#include <backtrack/problems/queens/construct.hpp>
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

using Completion = Result<std::optional<Placement>>;

/// The last stage of `completeQueens`. A snapshot of its tree has no `jobState`, until it has found
/// a solution. Then it holds that as the local search would, and so resumes with the answer.
Completion searchWholeTree(const QueensBoard& board, Options options,
                           const detail::StopSignal& stop) {
  MrvQueens queens(board, stop.thrower());
  std::optional<Placement> found;
  if (options.onSnapshot) {
    options.onSnapshot = [&, save = options.onSnapshot](Snapshot snapshot) {
      if (snapshot.steps == 0) return;  // it would pass for the start of the first stage
      if (found) {
        detail::ConflictRepair solved(board, 0);
        solved.adopt(*found);
        snapshot.jobState = solved.state();
      }
      save(snapshot);
    };
  }
  options.timeLimit = stop.timeLeft();
  options.solutionLimit = 1;
  auto run = forEach(std::move(queens), [&found](const Placement& one) { found = one; }, options);
  return {std::move(found), run.status, std::move(run.statistics)};
}

Completion completeInStages(const QueensBoard& board, Options options,
                            const detail::StopSignal& stop) {
  const std::optional<Snapshot>& resume = options.resume;
  const bool isInLastStage = resume && resume->jobState.empty() && resume->steps > 0;
  if (isInLastStage) return searchWholeTree(board, options, stop);

  if (findObstacle(board, stop.thrower())) return {};
  const int n = requireBoardSize(board.size(), maxMinConflictsSize);
  if (!hasQueensSolution(n) || board.contradiction()) return {};

  detail::RepairJob repair(board, options);
  options.timeLimit = stop.timeLeft();
  Completion repaired = repair.run(options);
  if (!repair.hasGivenUp()) return repaired;

  if (options.nodeLimit) options.nodeLimit = repair.nodesLeft();
  Snapshot start{.statistics = repaired.statistics};
  start.progress.elapsed = stop.elapsed() + (resume ? resume->progress.elapsed : Seconds(0));
  options.resume = std::move(start);
  return searchWholeTree(board, options, stop);
}

}  // namespace

template <>
inline constexpr bool detail::mayShareState<ImpatientMrvQueens> = false;

Result<std::optional<Placement>> completeQueens(const QueensBoard& board, const Options& options) {
  const detail::StopSignal stop(options);
  try {
    return completeInStages(board, options, stop);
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
