#include "folding.hpp"

#include <algorithm>
#include <bit>

namespace backtrack::detail::split {
namespace {

/// Takes column x to `sum - x`. The sum is even, so that every square keeps its color.
struct Mirror {
  /// None if a column would leave the board.
  std::optional<LineSet> imageOf(LineSet columns, Parity parity) const {
    const unsigned image = reversed(unsigned{columns}, sum / 2 + 1 - parity);
    const bool fits = columns >> (sum / 2 + 1 - parity) == 0 && image >> lineCount(n, parity) == 0;
    return fits ? std::optional(static_cast<LineSet>(image)) : std::nullopt;
  }

  int n;
  int sum;
};

/// Each mirror has an image for every set of one parity, and spares some sets of the other. A board
/// of even size has one on either side of its center, and one of odd size has one at the center.
class Mirrors {
 public:
  explicit Mirrors(int n) {
    if (n % 2 == 0) {
      sparing_ = {Mirror{n, n}, Mirror{n, n - 2}};
    } else {
      sparing_[even] = {n, n - 1};
    }
  }

  bool spares(LineSet columns, Parity parity) const {
    if (!sparing_[parity]) return false;
    return sparing_[parity]->imageOf(columns, parity).value_or(columns) < columns;
  }

  /// What any number of reflections make of a set, the set itself first.
  std::vector<LineSet> imagesOf(LineSet columns, Parity parity) const {
    std::vector<LineSet> images{columns};
    for (std::size_t at = 0; at < images.size(); ++at) {
      for (const std::optional<Mirror>& mirror : sparing_) {
        const auto image = mirror ? mirror->imageOf(images[at], parity) : std::nullopt;
        if (image && std::ranges::count(images, *image) == 0) images.push_back(*image);
      }
    }
    return images;
  }

  /// Reflects until neither set is spared. The two mirrors in turn move the columns sideways, so
  /// this ends at the edge of the board, or sooner.
  std::array<LineSet, 2> fold(std::array<LineSet, 2> columns) const {
    while (spares(columns[even], even) || spares(columns[odd], odd)) {
      const Mirror& mirror = *sparing_[spares(columns[even], even) ? even : odd];
      columns = {*mirror.imageOf(columns[even], even), *mirror.imageOf(columns[odd], odd)};
    }
    return columns;
  }

 private:
  std::array<std::optional<Mirror>, 2> sparing_;  // by the parity of the sets that it spares
};

}  // namespace

std::optional<Folding> Folding::of(const Term& term, Color color) {
  const Balance& shares = *term.balance;
  const bool keepsWeights =
      shares.symmetry == Symmetry::none || shares.symmetry == Symmetry::slides;
  if (!keepsWeights) return std::nullopt;
  for (const Parity rows : {even, odd}) {
    if (std::popcount(shares.squares.wholeRows(color, rows)) < shares.rows(color, rows))
      return std::nullopt;
  }

  const Mirrors mirrors(shares.n);
  Folding folding;
  constexpr std::uint16_t absent = UINT16_MAX;
  std::array<std::vector<std::uint16_t>, 2> positionOf;
  for (const Parity parity : {even, odd}) {
    std::vector<RankedSet>& kept = folding.kept_[parity];
    positionOf[parity].assign(std::size_t{1} << lineCount(shares.n, parity), absent);
    for (const RankedSet& set : term.bands[parity]) {
      for (const LineSet image : mirrors.imagesOf(shares.linesOf(color, set, parity), parity)) {
        if (positionOf[parity][image] != absent || mirrors.spares(image, parity)) continue;
        positionOf[parity][image] = static_cast<std::uint16_t>(kept.size());
        kept.push_back({.lines = shares.linesOf(color, {image}, parity), .rank = set.rank});
      }
    }
  }

  // Reading the cells through their stand-ins takes some time too.
  constexpr double mostKept = 0.9;
  const std::size_t cells = term.bands[even].size() * term.bands[odd].size();
  const std::size_t keptCells = folding.kept_[even].size() * folding.kept_[odd].size();
  if (static_cast<double>(keptCells) > mostKept * static_cast<double>(cells)) return std::nullopt;

  folding.oddSets_ = term.bands[odd].size();
  folding.standIns_.reserve(cells);
  for (const RankedSet& evenSet : term.bands[even]) {
    for (const RankedSet& oddSet : term.bands[odd]) {
      const auto [evenColumns, oddColumns] =
          mirrors.fold({shares.linesOf(color, evenSet, even), shares.linesOf(color, oddSet, odd)});
      folding.standIns_.push_back({positionOf[even][evenColumns], positionOf[odd][oddColumns]});
    }
  }
  return folding;
}

}  // namespace backtrack::detail::split
