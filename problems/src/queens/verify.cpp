// Judges a file of answers: their shapes, each one's queens, and repeats.
#include "written_board.hpp"

#include <backtrack/problems/queens/construct.hpp>
#include <backtrack/problems/queens/obstacle.hpp>
#include <backtrack/problems/queens/verify.hpp>

#include <algorithm>
#include <functional>
#include <string_view>
#include <utility>

namespace backtrack {
namespace {

using Fault = std::optional<std::string>;

/// The valid boards so far, end to end in one string. A std::unordered_set would take five times
/// the memory.
class AnswerList {
 public:
  std::size_t size() const { return ends_.size() - 1; }

  /// Takes a board in a few bytes, or returns the number of the one that it repeats.
  std::optional<std::uint32_t> add(std::string_view board) {
    if (2 * size() >= slots_.size()) {
      slots_.assign(std::max<std::size_t>(2 * slots_.size(), 64), 0);
      for (std::uint32_t number = 1; number <= size(); ++number) slotFor(boardAt(number)) = number;
    }
    std::uint32_t& slot = slotFor(board);
    if (slot != 0) return slot;
    bytes_ += board;
    ends_.push_back(static_cast<std::uint32_t>(bytes_.size()));
    slot = static_cast<std::uint32_t>(size());
    return std::nullopt;
  }

 private:
  std::string_view boardAt(std::uint32_t number) const {
    return std::string_view(bytes_).substr(ends_[number - 1], ends_[number] - ends_[number - 1]);
  }

  /// The slot that has this board, or the empty one where it belongs.
  std::uint32_t& slotFor(std::string_view board) {
    for (std::size_t at = std::hash<std::string_view>{}(board);; ++at) {
      std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
      if (slot == 0 || boardAt(slot) == board) return slot;
    }
  }

  std::string bytes_;
  std::vector<std::uint32_t> ends_{0};
  std::vector<std::uint32_t> slots_;  // a hash table of the boards' numbers, from 1; 0 is empty
};

/// The queens in as few bytes as the board allows. One whose rows need naming has at most 63.
std::string packQueens(const Squares& queens, const QueensVariant& variant) {
  std::string bytes;
  for (unsigned shift = 0; variant.columns >> shift != 0; shift += 8) {
    for (const Square queen : queens) bytes += static_cast<char>(queen.column >> shift);
  }
  if (variant.fillsEveryRow()) return bytes;
  for (const Square queen : queens) bytes += static_cast<char>(queen.row);
  return bytes;
}

Fault findWrongShape(int rows, int columns, const QueensVariant& variant) {
  if (rows == variant.rows && columns == variant.columns) return std::nullopt;
  const std::string size = "the size is " + std::to_string(rows);
  if (variant.rows == variant.columns) return size + ", but N is " + std::to_string(variant.rows);
  return size + " by " + std::to_string(columns) + ", but the board is " + variant.shape();
}

Fault collectFromGrid(const std::vector<std::string>& grid, const QueensVariant& variant,
                      Squares& queens) {
  const auto height = static_cast<int>(grid.size());
  if (Fault fault = findWrongShape(height, static_cast<int>(grid[0].size()), variant)) return fault;
  for (int row = 0; row < height; ++row) {
    const std::string& text = grid[row];
    auto at = text.find('Q');
    if (at == std::string::npos && variant.fillsEveryRow()) {
      return "row " + std::to_string(row + 1) + " has no queen";
    }
    for (; at != std::string::npos; at = text.find('Q', at + 1)) {
      queens.push_back({row, static_cast<int>(at)});
    }
    if (!variant.dominate && queens.size() > grid.size()) break;  // two are sure to share a row
  }
  return std::nullopt;
}

/// Fills `queens` row by row, unless what is written does not have the board's shape.
Fault collectQueens(const detail::WrittenBoard& written, const QueensVariant& variant,
                    bool listsSquares, Squares& queens) {
  if (!written.rows.empty()) return collectFromGrid(written.rows, variant, queens);
  const std::vector<int>& numbers = written.columns;
  if (!listsSquares) {
    queens = toSquares(numbers);
    return findWrongShape(written.size(), variant.columns, variant);
  }
  if (numbers.size() % 2 != 0) return "expected a ROW,COLUMN for each queen, such as 1,2 3,5";
  for (std::size_t at = 0; at < numbers.size(); at += 2)
    queens.push_back({numbers[at], numbers[at + 1]});
  std::ranges::sort(queens);
  return std::nullopt;
}

/// A solver that failed also leaves an empty file, so that is seldom an answer.
bool mayHaveBlankAnswer(const QueensBoard& board) {
  if (board.hasUsualRules() && !hasQueensSolution(board.size())) return true;
  return board.variant().queenCount() == 0 || findObstacle(board).has_value();
}

class Verifier {
 public:
  /// Without a board, the first answer gives the variant its size.
  Verifier(LineReader& lines, const QueensVariant& variant, const QueensBoard* board, bool unique)
      : lines_(lines),
        variant_(variant),
        board_(board),
        unique_(unique),
        listsSquares_(board != nullptr ? !variant.fillsEveryRow()
                                       : variant.queens || variant.dominate) {}

