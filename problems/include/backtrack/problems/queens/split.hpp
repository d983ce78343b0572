// Counts N-Queens solutions without visiting them. Queens on dark squares never attack queens on
// light ones along a diagonal, so once each row and column has been given to a color, the two
// colors are counted apart and multiplied. docs/color-split.md derives the method.
//
//   backtrack::count(backtrack::SplitQueens(18), {.threads = 2}).value;   // 666,090,624
#pragma once

#include <cstdint>
#include <memory>
#include <ranges>
#include <string>
#include <vector>

namespace backtrack {

namespace detail::split {
struct EvenRows;
}

/// The moves choose how many queens are dark, a share of the ways to color the columns, and the
/// color of each row. A complete node stands for all the solutions that agree with those choices,
/// and for their mirror images.
///
/// Copies share a synchronized cache, which holds at most 96 MiB for each copy that is counting.
class SplitQueens {
 public:
  /// The total for a larger board is expected to pass 64 bits.
  static constexpr int maxSize = 28;
  /// Names the tree and its multiplicities, which are the same on every machine.
  static constexpr int revision = 1;

  /// Throws std::invalid_argument unless `n` is from 0 to `maxSize`.
  explicit SplitQueens(int n);

  std::ranges::iota_view<int, int> candidates() const;
  void apply(int move) { path_.push_back(move); }
  void undo(int /*move*/) { path_.pop_back(); }
  bool isComplete() const;

  std::uint64_t multiplicity() const;
  /// About how long `multiplicity()` takes, in engine steps of 5 ns.
  std::uint64_t effort() const;

  std::string describe(int move) const;
  std::string view() const;

 private:
  struct Shared;

  std::shared_ptr<Shared> shared_;
  std::vector<int> path_;
  mutable std::shared_ptr<const detail::split::EvenRows> kept_;
};

}  // namespace backtrack
