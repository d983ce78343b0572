// Counts N-Queens solutions without visiting them. Queens on dark squares never attack queens on
// light ones along a diagonal, so once each row and column has been given to a color, the two
// colors are counted apart and multiplied. docs/color-split.md derives the method.
//
//   const backtrack::QueensBoard board(18);   // which may have givens and blocks
//   backtrack::count(backtrack::SplitQueens(board), {.threads = 2}).value;   // 666,090,624
#pragma once

#include <backtrack/problems/queens/board.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

namespace backtrack {

namespace detail::split {
class Counter;
class Plan;
}  // namespace detail::split

/// The moves choose how many queens are dark, a share of the ways to color the columns, and the
/// color of each row. A complete node stands for all the solutions that agree with those choices,
/// and on an empty board for their mirror images.
///
/// Copies share a synchronized cache, which holds at most 96 MiB for each copy that is counting.
class SplitQueens {
 public:
  /// The total for a larger board is expected to pass 64 bits.
  static constexpr int maxSize = 28;
  /// A revision names a tree and its multiplicities, which are the same on every machine.
  static constexpr int latestRevision = 3;
  /// That of a board without a revision. Snapshots of such a search name none, so it must stay.
  static constexpr int revisionOfBoards = 2;

  /// Throws std::invalid_argument for a size above `maxSize`, or a revision that there is not.
  explicit SplitQueens(const QueensBoard& board, int treeRevision = revisionOfBoards);

  /// The empty board, in the latest tree or in that of a revision.
  explicit SplitQueens(int n, std::optional<int> treeRevision = std::nullopt);

  SplitQueens(const SplitQueens& other);
  SplitQueens(SplitQueens&& other) noexcept;
  SplitQueens& operator=(const SplitQueens& other);
  SplitQueens& operator=(SplitQueens&& other) noexcept;
  ~SplitQueens();

  /// Moves the work of `multiplicity()` to the first GPU, which changes no count and no snapshot.
  /// Throws std::invalid_argument, with the reason, if this build or this machine cannot.
  void useGpu();

  std::ranges::iota_view<int, int> candidates() const;
  void apply(int move) { path_.push_back(move); }
  void undo(int /*move*/) { path_.pop_back(); }
  bool isComplete() const;

  std::uint64_t multiplicity() const;
  /// About how long `multiplicity()` takes, in engine steps of 5 ns.
  std::uint64_t effort() const;

  std::string describe(int move) const;
  std::string view() const;

  /// The runner calls this before it resumes a snapshot or takes a shard. Neither says which tree
  /// it is of, and a size alone once meant revision 1, so this throws unless the revision was
  /// named.
  void requireNamedTree() const;

 private:
  std::shared_ptr<const detail::split::Plan> plan_;
  std::vector<int> path_;
  std::unique_ptr<detail::split::Counter> counter_;
  bool isTreeNamed_ = true;
};

}  // namespace backtrack
