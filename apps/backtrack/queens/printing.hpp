// How the `queens` command prints boards: one at a time, or all on one sheet.
#pragma once

#include <backtrack/cli/listing.hpp>
#include <backtrack/cli/request.hpp>
#include <backtrack/problems/queens/board.hpp>

#include <string>

namespace backtrack::cli {

/// For `--format svg` it draws the queens, which the layout puts on a board.
void printQueens(std::string& out, const Placement& queens, Format format);

/// Refuses a board that is too large for the format asked for. `board` must outlive the layout.
Layout queensLayout(const QueensBoard& board, const Request& request);

/// A variant's solutions. Where a row may have no queen or several, `compact` lists ROW,COLUMN.
struct QueensVariantPrinter {
  void operator()(std::string& out, const Squares& queens, Format format) const;

  int rows;
  int columns;
  bool fillsEveryRow;
};

}  // namespace backtrack::cli
