#include "direct.hpp"

#include "printing.hpp"

#include <backtrack/problems/queens/completion.hpp>
#include <backtrack/problems/queens/construct.hpp>

#include <fmt/compile.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <vector>

namespace backtrack::cli {
namespace {

using QueensFinding = Result<std::optional<Placement>>;

Outcome printFinding(const QueensFinding& finding, Format format, Listing& listing) {
  if (finding.value) {
    std::string text;
    printQueens(text, *finding.value, format);
    listing.add(text);
  }
  listing.close();
  if (finding.status == Status::exhausted) note("No solution.");
  return {finding.status, finding.statistics};
}

Method findingMethod(const QueensBoard& board, const Request& request,
                     QueensFinding (*find)(const QueensBoard&, const Options&)) {
  return direct(
      [&board, find, layout = queensLayout(board, request)](const Request& run, Output& output) {
        Listing listing(output, run.format, layout);
        return printFinding(find(board, run.options), run.format, listing);
      });
}

/// The compact format, a piece at a time, so that memory does not grow with n.
Outcome streamConstruction(int n, const Options& options, Output& output) {
  constexpr int rowsPerPiece = 16'384;
  constexpr std::size_t bytesPerRow = 11;  // a space and ten digits
  const auto start = std::chrono::steady_clock::now();
  std::vector<char> piece(rowsPerPiece * bytesPerRow);
  for (int row = 0; row < n;) {
    if (options.stopToken.stop_requested()) return {Status::canceled};
    if (options.timeLimit && std::chrono::steady_clock::now() - start >= *options.timeLimit) {
      return {Status::timeLimit};
    }
    char* end = piece.data();
    for (const int last = std::min(n, row + rowsPerPiece); row < last; ++row) {
      if (row > 0) *end++ = ' ';
      end = fmt::format_to(end, FMT_COMPILE("{}"), constructedColumn(n, row) + 1);
    }
    output.write({piece.data(), end});
  }
  return {Status::solutionLimit, {.solutions = 1}};
}

}  // namespace

Method constructMethod(const QueensInput& input, const Request& request) {
  const int n = input.board.size();
  return direct(
      [n, layout = queensLayout(input.board, request)](const Request& run, Output& output) {
        Listing listing(output, run.format, layout);
        if (!hasQueensSolution(n)) return printFinding({}, run.format, listing);
        if (run.format != Format::compact) {
          return printFinding({constructQueens(n), Status::solutionLimit, {.solutions = 1}},
                              run.format, listing);
        }
        Outcome outcome;
        listing.addStreamed([&](Output& to) { outcome = streamConstruction(n, run.options, to); });
        listing.close();
        return outcome;
      });
}

Method minConflictsMethod(const QueensInput& input, const Request& request) {
  return findingMethod(input.board, request, completeQueens);
}

Method completeMethod(const QueensInput& input, const Request& request) {
  return findingMethod(input.board, request, [](const QueensBoard& board, const Options& options) {
    return completeQueensMrvFirst(board, options);
  });
}

}  // namespace backtrack::cli
