#pragma once

#include <backtrack/problems/queens/board.hpp>
#include <backtrack/values/random.hpp>

namespace support {

/// Up to two given queens, who may attack each other, and blocks on up to a third of the squares.
inline backtrack::QueensBoard randomBoard(int n, backtrack::Random& random) {
  const auto line = [&] { return static_cast<int>(random.below(n)); };
  backtrack::QueensBoard board(n);
  for (auto givens = random.below(3); givens > 0; --givens) board.place({line(), line()});
  for (auto blocks = random.below(n * n / 3 + 1); blocks > 0; --blocks) {
    board.block({line(), line()});
  }
  return board;
}

}  // namespace support
