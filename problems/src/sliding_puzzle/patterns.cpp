#include <backtrack/problems/sliding_puzzle/patterns.hpp>

#include <cstdint>
#include <numeric>
#include <tuple>
#include <utility>

namespace backtrack {
namespace {

/// The most tiles in a pattern for which all databases together are built in a fraction of a
/// second.
std::size_t tilesPerPattern(int squares) {
  constexpr std::int64_t mostPlacements = 6'000'000;
  const int tiles = squares - 1;
  std::int64_t placements = 1;
  int size = 0;
  while (size < tiles && std::cmp_less(size, PatternDatabase::mostTiles)) {
    placements *= squares - size;
    const int databases = (tiles + size) / (size + 1);
    if (databases * placements > mostPlacements) break;
    ++size;
  }
  return size;
}

/// Tiles hinder their neighbors most, so a pattern is a block: the squares go column by column.
/// The row of the blank is shorter than the others, and comes last.
std::vector<std::vector<int>> patternsOf(const TileBoard& goal) {
  const int blank = goal.squareOf(0);
  std::vector<int> homes(goal.size());
  std::iota(homes.begin(), homes.end(), 0);
  std::erase(homes, blank);
  std::ranges::sort(homes, {}, [&](int square) {
    const bool isInRowOfBlank = square / goal.columns == blank / goal.columns;
    return std::tuple(isInRowOfBlank, square % goal.columns, square);
  });

  const std::size_t size = tilesPerPattern(goal.size());
  std::vector<std::vector<int>> patterns;
  for (const int home : homes) {
    if (patterns.empty() || patterns.back().size() == size) patterns.emplace_back();
    patterns.back().push_back(home);
  }
  return patterns;
}

/// Where each square goes, in a mirror that leaves the goal's blank in its place. If there is no
/// such mirror, each square stays.
std::vector<int> mirrorOf(const TileBoard& goal) {
  const int side = goal.columns;
  const int last = goal.size() - 1;
  const int blank = goal.squareOf(0);
  const auto transposed = [side](int square) { return square % side * side + square / side; };
  const bool isSquare = side * side == goal.size();

  std::vector<int> mirror(goal.size());
  for (int square = 0; square <= last; ++square) {
    if (isSquare && transposed(blank) == blank) {
      mirror[square] = transposed(square);
    } else if (isSquare && last - transposed(blank) == blank) {
      mirror[square] = last - transposed(square);
    } else {
      mirror[square] = square;
    }
  }
  return mirror;
}

}  // namespace

PatternSlidingPuzzle::PatternSlidingPuzzle(const TileBoard& start, const TileBoard& goal)
    : SlidingPuzzle(start, goal) {
  const auto tables = std::make_shared<Tables>();
  const std::vector<std::vector<int>> patterns = patternsOf(goal);
  for (const std::vector<int>& homes : patterns) tables->databases.emplace_back(goal, homes);
  tables->squares[0].resize(goal.size());
  std::iota(tables->squares[0].begin(), tables->squares[0].end(), 0);
  tables->squares[1] = mirrorOf(goal);
  tables->digits.resize(goal.size());

  for (std::size_t image = 0; image < images; ++image) {
    const std::vector<int>& shown = tables->squares[image];
    for (std::size_t pattern = 0; pattern < patterns.size(); ++pattern) {
      const PatternDatabase& database = tables->databases[pattern];
      int placement = 0;
      for (std::size_t member = 0; member < patterns[pattern].size(); ++member) {
        const int tile = goal.tiles[shown[patterns[pattern][member]]];
        const int weight = database.weight(member);
        tables->digits[tile][image] = {&database, static_cast<int>(placements_.size()), weight};
        placement += weight * shown[start.squareOf(tile)];
      }
      placements_.push_back(placement);
      sums_[image] += database.slides(placement);
    }
  }
  tables_ = tables;
}

}  // namespace backtrack
