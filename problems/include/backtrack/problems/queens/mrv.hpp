// N-Queens by minimum remaining values: branch on the row or column that has the fewest free
// squares. It finds solutions of large boards, and settles hard ones with givens and blocks.
//
//   backtrack::first(backtrack::MrvQueens(1000)).value;
//   backtrack::count(backtrack::MrvQueens(board)).value;
#pragma once

#include <backtrack/problem.hpp>
#include <backtrack/problems/queens/board.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <ranges>
#include <string>
#include <vector>

namespace backtrack {

/// Move k takes the k-th free square of the chosen line. Numbers need no list of squares at each
/// level, so memory is linear in N. Given queens already stand at the root.
///
/// Rows and columns are tried in one fixed, shuffled order. A regular order builds a pattern that
/// the last few queens often cannot finish, and the search then takes ages to back out of it.
/// Only on a crowded board, where most of the tree must be searched anyway, does a tie go to the
/// line whose squares are nearest the center: those attack the most, which keeps the tree small.
class MrvQueens {
 public:
  /// Filling a board takes quadratic time, which is some seconds at this size.
  static constexpr int maxSize = 20'000;

  explicit MrvQueens(int n) : MrvQueens(QueensBoard(requireBoardSize(n, maxSize))) {}

  /// The board may be larger than `maxSize`, which is of use if few rows are open, or if a few
  /// tight lines show that it has no solution. Scoring a large board takes a second or two, during
  /// which `poll` is called again and again, and may throw.
  explicit MrvQueens(const QueensBoard& board, const std::function<void()>& poll = {});

  auto candidates() const {
    const auto score = static_cast<int>(scores_[chosenLine_] / scorePerSquare);
    return std::views::iota(0, scoresAreExact_ ? score : countChoices());
  }
  void apply(int move);
  void undo(int move);
  bool isComplete() const { return openRows_.empty(); }

  const Placement& solution() const { return queens_; }
  std::string describe(int move) const { return describeSquare(squareOf(move)); }
  MoveFacts moveFacts(int move) const { return {.cell = squareOf(move)}; }
  View view() const;

 private:
  /// What a free square adds to the score of its row and of its column.
  static constexpr std::int64_t scorePerSquare = std::int64_t{1} << 32;

  /// What `undo` needs to know.
  struct Step {
    Square queen;
    int chosenLine;
    int rowPosition;  // in the open lists
    int columnPosition;
  };

  bool isFree(Square square) const;
  void count(Square square, int change);
  std::int64_t countAll(const std::function<void()>& poll);
  void estimateAll();
  void countAttacked(Square queen, int change);
  void occupy(Square queen);
  void chooseLine();
  Square onChosenLine(int crossing) const;
  const std::vector<int>& crossings() const;
  int countChoices() const;
  Square squareOf(int move) const;

  int n_;
  std::shared_ptr<const QueensBoard> board_;
  bool hasBlocks_;             // spares the innermost loops a look at the board
  std::vector<int> openRows_;  // those without a queen
  std::vector<int> openColumns_;
  std::vector<std::uint8_t> taken_;   // for each line, whether it holds a queen
  std::vector<std::int64_t> scores_;  // for each row, then each column
  bool scoresAreExact_ = true;
  bool isCrowded_ = false;
  int chosenLine_ = 0;
  std::vector<Step> steps_;
  Placement queens_;  // -1 in an open row
};

template <>
inline constexpr bool detail::mayShareState<MrvQueens> = false;

}  // namespace backtrack
