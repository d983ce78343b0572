// The board's rows and columns, sorted by parity, and its squares, sorted by color.
#pragma once

#include <bit>
#include <cstdint>

namespace backtrack::detail::split {

enum Parity : std::uint8_t { even, odd };

/// A square is dark if its row and its column have the same parity.
enum Color : std::uint8_t { dark, light };

/// Some of the rows, or some of the columns, of one parity. Bit i stands for line 2i + parity.
using LineSet = std::uint16_t;

constexpr int maxLines = 14;  // of one parity

constexpr int lineCount(int n, Parity parity) { return (n + 1 - parity) / 2; }

/// The parity of the columns in which rows of this parity have squares of this color.
constexpr Parity columnParity(Color color, Parity rows) {
  return (color == dark) == (rows == even) ? even : odd;
}

constexpr LineSet complement(LineSet lines, int count) {
  return static_cast<LineSet>(lines ^ ((1U << count) - 1));
}

template <class Lines>
constexpr Lines reversed(Lines lines, int count) {
  unsigned result = 0;
  for (int line = 0; line < count; ++line) result = (result << 1) | ((lines >> line) & 1U);
  return static_cast<Lines>(result);
}

/// The lines, moved up until the first is line 0.
constexpr LineSet patternOf(LineSet lines) {
  return lines == 0 ? lines : static_cast<LineSet>(lines >> std::countr_zero(lines));
}

template <class Integer>
constexpr Integer divideUp(Integer value, Integer unit) {
  return (value + unit - 1) / unit;
}

}  // namespace backtrack::detail::split
