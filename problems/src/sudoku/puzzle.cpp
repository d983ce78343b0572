#include <backtrack/problems/sudoku/puzzle.hpp>

#include <algorithm>
#include <array>
#include <iterator>
#include <stdexcept>

namespace backtrack {
namespace {

std::string cellName(int cell, int size) {
  return "row " + std::to_string(cell / size + 1) + ", column " + std::to_string(cell % size + 1);
}

}  // namespace

int SudokuPuzzle::cellOf(int unit, int place) const {
  const int index = unit % size();
  if (unit < size()) return index * size() + place;
  if (unit < 2 * size()) return place * size() + index;
  const auto [rows, columns] = box();  // a band has as many boxes as a box has rows
  const int row = index / rows * rows + place / columns;
  return row * size() + index % rows * columns + place % columns;
}

int SudokuPuzzle::boxOf(int cell) const {
  const auto [row, column] = positionOf(cell);
  return row / box().rows * box().rows + column / box().columns;
}

std::string SudokuPuzzle::unitName(int unit) const {
  constexpr std::array kinds{"row ", "column ", "box "};
  return kinds.at(unit / size()) + std::to_string(unit % size() + 1);
}

std::string SudokuPuzzle::spell(int value) const {
  return alphabet.empty() ? std::to_string(value) : alphabet.substr(value - 1, 1);
}

std::string SudokuPuzzle::describe(SudokuEntry entry) const {
  return cellName(entry.cell, size()) + ": " + spell(entry.value);
}

std::optional<std::string> SudokuPuzzle::findClash() const {
  for (int unit = 0; unit < 3 * size(); ++unit) {
    std::vector<int> cellWith(size() + 1, -1);
    for (int place = 0; place < size(); ++place) {
      const int cell = cellOf(unit, place);
      const int value = cells[cell];
      if (value != 0 && cellWith[value] >= 0) {
        return "the given " + spell(value) + " at " + cellName(cell, size()) +
               " clashes with the one at " + cellName(cellWith[value], size());
      }
      cellWith[value] = cell;
    }
  }
  return std::nullopt;
}

Grid SudokuPuzzle::draw(const SudokuCells& filled) const {
  Grid grid(size(), size());
  grid.boxSize = box().columns;
  grid.boxRows = box().rows;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (cells[cell] != 0) {
      grid.cells[cell] = {spell(cells[cell]), Mark::given};
    } else if (filled[cell] != 0) {
      grid.cells[cell] = {spell(filled[cell]), Mark::placed};
    }
  }
  return grid;
}

/// A value that is gone leaves a dot, so that the others keep their places.
Cell SudokuPuzzle::drawCandidates(std::uint32_t values) const {
  if (values == 0) return {"", Mark::conflict};
  Cell cell;
  for (int value = 1; value <= size(); ++value)
    cell.text += (value > 1 ? " " : "") + ((values >> value & 1) != 0 ? spell(value) : ".");
  return cell;
}

void SudokuPuzzle::requireWellFormed() const {
  if (std::ranges::count(sudokuBoxes, box()) == 0) {
    throw std::invalid_argument(
        "a box must be a square of 2 to 5 cells a side, or 2x3, 2x4 or 3x4 either way");
  }
  if (std::ssize(cells) != size() * size() || std::ranges::max(cells) > size() ||
      (!alphabet.empty() && std::ssize(alphabet) != size())) {
    throw std::invalid_argument("the cells or the alphabet do not fit the puzzle's size");
  }
}

}  // namespace backtrack
