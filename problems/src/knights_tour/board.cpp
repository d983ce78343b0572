#include <backtrack/problems/knights_tour/board.hpp>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

namespace backtrack {

KnightBoard::KnightBoard(int rows, int columns) : rows_(rows), columns_(columns) {
  if (std::min(rows, columns) < 1 || std::max(rows, columns) > maxSize) {
    throw std::invalid_argument("the board's size must be from 1 to " + std::to_string(maxSize));
  }
  constexpr std::array<std::pair<int, int>, 8> offsets{
      {{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {1, 2}, {2, -1}, {2, 1}}};
  std::vector<Jumps> jumps(squares());
  for (int square = 0; square < squares(); ++square) {
    for (const auto& [down, across] : offsets) {
      const int row = square / columns + down;
      const int column = square % columns + across;
      if (row >= 0 && row < rows && column >= 0 && column < columns) {
        jumps[square].push_back(row * columns + column);
      }
    }
  }
  jumps_ = std::make_shared<const std::vector<Jumps>>(std::move(jumps));
}

Graph KnightBoard::graph() const {
  std::vector<Graph::Edge> edges;
  for (int square = 0; square < squares(); ++square) {
    for (const int target : jumpsFrom(square)) {
      if (target > square) edges.emplace_back(square, target);
    }
  }
  return {squares(), std::move(edges)};
}

std::string KnightBoard::ruleForStarts() const {
  return squares() % 2 == 1 ? "a tour of an odd board starts on the corners' color"
                            : "a tour of a board with four lines starts on an outer one";
}

std::optional<std::string> KnightBoard::obstacle(bool isClosed) const {
  const auto [width, length] = std::minmax(rows_, columns_);
  if (isClosed && squares() % 2 == 1)
    return "each jump changes color, so a closed tour needs an even number of squares";
  if ((width <= 2 && length > 1) || (width == 3 && length == 3))
    return "a knight cannot reach every square of this board";
  if (isClosed && width == 4)
    return "a closed tour of four lines would alternate between outer and inner ones, and so keep "
           "to one color in each";
  const bool lacksOpenTour =
      (width == 3 && (length == 5 || length == 6)) || (width == 4 && length == 4);
  const bool lacksClosedTour = width == 3 && length < 10;
  const bool isException = isClosed ? lacksClosedTour : lacksOpenTour;
  if (isException) return "this is one of the few small boards that have no such tour";
  return std::nullopt;
}

std::string KnightBoard::describe(int square) const {
  const auto [row, column] = positionOf(square);
  return "row " + std::to_string(row + 1) + ", column " + std::to_string(column + 1);
}

View KnightBoard::draw(const std::vector<int>& path, bool isClosed) const {
  constexpr int mostDrawn = 10'000;
  if (squares() > mostDrawn) return std::to_string(path.size()) + " squares visited";
  Grid grid(rows_, columns_);
  grid.checkered = true;
  const auto jump = [&](std::size_t from, std::size_t to) {
    grid.edges.push_back({from, to, Mark::placed});
  };
  for (std::size_t step = 0; step < path.size(); ++step) {
    grid.cells[path[step]] = {std::to_string(step + 1), Mark::placed};
    if (step > 0) jump(path[step - 1], path[step]);
  }
  if (isClosed) jump(path.back(), path.front());
  if (!path.empty()) grid.cells[path.back()] = {"♞", Mark::current};
  return grid;
}

View KnightBoard::withOnwardJumps(View drawn, const std::vector<int>& path,
                                  const Visited& visited) const {
  auto* const grid = std::get_if<Grid>(&drawn);
  if (grid == nullptr || path.empty()) return drawn;
  for (const int square : jumpsFrom(path.back())) {
    if (visited[square] == 0)
      grid->cells[square].text = '(' + std::to_string(onwardJumps(square, visited)) + ')';
  }
  return drawn;
}

std::string KnightBoard::choiceWords(const std::vector<int>& path, const Visited& visited,
                                     std::optional<int> keptForEnd) const {
  if (path.size() < 2) return "";
  const int own = onwardJumps(path.back(), visited);
  // The squares of one choice have one color, so taking one has not changed the others' numbers.
  std::vector<int> others;
  bool winsTie = false;
  std::string kept;
  for (const int square : jumpsFrom(path[path.size() - 2])) {
    if (visited[square] != 0) continue;
    if (square == keptForEnd) {
      kept = "; " + describe(square) + " is kept for the end";
      continue;
    }
    others.push_back(onwardJumps(square, visited));
    if (others.back() == own && remoteness(square) < remoteness(path.back())) winsTie = true;
  }
  std::ranges::sort(others);

  std::string words = std::to_string(own) + (own == 1 ? " onward jump" : " onward jumps");
  if (others.empty()) return words + (kept.empty() ? ", and no other choice" : kept);
  for (std::size_t i = 0; i < others.size(); ++i)
    words += (i == 0 ? ", against " : ", ") + std::to_string(others[i]);
  if (others.front() < own) words += "; those with fewer have been tried";
  if (winsTie) words += "; a tie goes to the square farther from the center";
  return words + kept;
}

}  // namespace backtrack
