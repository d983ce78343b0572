// The estimates of the sliding puzzle, against a breadth-first search from the goal.
#include <backtrack/core.hpp>
#include <backtrack/problems/sliding_puzzle.hpp>
#include <backtrack/problems/sliding_puzzle/patterns.hpp>
#include <backtrack/values/random.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>
#include <vector>

namespace sliding_puzzle_test {

using namespace backtrack;
using Tiles = std::vector<int>;

Tiles withBlankOn(const TileBoard& board, int square) {
  Tiles tiles = board.tiles;
  std::swap(tiles[board.squareOf(0)], tiles[square]);
  return tiles;
}

std::vector<int> squaresBesideBlank(const TileBoard& board) {
  std::vector<int> squares;
  for (int square = 0; square < board.size(); ++square) {
    if (board.distance(square, board.squareOf(0)) == 1) squares.push_back(square);
  }
  return squares;
}

/// The fewest moves of the few thousand boards that are nearest to the goal.
std::map<Tiles, int> distancesTo(const TileBoard& goal) {
  std::map<Tiles, int> distances{{goal.tiles, 0}};
  std::vector<Tiles> queue{goal.tiles};
  for (std::size_t next = 0; next < queue.size() && next < 3000; ++next) {
    const TileBoard board{goal.columns, queue[next]};
    for (const int square : squaresBesideBlank(board)) {
      const Tiles tiles = withBlankOn(board, square);
      if (distances.emplace(tiles, distances[board.tiles] + 1).second) queue.push_back(tiles);
    }
  }
  return distances;
}

/// Visits each board that is at most `depth` slides away.
void expectNoOverestimate(PatternSlidingPuzzle& puzzle, const TileBoard& board,
                          const std::map<Tiles, int>& distances, int depth) {
  const auto known = distances.find(board.tiles);
  if (known == distances.end()) return;
  ASSERT_LE(puzzle.movesLeft(), known->second);
  ASSERT_GE(puzzle.movesLeft(), puzzle.SlidingPuzzle::movesLeft());
  if (depth == 0) return;
  for (const int square : puzzle.candidates()) {
    const auto saved = puzzle.apply(square);
    expectNoOverestimate(puzzle, {board.columns, withBlankOn(board, square)}, distances, depth - 1);
    puzzle.undo(square, saved);
  }
}

TileBoard randomGoal(int rows, int columns, int blank, Random& random) {
  TileBoard goal{columns, Tiles(rows * columns)};
  std::iota(goal.tiles.begin(), goal.tiles.end(), 0);
  random.shuffle(goal.tiles);
  return {columns, withBlankOn(goal, blank)};
}

TEST(SlidingPuzzle, PatternsLieBetweenTheManhattanDistanceAndTheTruth) {
  struct Shape {
    int rows;
    int columns;
    int blank;
  };
  Random random(1);
  for (const auto [rows, columns, blank] : {Shape{1, 1, 0},
                                            {1, 5, 2},
                                            {4, 1, 0},
                                            {2, 2, 1},
                                            {2, 4, 5},
                                            {3, 3, 8},
                                            {3, 3, 2},
                                            {3, 3, 1},
                                            {3, 3, 4},
                                            {6, 3, 7}}) {
    const TileBoard goal = randomGoal(rows, columns, blank, random);
    PatternSlidingPuzzle puzzle(goal, goal);
    expectNoOverestimate(puzzle, goal, distancesTo(goal), 16);
  }
}

TEST(SlidingPuzzle, EachEstimateFindsTheSameWayAndAStrongerOneInFewerNodes) {
  Random random(2);
  for (int blank = 0; blank < 9; ++blank) {
    const TileBoard goal = randomGoal(3, 3, blank, random);
    const std::map<Tiles, int> distances = distancesTo(goal);
    const auto farthest =
        std::ranges::max_element(distances, {}, [](const auto& entry) { return entry.second; });
    const TileBoard start{3, farthest->first};

    const auto weak = shortest(MisplacedSlidingPuzzle(start, goal));
    const auto plain = shortest(SlidingPuzzle(start, goal));
    const auto strong = shortest(PatternSlidingPuzzle(start, goal));
    ASSERT_EQ(std::ssize(*plain.value), farthest->second);
    EXPECT_EQ(weak.value, plain.value);
    EXPECT_EQ(strong.value, plain.value);
    EXPECT_GT(weak.statistics.nodes, plain.statistics.nodes);
    EXPECT_LE(strong.statistics.nodes, plain.statistics.nodes);
  }
}

}  // namespace sliding_puzzle_test
