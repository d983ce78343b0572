// The Essence Prime parameter files of CSPLib's problems 79 (completion) and 80 (blocked queens):
//
//   letting n = 8
//   letting init = [[3, 1], [4, 3]]   $ from 0
//   letting blocks = [[1, 1],]        $ from 1
#include "written_board.hpp"

#include <backtrack/problems/queens/board_file.hpp>

#include <algorithm>
#include <set>
#include <stdexcept>

namespace backtrack::detail {
namespace {

class ParameterReader {
 public:
  explicit ParameterReader(LineReader& lines) : lines_(lines) { advance(); }

  QueensBoard read() {
    std::set<std::string> seen;
    while (!token_.empty()) {
      expect("letting");
      const std::string name = token_;
      if (name.ends_with("diags") || name == "numdiff") refuseExcludedDiagonals(lines_);
      if (name != "n" && name != "init" && name != "blocks") refuse("n, init or blocks");
      if (!seen.insert(name).second) lines_.fail(name + " is set twice");
      advance();
      if (!accept("be")) expect("=");
      if (name == "n") {
        n_ = number("n");
      } else {
        readPairs(name == "init");
      }
    }
    if (!seen.contains("n")) lines_.fail("the size is missing; add 'letting n = N'", 0);
    return build();
  }

 private:
  struct Pair {
    int row;
    int column;
    std::size_t line;
    bool isQueen;
  };

  void readPairs(bool areQueens) {
    expect("[");
    while (!accept("]")) {
      if (pairs_.size() == maxListedSquares) {
        lines_.fail("more squares are listed than the limit of " +
                    std::to_string(maxListedSquares));
      }
      const std::size_t line = lines_.lineNumber();
      expect("[");
      const int row = number("a row");
      expect(",");
      pairs_.push_back({row, number("a column"), line, areQueens});
      expect("]");
      if (token_ != "]") expect(",");
    }
  }

  /// Comes last, because n may follow the lists.
  QueensBoard build() const {
    QueensBoard board(n_);
    for (const auto [row, column, line, isQueen] : pairs_) {
      const int first = isQueen ? 0 : 1;
      if (std::min(row, column) < first || std::max(row, column) >= n_ + first) {
        lines_.fail("[" + std::to_string(row) + ", " + std::to_string(column) +
                        "] is off the board: " + (isQueen ? "init" : "blocks") + " counts from " +
                        std::to_string(first) + " to " + std::to_string(n_ - 1 + first),
                    line);
      }
      try {
        isQueen ? board.place({row, column}) : board.block({row - 1, column - 1});
      } catch (const std::invalid_argument& error) {
        lines_.fail(error.what(), line);
      }
    }
    return board;
  }

  /// A token is a punctuation mark or a word, in lower case. It is empty at the end of the file.
  void advance() {
    while ((rest_ = trim(rest_)).empty() || rest_.starts_with('$')) {
      const auto line = lines_.next();
      rest_ = {};
      if (!line) return token_.clear();
      rest_ = toLower(line->substr(0, 8)) == "language" ? "" : *line;
    }
    const std::size_t length = std::max<std::size_t>(rest_.find_first_of("[],=$ \t"), 1);
    token_ = toLower(trim(rest_.substr(0, length)));
    rest_.remove_prefix(std::min(length, rest_.size()));
  }

  bool accept(std::string_view token) {
    if (token_ != token) return false;
    advance();
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) refuse(quote(token));
  }

  int number(std::string_view what) {
    const auto value = static_cast<int>(lines_.integer(token_, what, 0, QueensBoard::maxSize));
    advance();
    return value;
  }

  [[noreturn]] void refuse(const std::string& expected) const {
    lines_.fail("expected " + expected + ", but " +
                (token_.empty() ? "the file ends" : "found " + quote(token_)));
  }

  LineReader& lines_;
  std::string_view rest_;  // of the current line
  std::string token_;
  int n_ = 0;
  std::vector<Pair> pairs_;
};

}  // namespace

void refuseExcludedDiagonals(const LineReader& lines) {
  lines.fail(
      "this file is for another problem, CSPLib's excluded diagonals; its script "
      "queens-diag-transform.py turns it into a board to complete");
}

QueensBoard readQueensParameters(LineReader& lines) { return ParameterReader(lines).read(); }

}  // namespace backtrack::detail
