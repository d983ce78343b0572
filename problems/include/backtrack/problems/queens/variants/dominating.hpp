// Queens that together occupy or attack every square, under a variant's attack relation.
//
//   backtrack::QueensVariant variant{.rows = 8, .columns = 8, .dominate = true};
//   backtrack::first(backtrack::DominatingQueens(variant)).value->size();   // 5, the fewest
#pragma once

#include <backtrack/node_facts.hpp>
#include <backtrack/problems/queens/board.hpp>

#include <cstdint>
#include <memory>
#include <ranges>
#include <string>
#include <vector>

namespace backtrack {

/// Some queen must reach the first square that none does yet, so the moves are the squares from
/// which one would. Below a move its earlier siblings stay empty, and so each set is met once.
///
/// If the variant does not say how many queens there are, the first move does, rising from none.
/// The first solution then has the fewest. Given queens stand at the root.
class DominatingQueens {
 public:
  /// Throws std::invalid_argument if the variant does not ask for domination.
  explicit DominatingQueens(const QueensBoard& board);
  explicit DominatingQueens(const QueensVariant& variant)
      : DominatingQueens(QueensBoard(variant)) {}

  /// A move is an index into the node's list of squares.
  auto candidates() const { return std::views::iota(0, path_[depth_].moveCount); }
  void apply(int move);
  void undo(int /*move*/) { --depth_; }
  bool isComplete() const { return path_[depth_].isSolution; }

  Squares solution() const;
  std::string describe(int move) const;
  NodeFacts nodeFacts() const { return {.failure = failure()}; }
  View view() const { return board().draw(solution()); }
  const QueensBoard& board() const;

 private:
  using Set = std::vector<std::uint64_t>;  // a bit for each square, row by row
  struct Table;

  struct Node {
    Set unreached;
    Set available;  ///< squares that may yet get a queen; the first of an orbit stands for it
    std::vector<int> squares{};  ///< of the moves
    int moveCount = 0;
    int queensLeft = 0;
    int taken = 0;  ///< the square of the move to the next node of the path
    bool isSolution = false;
  };

  bool choosesCount() const;
  void open(Node& node);
  std::string failure() const;

  std::shared_ptr<const Table> table_;
  std::vector<Node> path_;  // nodes below the current one are kept for their memory
  int depth_ = 0;
  Set choices_;  // scratch
};

}  // namespace backtrack
