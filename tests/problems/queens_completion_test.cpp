#include "support/files.hpp"

#include <backtrack/calls.hpp>
#include <backtrack/problems/queens.hpp>
#include <backtrack/values/random.hpp>

#include <algorithm>
#include <numeric>

namespace queens_completion_test {

using namespace backtrack;

QueensBoard withRandomGivens(int n, int givens) {
  QueensBoard board(n);
  Random random(n);
  while (std::ssize(board.givens()) < givens) {
    const Square square{static_cast<int>(random.below(n)), static_cast<int>(random.below(n))};
    if (board.permits(square)) board.place(square);
  }
  return board;
}

/// The first `rows` rows are blocked after their first `columns` columns.
QueensBoard withCorner(int n, int rows, int columns) {
  QueensBoard board(n);
  for (int row = 0; row < rows; ++row) {
    for (int column = columns; column < n; ++column) board.block({row, column});
  }
  return board;
}

void expectCompleted(const QueensBoard& board, const Result<std::optional<Placement>>& found) {
  ASSERT_TRUE(found.value);
  EXPECT_EQ(findFault(*found.value, board), std::nullopt);
}

/// Whether the rows can have different columns, were there no diagonals.
bool hasMatching(const QueensBoard& board) {
  Placement columns(board.size());
  std::iota(columns.begin(), columns.end(), 0);
  do {
    int row = 0;
    while (row < board.size() && board.permits({row, columns[row]})) ++row;
    if (row == board.size()) return true;
  } while (std::ranges::next_permutation(columns).found);
  return false;
}

TEST(QueensCompletion, RandomBoardsAgreeWithTheFullSearch) {
  Random random(3);
  int solvable = 0;
  int obstructed = 0;
  for (int round = 0; round < 300; ++round) {
    const int n = 4 + round % 3;
    QueensBoard board = withRandomGivens(n, round % 5 / 4);
    for (std::size_t blocks = random.below(n * n * 3 / 2); blocks > 0; --blocks) {
      board.block({static_cast<int>(random.below(n)), static_cast<int>(random.below(n))});
    }
    SCOPED_TRACE(board.identity());
    const auto expected = first(MrvQueens(board)).value;
    EXPECT_EQ(findObstacle(board).has_value(), !hasMatching(board));
    const auto repaired = completeQueens(board);
    if (expected) {
      expectCompleted(board, repaired);
    } else {
      EXPECT_TRUE(!repaired.value && repaired.status == Status::exhausted);
    }
    solvable += expected ? 1 : 0;
    obstructed += hasMatching(board) ? 0 : 1;
  }
  EXPECT_GT(std::min(solvable, obstructed), 30);
}

TEST(QueensCompletion, AnObstacleNamesTheFewestLines) {
  EXPECT_EQ(findObstacle(withCorner(40, 16, 15)), "rows 1 to 16 have only 15 columns");
  EXPECT_EQ(findObstacle(withCorner(40, 2, 1)), "rows 1 and 2 have only 1 column");
  EXPECT_EQ(findObstacle(withCorner(40, 38, 37)), "columns 38 to 40 have only 2 rows");
  EXPECT_EQ(findObstacle(withCorner(40, 40, 39)), "column 40 has no free square");
  EXPECT_EQ(findObstacle(withCorner(40, 3, 0)), "row 1 has no free square");
  EXPECT_EQ(findObstacle(withCorner(40, 16, 16)), std::nullopt);
}

TEST(QueensCompletion, ALargeBoardKeepsItsGivensAndBlocks) {
  QueensBoard board = withRandomGivens(30'000, 3'000);
  const Placement before = completeQueens(board).value.value();
  for (const int row : board.openRows()) board.block({row, before[row]});
  expectCompleted(board, completeQueens(board));
}

TEST(QueensCompletion, LocalSearchFindsTheFewFreeSquaresOfTightRows) {
  const QueensBoard board = withCorner(500, 10, 10);
  expectCompleted(board, minConflictsQueens(board));
}

TEST(QueensCompletion, ATrapOnABoardTooLargeToScoreIsProved) {
  const QueensBoard board = withCorner(MrvQueens::maxSize + 1, 3, 3);
  const auto found = first(MrvQueens(board), {.nodeLimit = 100});
  EXPECT_EQ(found.value, std::nullopt);
  EXPECT_EQ(found.status, Status::exhausted);
}

TEST(QueensCompletion, MrvKeepsItsBoardUnlessItsPatienceEnds) {
  const QueensBoard easy = withRandomGivens(200, 20);
  EXPECT_EQ(completeQueensMrvFirst(easy, {.threads = 2}).value, first(MrvQueens(easy)).value);
  EXPECT_EQ(completeQueensMrvFirst(withCorner(200, 3, 3)).status, Status::exhausted);

  QueensBoard stairs(200);
  for (int row = 0; row < 55; ++row) stairs.place({row, 2 * row + 1});
  EXPECT_EQ(first(MrvQueens(stairs), {.nodeLimit = 2'000}).status, Status::nodeLimit);
  const auto found = completeQueensMrvFirst(stairs, {}, 1'000);
  expectCompleted(stairs, found);
  EXPECT_EQ(found.value, completeQueens(stairs).value);
}

TEST(QueensCompletion, HeedsTheLimits) {
  backtrack::StopSource stop;
  stop.request_stop();
  EXPECT_EQ(completeQueens(withRandomGivens(50'000, 1), {.stopToken = stop.get_token()}).status,
            Status::canceled);
  EXPECT_EQ(completeQueens(withRandomGivens(50'000, 1), {.timeLimit = Seconds(0)}).status,
            Status::timeLimit);
}

TEST(QueensCompletion, HeedsTheLimitsWhileItPrepares) {
  const QueensBoard obstructed = withCorner(1000, 300, 299);
  ASSERT_EQ(completeQueens(obstructed).status, Status::exhausted);
  EXPECT_EQ(completeQueens(obstructed, {.timeLimit = Seconds(0)}).status, Status::timeLimit);
  EXPECT_EQ(sampleQueens(obstructed, 1, {.timeLimit = Seconds(0)}).status, Status::timeLimit);

  int polls = 0;
  const MrvQueens scored(withRandomGivens(100, 1), [&polls] { ++polls; });
  EXPECT_EQ(polls, 99);
}

// Local search gives up on many of these, which leaves them to the last stage.
TEST(QueensCompletion, GivesTheSameAnswerHoweverOftenItIsStopped) {
  int foundByTree = 0;
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    QueensBoard board(10);
    for (int block = 0; block < 45; ++block) {
      board.block({static_cast<int>(random.below(10)), static_cast<int>(random.below(10))});
    }
    const auto whole = completeQueens(board);
    if (whole.value && !minConflictsQueens(board).value) ++foundByTree;

    Options options{.nodeLimit = 1 + random.below(60)};
    Snapshot saved;
    options.onSnapshot = [&saved](const Snapshot& snapshot) { saved = snapshot; };
    while (isPartial(completeQueens(board, options).status)) options.resume = saved;
    options.resume = saved;
    ASSERT_EQ(completeQueens(board, options).value, whole.value) << trial;
  }
  EXPECT_GT(foundByTree, 0);
}

}  // namespace queens_completion_test
