#include <backtrack/problems/sliding_puzzle.hpp>

#include <stdexcept>
#include <utility>

namespace backtrack {
namespace {

Grid drawGoal(const TileBoard& goal) {
  Grid grid(goal.size() / goal.columns, goal.columns);
  for (int square = 0; square < goal.size(); ++square) {
    const int tile = goal.tiles[square];
    if (tile != 0) grid.cells[square] = {std::to_string(tile), Mark::given};
  }
  return grid;
}

}  // namespace

SlidingPuzzle::SlidingPuzzle(const TileBoard& start, const TileBoard& goal) {
  start.validate();
  goal.validate();
  if (start.columns != goal.columns || start.size() != goal.size())
    throw std::invalid_argument("the goal must have as many rows and columns as the board");

  const auto tables = std::make_shared<Tables>(Tables{start.size(), start.columns, drawGoal(goal)});
  const bool isSolvable = start.canReach(goal);
  for (int square = 0; square < start.size(); ++square) {
    for (int other = 0; other < start.size(); ++other) {
      const int distance = start.distance(square, other);
      if (distance == 1 && isSolvable) tables->neighbors[square] |= 1ULL << other;
      if (const int tile = goal.tiles[other]; tile != 0)
        tables->distance[tile][square] = static_cast<std::uint8_t>(distance);
    }
    tiles_[square] = start.tiles[square];
    distance_ += tables->distance[tiles_[square]][square];
  }
  tables_ = tables;
  blank_ = cameFrom_ = start.squareOf(0);
}

int SlidingPuzzle::misplacedTiles() const {
  int count = 0;
  for (int square = 0; square < tables_->size; ++square) {
    if (square != blank() && tables_->distance[tiles_[square]][square] > 0) ++count;
  }
  return count;
}

std::string SlidingPuzzle::describe(int square) const {
  const bool isSameRow = square / tables_->columns == blank() / tables_->columns;
  const char* direction =
      square < blank() ? (isSameRow ? " right" : " down") : (isSameRow ? " left" : " up");
  return std::to_string(tiles_[square]) + direction;
}

MoveFacts SlidingPuzzle::moveFacts(int /*square*/) const {
  return {.cell = CellPosition{blank() / tables_->columns, blank() % tables_->columns}};
}

NodeFacts SlidingPuzzle::nodeFacts() const {
  std::string key = "the board";
  for (int square = 0; square < tables_->size; ++square) {
    if (square > 0 && square % tables_->columns == 0) key += " /";
    key += std::cmp_equal(square, blank_) ? " _" : ' ' + std::to_string(tiles_[square]);
  }
  return {.key = key, .goal = tables_->goal};
}

Grid SlidingPuzzle::view() const {
  Grid grid(tables_->size / tables_->columns, tables_->columns);
  for (int square = 0; square < tables_->size; ++square) {
    const int tile = tiles_[square];
    const bool isHome = tables_->distance[tile][square] == 0;
    if (square != blank())
      grid.cells[square] = {std::to_string(tile), isHome ? Mark::given : Mark::placed};
  }
  return grid;
}

std::vector<int> SlidingPuzzle::tilesOf(const std::vector<int>& moves) const {
  SlidingPuzzle puzzle = *this;
  std::vector<int> slid;
  for (const int square : moves) {
    slid.push_back(puzzle.tiles_[square]);
    puzzle.apply(square);
  }
  return slid;
}

}  // namespace backtrack
