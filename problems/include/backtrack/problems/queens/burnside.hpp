// Counts N-Queens solutions up to rotation and reflection by Burnside's lemma: the number of
// classes is the mean, over the eight symmetries, of the solutions that each leaves unchanged.
//
//   using backtrack::BurnsideQueens;
//   backtrack::count(BurnsideQueens(18)).value / BurnsideQueens::divisor;   // 83,263,591
#pragma once

#include <backtrack/problems/queens/board.hpp>
#include <backtrack/problems/queens/split.hpp>
#include <backtrack/set_bits.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

namespace backtrack {

/// The solutions that a half turn, or a quarter turn, leaves unchanged. A move is a column of the
/// first open row, and places that queen together with her images.
class SymmetricQueens {
 public:
  enum class Turn : std::uint8_t { half, quarter };
  static constexpr int maxSize = 32;

  SymmetricQueens(int n, Turn turn);

  SetBits candidates() const;
  void apply(int column);
  void undo(int column);
  bool isComplete() const { return openRow() == n_; }

  std::string describe(int column) const;
  MoveFacts moveFacts(int column) const { return {.cell = {{openRow(), column}}}; }
  View view() const;

 private:
  /// A bit for each row, column, rising diagonal and falling diagonal that holds a queen.
  using Lines = std::array<std::uint64_t, 4>;

  int openRow() const;
  std::vector<Square> imagesOf(Square square) const;
  void toggle(Square square);

  int n_;
  Turn turn_;
  std::vector<Lines> linesOfImages_;  // for each square
  std::vector<std::uint64_t>
      peaceful_;  // for each row, the squares that no image of theirs attacks
  Lines taken_{};
  std::vector<Square> moves_;
};

/// The first move chooses a term of the sum, and below it hangs the tree that counts that term. So
/// the sum is one search, which threads, checkpoints and shards divide like any other.
class BurnsideQueens {
 public:
  static constexpr int maxSize = SplitQueens::maxSize;
  static constexpr std::uint64_t divisor = 8;

  /// The revision is that of SplitQueens, and must be named to resume a count.
  explicit BurnsideQueens(int n, std::optional<int> splitRevision = std::nullopt);

  void useGpu() { all_.useGpu(); }

  std::ranges::iota_view<int, int> candidates() const;
  void apply(int move);
  void undo(int move);
  bool isComplete() const;

  std::uint64_t multiplicity() const;
  std::uint64_t effort() const { return term_ == identity ? all_.effort() : 0; }

  std::string describe(int move) const;
  MoveFacts moveFacts(int move) const {
    return term_ < identity ? turned_[term_].moveFacts(columnOf(move)) : MoveFacts{};
  }
  View view() const;

  void requireNamedTree() const { all_.requireNamedTree(); }

 private:
  enum Term : std::uint8_t { halfTurn, quarterTurn, identity, undecided };

  int columnOf(int move) const;

  int n_;
  std::array<SymmetricQueens, 2> turned_;
  SplitQueens all_;
  Term term_ = undecided;
  int depth_ = 0;
};

}  // namespace backtrack
