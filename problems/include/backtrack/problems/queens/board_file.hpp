// Reads a board with given queens and blocked squares. Bad input throws std::invalid_argument.
//
//   backtrack::LineReader lines(stream, "board.txt");
//   backtrack::QueensBoard board = backtrack::readQueensBoard(lines);
//   board.place(backtrack::parseSquare("b4"));
#pragma once

#include <backtrack/problems/input.hpp>
#include <backtrack/problems/queens/board.hpp>

#include <cstddef>
#include <string_view>

namespace backtrack {

/// The largest board that is read or written square by square, as text or JSON.
inline constexpr int maxQueensGridSize = 5000;

/// The most pairs in a `.param` file.
inline constexpr std::size_t maxListedSquares = 5'000'000;

/// A grid of `Q`, `.` and `*`, `#` or `x`; the same rows in JSON; or a CSPLib `.param` file.
/// If the variant has no rows and no columns, the file sets the size of a square board.
QueensBoard readQueensBoard(LineReader& lines, QueensVariant variant = {});

/// "4,2" or "b4": both are row 4, column 2, counted from 1.
Square parseSquare(std::string_view text);

}  // namespace backtrack
