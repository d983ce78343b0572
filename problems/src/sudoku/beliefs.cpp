// Belief propagation. Each entry lies in four groups of which a solution has exactly one: the
// values of its cell, and the places of its value in a row, a column and a box. A group tells an
// entry its odds, which are the lower the more the other groups speak for its rivals.
//
// The order of the guesses shapes the tree, so this uses only operations that round alike on every
// machine.
#include "sudoku/beliefs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <tuple>

namespace backtrack {
namespace {

class Beliefs {
 public:
  Beliefs(const std::vector<SudokuEntry>& open, const SudokuPuzzle& puzzle)
      : totals_(puzzle.cells.size()) {
    const int size = puzzle.size();
    for (const SudokuEntry entry : open) {
      const int ofValue = (entry.value - 1) * size;
      const std::array groups{entry.cell, ofValue + entry.cell / size, ofValue + entry.cell % size,
                              ofValue + puzzle.boxOf(entry.cell)};
      beliefs_.push_back({entry, groups});
    }
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      for (std::size_t kind = 0; kind < kinds; ++kind) updateGroups(kind);
    }
  }

  double shareOf(SudokuEntry entry) const {
    return std::ranges::find(beliefs_, entry, &Belief::entry)->share;
  }

 private:
  static constexpr std::size_t kinds = 4;  // of groups
  static constexpr int sweeps = 6;

  // The groups overlap, so evidence goes in circles. These keep it from becoming a certainty.
  static constexpr double leastShareOfRivals = 1e-3;
  static constexpr double mostOdds = 1e6;

  struct Belief {
    SudokuEntry entry;
    std::array<int, kinds> groups;
    std::array<double, kinds> odds{1, 1, 1, 1};  ///< as each of its groups tells them
    double support = 1;                          ///< by the groups that are not being updated
    double share = 0;                            ///< of the support in the group updated last
  };

  void updateGroups(std::size_t kind) {
    std::ranges::fill(totals_, 0);
    for (Belief& belief : beliefs_) {
      belief.support = 1;
      for (std::size_t other = 0; other < kinds; ++other) {
        if (other != kind) belief.support *= belief.odds[other];
      }
      totals_[belief.groups[kind]] += belief.support;
    }
    for (Belief& belief : beliefs_) {
      const double total = totals_[belief.groups[kind]];
      const double ofRivals = std::max(total - belief.support, total * leastShareOfRivals);
      // The geometric mean of the old odds and the new ones keeps them from swinging.
      const double odds = std::sqrt(belief.odds[kind] / ofRivals);
      belief.odds[kind] = std::clamp(odds, 1 / mostOdds, mostOdds);
      belief.share = belief.support / total;
    }
  }

  std::vector<Belief> beliefs_;
  std::vector<double> totals_;  // of the support, by group
};

}  // namespace

void sortByLikelihood(SudokuChoice& choice, const std::vector<SudokuEntry>& open,
                      const SudokuPuzzle& puzzle) {
  const Beliefs beliefs(open, puzzle);
  std::ranges::sort(choice, {}, [&](SudokuEntry entry) {
    return std::tuple(-beliefs.shareOf(entry), entry.cell, entry.value);
  });
}

}  // namespace backtrack
