// A chessboard as a knight sees it: which squares are a jump apart. Squares are numbered row by
// row, from 0.
//
//   backtrack::KnightBoard(8).jumpsFrom(0);   // 10, 17
#pragma once

#include <backtrack/problems/coloring/graph.hpp>
#include <backtrack/view.hpp>

#include <boost/container/static_vector.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace backtrack {

struct TourRules {
  std::optional<int> start{};  ///< by default every square, or the first for a closed tour
  bool isClosed = false;       ///< it ends a jump from its start, and comes in one direction only
};

class KnightBoard {
 public:
  static constexpr int maxSize = 1000;
  using Jumps = boost::container::static_vector<int, 8>;
  using Visited = std::vector<std::uint8_t>;  ///< 0 or 1 for each square

  /// Throws std::invalid_argument unless each side is from 1 to `maxSize`.
  explicit KnightBoard(int n) : KnightBoard(n, n) {}
  KnightBoard(int rows, int columns);

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  int squares() const { return rows_ * columns_; }
  Graph graph() const;

  /// In ascending order.
  const Jumps& jumpsFrom(int square) const { return (*jumps_)[square]; }

  /// Each jump changes color, so on an odd board a tour starts on the color with one square more.
  bool hasMinorityColor(int square) const { return squares() % 2 == 1 && square % 2 == 1; }

  /// On four lines, each jump from an outer one ends on an inner one. A tour that alternated
  /// between them would keep to one color, so it starts and ends on an outer line.
  bool mayStartAt(int square) const {
    const auto [row, column] = positionOf(square);
    const int line = rows_ == 4 ? row : columns_ == 4 ? column : 0;
    return !hasMinorityColor(square) && (rows_ == columns_ || line == 0 || line == 3);
  }
  std::string ruleForStarts() const;

  /// Why the board has no such tour at all, by the theorems of Schwenk and of Conrad and others.
  std::optional<std::string> obstacle(bool isClosed) const;

  /// Grows with the distance from the center.
  int remoteness(int square) const {
    const int down = 2 * (square / columns_) - (rows_ - 1);
    const int across = 2 * (square % columns_) - (columns_ - 1);
    return down * down + across * across;
  }

  /// "row 1, column 3".
  std::string describe(int square) const;
  CellPosition positionOf(int square) const { return {square / columns_, square % columns_}; }

  /// The path, numbered from 1; or its length, on a board too large to show.
  View draw(const std::vector<int>& path, bool isClosed = false) const;

  /// The jumps from a square to those that are not visited. Warnsdorff's rule takes the fewest
  /// first.
  int onwardJumps(int square, const Visited& visited) const {
    int count = 0;
    for (const int target : jumpsFrom(square)) count += 1 - visited[target];
    return count;
  }

  /// Writes that number, in brackets, on each square that the knight can go to next.
  View withOnwardJumps(View drawn, const std::vector<int>& path, const Visited& visited) const;

  /// Compares the last square of the path with those that could have been taken instead.
  std::string choiceWords(const std::vector<int>& path, const Visited& visited,
                          std::optional<int> keptForEnd = {}) const;

  bool operator==(const KnightBoard& other) const {
    return rows_ == other.rows_ && columns_ == other.columns_;
  }

 private:
  int rows_;
  int columns_;
  std::shared_ptr<const std::vector<Jumps>> jumps_;
};

}  // namespace backtrack
