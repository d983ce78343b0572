#include "squares.hpp"

#include <backtrack/problems/queens/board.hpp>

namespace backtrack::detail::split {

Squares::Squares(const QueensBoard& board) : n_(board.size()) {
  for (int row = 0; row < board.size(); ++row) {
    for (int column = 0; column < board.size(); ++column) {
      if (!board.permits({row, column})) continue;
      const Color color = row % 2 == column % 2 ? dark : light;
      permitted_[color][row % 2][row / 2] |= static_cast<LineSet>(1U << (column / 2));
    }
    const Parity parity = row % 2 == 0 ? even : odd;
    for (const Color color : {dark, light}) {
      const LineSet all = complement(0, lineCount(n_, columnParity(color, parity)));
      if (inRow(color, parity, row / 2) == all)
        whole_[color][parity] |= static_cast<LineSet>(1U << (row / 2));
    }
  }
}

LineSet Squares::rows(Color color, Parity parity) const {
  unsigned lines = 0;
  for (int index = 0; index < maxLines; ++index) {
    if (inRow(color, parity, index) != 0) lines |= 1U << index;
  }
  return static_cast<LineSet>(lines);
}

LineSet Squares::columns(Color color, Parity parity) const {
  const Parity rowParity = columnParity(color, even) == parity ? even : odd;
  LineSet lines = 0;
  for (const LineSet row : permitted_[color][rowParity]) lines |= row;
  return lines;
}

}  // namespace backtrack::detail::split
