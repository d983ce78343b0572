// What a problem's `view()` returns to be drawn as a board or a table.
//
//   backtrack::Grid board(8, 8);
//   board.at(row, column) = {"Q", backtrack::Mark::placed};
//   return board;
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace backtrack {

/// What a cell means. Pictures choose the shape and color.
enum class Mark : std::uint8_t {
  none,
  placed,    ///< chosen by a move
  given,     ///< fixed by the input
  excluded,  ///< ruled out by the moves so far, such as an attacked square
  blocked,   ///< ruled out by the input
  conflict,  ///< the reason why this node fails
  deduced,   ///< forced by the moves so far
  current,   ///< placed, and where the next move starts
};

struct Cell {
  std::string text{};
  Mark mark = Mark::none;

  bool operator==(const Cell&) const = default;
};

/// A line between two cells or vertices, each named by its index. It is heavy if it has a mark.
struct ViewEdge {
  std::size_t from = 0;
  std::size_t to = 0;
  Mark mark = Mark::none;
  std::string text{};
  bool isArrow = false;  ///< it has a head at `to`

  bool operator==(const ViewEdge&) const = default;
};

/// A bar under the picture, such as a load against its capacity.
struct ViewGauge {
  std::string text{};
  double share = 0;  ///< from 0 to 1

  bool operator==(const ViewGauge&) const = default;
};

struct Grid {
  Grid(std::size_t rowCount, std::size_t columnCount)
      : rows(rowCount), columns(columnCount), cells(rowCount * columnCount) {}

  Cell& at(std::size_t row, std::size_t column) { return cells.at(row * columns + column); }
  const Cell& at(std::size_t row, std::size_t column) const {
    return cells.at(row * columns + column);
  }
  std::size_t boxWidth() const { return boxSize; }
  std::size_t boxHeight() const { return boxRows == 0 ? boxSize : boxRows; }
  bool operator==(const Grid&) const = default;

  std::size_t rows;
  std::size_t columns;
  std::vector<Cell> cells;               ///< row by row
  std::vector<std::string> rowNames;     ///< empty, or a name to the left of each row
  bool checkered = false;                ///< shade the cells like a chessboard
  std::size_t boxSize = 0;               ///< draw a heavy rule after this many rows and columns
  std::size_t boxRows = 0;               ///< the height of a box, if it is not `boxSize`
  std::vector<std::string> columnNames;  ///< empty, or a name above each column
  std::vector<ViewEdge> edges;
  std::vector<ViewGauge> gauges;
};

/// A cell of the view's grid, from 0. In a graph, the row is the vertex.
struct CellPosition {
  int row;
  int column;

  bool operator==(const CellPosition&) const = default;
};

/// What `moveFacts(move)` tells pictures about a move that is not yet applied.
struct MoveFacts {
  std::string name{};  ///< the start of its label, without what follows from it; by default, all
  std::optional<CellPosition> cell{};
  std::optional<CellPosition> conflict{};  ///< what makes `allows` reject it
};

}  // namespace backtrack
