// The earlier moves that a failure depends on. With them, the engine can jump back over the others.
//
//   backtrack::ConflictSet conflictsOf(int column) const { return {rowOfAttacker(column)}; }
//
//   backtrack::count(problem, {.backtracking = backtrack::BacktrackingRule::conflict});
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <vector>

namespace backtrack {

/// A move is named by its place on the path, from 0.
class ConflictSet {
 public:
  ConflictSet(std::integral auto... moves) {  // NOLINT(google-explicit-constructor)
    (add(static_cast<std::size_t>(moves)), ...);
  }

  /// The safe answer where the cause is not known.
  static ConflictSet everything() {
    ConflictSet all;
    all.isEverything_ = true;
    return all;
  }

  void add(std::size_t move) {
    if (isEverything_) return;
    const auto place = std::ranges::lower_bound(moves_, move);
    if (place == moves_.end() || *place != move) moves_.insert(place, move);
  }

  void merge(const ConflictSet& other) {
    if (other.isEverything_) *this = other;
    for (const std::size_t move : other.moves_) add(move);
  }

  /// Takes out this move and all later ones, and returns whether there was any.
  bool removeFrom(std::size_t first) {
    const auto removed = std::erase_if(moves_, [first](std::size_t move) { return move >= first; });
    return removed > 0 || isEverything_;
  }

  /// In ascending order. `everything` lists none.
  const std::vector<std::size_t>& moves() const { return moves_; }

 private:
  std::vector<std::size_t> moves_;
  bool isEverything_ = false;
};

}  // namespace backtrack
