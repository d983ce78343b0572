// The squares of a board that may hold a queen, sorted into quarters.
#pragma once

#include <array>

#include "lines.hpp"

namespace backtrack {
class QueensBoard;
}

namespace backtrack::detail::split {

class Squares {
 public:
  explicit Squares(const QueensBoard& board);

  int size() const { return n_; }

  /// The columns in which row `2 * index + rowParity` may hold a queen of this color.
  LineSet inRow(Color color, Parity rowParity, int index) const {
    return permitted_[color][rowParity][index];
  }

  /// The rows of one parity that may hold a queen on each of their squares of this color.
  LineSet wholeRows(Color color, Parity parity) const { return whole_[color][parity]; }

  /// The rows, or the columns, of one parity that may hold a queen of this color.
  LineSet rows(Color color, Parity parity) const;
  LineSet columns(Color color, Parity parity) const;

 private:
  int n_;
  std::array<std::array<std::array<LineSet, maxLines>, 2>, 2> permitted_{};
  std::array<std::array<LineSet, 2>, 2> whole_{};
};

}  // namespace backtrack::detail::split
