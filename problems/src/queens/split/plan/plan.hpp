// The tree of `SplitQueens`: which colorings of the rows and columns are counted, and how they are
// cut into terms of bounded cost. It uses integers only, so it is the same on every machine. Any
// change to it, or to what it takes from `Balance` and `Term`, needs a new revision.
#pragma once

#include <backtrack/problems/queens/board.hpp>

#include <cstdint>
#include <span>
#include <vector>

#include "balance.hpp"
#include "term.hpp"

namespace backtrack::detail::split {

/// Typical numbers of placements. Those of a band bound a term's time, and those of a tile bound
/// the memory.
struct Grain {
  std::uint64_t denseBand = 24'000;
  std::uint64_t sparseBand = 56'000;
  std::uint64_t tile = 3'500'000;
  /// The band that a sparse join cuts into blocks. More blocks have more diagonals in common.
  std::uint64_t blockBand = 224'000;
  /// A dense join's bands are whole multiples of so many sets, which fill the lanes of a vector.
  std::size_t lanes = 64;
};

/// What a move chooses.
enum class Level : std::uint8_t {
  balance,
  evenBand,
  oddBand,
  tile,
  evenRows,
  stripe,
  oddRows,
  run
};

class Plan {
 public:
  using Path = std::span<const int>;

  /// Revision 1 has neither slides nor stripes, and reads only the first three sizes of the grain.
  /// Revision 2 has no shifts.
  Plan(const QueensBoard& board, int revision, Grain grain = {});

  int size() const { return n_; }
  /// For each depth above the leaves.
  std::span<const Level> levels() const { return levels_; }

  int children(Path path) const;
  Term term(Path path) const;

 private:
  int n_;
  std::vector<Level> levels_;
  std::vector<Balance> balances_;
};

}  // namespace backtrack::detail::split
