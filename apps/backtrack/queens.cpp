#include "commands.hpp"

#include <backtrack/problems/queens.hpp>

#include <array>
#include <charconv>

namespace backtrack::cli {
namespace {

void printBoard(std::string& out, const Placement& queens, Format format) {
  const std::size_t n = queens.size();
  if (format == Format::compact) {
    for (std::size_t row = 0; row < n; ++row) {
      std::array<char, 12> digits{};
      if (row > 0) out += ' ';
      out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), queens[row] + 1).ptr);
    }
  } else if (isJson(format)) {
    out += toJson(toRows(queens));
  } else if (n > 0) {
    const std::size_t start = out.size();
    out.append(n * (n + 1) - 1, '.');
    char* board = &out[start];
    for (std::size_t row = 0; row < n; ++row) {
      if (row > 0) board[row * (n + 1) - 1] = '\n';
      board[row * (n + 1) + queens[row]] = 'Q';
    }
  }
}

template <class P>
Solver searchBoards(int n, const Request& /*request*/) {
  return search(P(n), &printBoard, {.blocks = true});
}

}  // namespace

Command queensCommand() {
  const std::string rows = "a board whose first rows hold queens that do not attack each other";
  return Definition<int>{
      .about = {.name = "queens",
                .arguments = "N",
                .summary = "Place N queens so that none attacks another",
                .examples = {"8", "8 --first --format compact", "18 --count", "8 --count --stats"},
                .takesSize = true},
      .read = [](const Request& request) { return request.size("N", 0, 1000); },
      .strategies = {{{"permute", "Try every permutation, and test the diagonals last",
                       "a board whose first rows hold queens in different columns"},
                      searchBoards<PermuteQueens>},
                     {{"scan", "Row by row, comparing with each earlier queen", rows},
                      searchBoards<ScanQueens>},
                     {{"markers", "Row by row, with column and diagonal markers", rows},
                      searchBoards<MarkersQueens>},
                     {{"bitmask", "Row by row, offering only free squares; N up to 32", rows},
                      searchBoards<BitmaskQueens>},
                     {{"split", "Count the dark and the light squares apart; N up to 28",
                       "a choice of colors for some rows and columns", SplitQueens::revision},
                      [](int n, const Request&) { return search(SplitQueens(n)); }}},
      .choose =
          [](int n, const Request& request) {
            if (request.watches() || (request.has("stats") && n <= 12)) return "markers";
            return request.counts && n >= smallestSplitSize ? "split" : "bitmask";
          },
      .identify = [](int n) { return std::to_string(n); }};
}

}  // namespace backtrack::cli
