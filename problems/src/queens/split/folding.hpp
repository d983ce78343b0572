// The queens of one color have as many placements on some columns as on the mirror image of those.
// The mirror may stand off the center, as long as the image stays on the board. So a join needs
// only some of a term's sets of columns, and each cell that it leaves out equals one that it has.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "plan/term.hpp"

namespace backtrack::detail::split {

/// For one color and one pair of bands. It holds for rows in which that color has all its squares.
class Folding {
 public:
  /// A set of even columns and one of odd columns, by their positions in `kept`.
  using Cell = std::array<std::uint16_t, 2>;

  /// None where it would save little, or where a mirror image may have another weight.
  static std::optional<Folding> of(const Term& term, Color color);

  /// In order of rank. A mirror image has the rank of its set, but need not be in the band.
  Sets kept(Parity parity) const { return kept_[parity]; }

  /// The cell that stands in for two sets, which are given by their positions in the bands.
  Cell standIn(std::size_t evenSet, std::size_t oddSet) const {
    return standIns_[evenSet * oddSets_ + oddSet];
  }

 private:
  std::array<std::vector<RankedSet>, 2> kept_;
  std::size_t oddSets_ = 0;
  std::vector<Cell> standIns_;
};

}  // namespace backtrack::detail::split
