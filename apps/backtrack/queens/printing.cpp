#include "printing.hpp"

#include "sheet.hpp"

#include <backtrack/problems/queens/board_file.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <vector>

namespace backtrack::cli {
namespace {

constexpr int maxQueensSheetSize = 1000;

void printQueenColumns(std::string& out, const Placement& queens) {
  for (const int column : queens) {
    const fmt::format_int digits(column + 1);
    out.append(digits.data(), digits.size());
    out += ' ';
  }
  if (!queens.empty()) out.pop_back();
}

void printQueenSquares(std::string& out, const Squares& queens, bool withRows) {
  for (const Square queen : queens) {
    if (withRows) {
      out += fmt::format_int(queen.row + 1).c_str();
      out += ',';
    }
    out += fmt::format_int(queen.column + 1).c_str();
    out += ' ';
  }
  if (!queens.empty()) out.pop_back();
}

/// Fills the whole grid with dots at once, and returns where its first row starts.
template <std::size_t Size>
char* printEmptyRows(std::string& out, std::size_t rows, std::size_t columns,
                     const char (&between)[Size]) {
  constexpr std::size_t gap = Size - 1;
  const std::size_t start = out.size();
  if (rows > 0) out.append(rows * (columns + gap) - gap, '.');
  char* end = out.data() + start;
  for (std::size_t row = 1; row < rows; ++row) end = std::copy_n(between, gap, end + columns);
  return out.data() + start;
}

/// As text or JSON. `markQueens` gets the first square, and the distance from a row to the next.
void printQueensGrid(std::string& out, std::size_t rows, std::size_t columns, Format format,
                     const auto& markQueens) {
  if (format == Format::text) {
    markQueens(printEmptyRows(out, rows, columns, "\n"), columns + 1);
    return;
  }
  out += rows == 0 ? "[" : "[\"";
  markQueens(printEmptyRows(out, rows, columns, "\",\""), columns + 3);
  out += rows == 0 ? "]" : "\"]";
}

bool printsAsGrid(Format format) { return format == Format::text || isJson(format); }

}  // namespace

void printQueens(std::string& out, const Placement& queens, Format format) {
  const std::size_t n = queens.size();
  if (printsAsGrid(format)) {
    printQueensGrid(out, n, n, format, [&](char* grid, std::size_t pitch) {
      for (std::size_t row = 0; row < n; ++row) grid[row * pitch + queens[row]] = 'Q';
    });
  } else if (format == Format::svg) {
    for (int row = 0; row < std::ssize(queens); ++row) drawQueenOnSheet(out, {row, queens[row]});
  } else {
    printQueenColumns(out, queens);
  }
}

void QueensVariantPrinter::operator()(std::string& out, const Squares& queens,
                                      Format format) const {
  if (printsAsGrid(format)) {
    printQueensGrid(out, rows, columns, format, [&](char* grid, std::size_t pitch) {
      for (const Square queen : queens) grid[queen.row * pitch + queen.column] = 'Q';
    });
  } else if (format == Format::svg) {
    for (const Square queen : queens) drawQueenOnSheet(out, queen);
  } else {
    printQueenSquares(out, queens, !fillsEveryRow);
  }
}

Layout queensLayout(const QueensBoard& board, const Request& request) {
  const bool prints = !request.counts() && !request.examines() && !request.uses(Shared::compare);
  const bool draws = request.format == Format::svg;
  const int largest = draws ? maxQueensSheetSize : maxQueensGridSize;
  if (prints && request.format != Format::compact && board.variant().rows > largest) {
    throw std::invalid_argument(
        fmt::format("a board above N = {} is too large to {}; use --format compact", largest,
                    draws ? "draw" : "print as a grid"));
  }
  return {.blocks = true,
          .sheet = std::bind_front(drawQueensSheet, std::cref(board)),
          .sheetCapacity = boardsOnSheet(board.variant().queenCount().value_or(0))};
}

}  // namespace backtrack::cli