  QueensVerdict run() {
    Fault located;
    lines_.breakLongLinesAfter(']');  // a listing in JSON is one line
    const detail::BoardForm form{variant_.rows, variant_.columns, listsSquares_};
    detail::readWrittenBoards(lines_, form, [&](const detail::WrittenBoard& written) {
      const Fault fault = written.flaw ? written.flaw : judge(written);
      if (!fault) return true;
      const std::string number = std::to_string(answers_.size() + 1);
      located = lines_.locate("board " + number + ": " + *fault, written.line);
      return false;
    });
    if (!located && answers_.size() == 0 && (board_ == nullptr || !mayHaveBlankAnswer(*board_))) {
      lines_.fail("there is no board to verify", 0);
    }
    return {.validBoards = answers_.size(), .fault = located};
  }

 private:
  Fault judge(const detail::WrittenBoard& written) {
    if (board_ == nullptr) takeSizeFrom(written);
    Squares queens;
    queens.reserve(written.size());
    if (Fault fault = collectQueens(written, variant_, listsSquares_, queens)) return fault;
    if (Fault fault = findFault(queens, *board_)) return fault;

    queensSoFar_ += queens.size();
    if (answers_.size() == maxVerifiedBoards || queensSoFar_ > maxVerifiedQueens) {
      lines_.fail("the list passes the limit of " + std::to_string(maxVerifiedBoards) +
                  " boards or " + std::to_string(maxVerifiedQueens) + " queens");
    }
    if (unique_) queens = variant_.leastOfClass(queens);
    const auto repeated = answers_.add(packQueens(queens, variant_));
    if (!repeated) return std::nullopt;
    return "it repeats board " + std::to_string(*repeated) +
           (unique_ ? ", up to rotation and reflection" : "");
  }

  void takeSizeFrom(const detail::WrittenBoard& written) {
    if (written.rows.empty() && listsSquares_) {
      lines_.fail("a list of squares does not say how large its board is; give N", written.line);
    }
    variant_.rows = variant_.columns = written.size();
    board_ = &sizedBoard_.emplace(variant_);
  }

  LineReader& lines_;
  QueensVariant variant_;
  const QueensBoard* board_;
  std::optional<QueensBoard> sizedBoard_;
  bool unique_;
  bool listsSquares_;
  AnswerList answers_;
  std::uint64_t queensSoFar_ = 0;
};

}  // namespace

QueensVerdict verifyQueens(LineReader& lines, const QueensBoard& board, bool unique) {
  return Verifier(lines, board.variant(), &board, unique).run();
}

QueensVerdict verifyQueens(LineReader& lines, const QueensVariant& variant, bool unique) {
  if (variant.rows != 0 || variant.columns != 0)
    return verifyQueens(lines, QueensBoard(variant), unique);
  return Verifier(lines, variant, nullptr, unique).run();
}

}  // namespace backtrack
