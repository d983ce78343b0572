// Tries both values of each cell that has two. If one leads to a contradiction, the cell takes the
// other. Otherwise the trials tell where a guess would erase most.
#pragma once

#include "sudoku/beliefs.hpp"

#include <backtrack/problems/sudoku/pencil_marks.hpp>

#include <optional>
#include <vector>

namespace backtrack {

template <class Marks>
class Lookahead {
 public:
  explicit Lookahead(Marks& marks) : marks_(marks) {}

  /// Deduces, and narrows the marks until no trial fails. False on a contradiction.
  bool narrow() {
    if (!marks_.deduce()) return false;
    do {
      hasNarrowed_ = false;
      bestScore_ = 0;
      for (int cell = 0; cell < cells; ++cell) {
        const SudokuChoice values = marks_.valuesOf(cell);
        if (values.size() == 2 && !tryBoth(values[0], values[1])) return false;
      }
    } while (hasNarrowed_);
    return true;
  }

  /// After `narrow`: the guesses to try, the likeliest first.
  SudokuChoice guesses(const SudokuPuzzle& puzzle) const {
    SudokuChoice choice = bestScore_ > 0 ? marks_.valuesOf(bestCell_) : marks_.narrowestChoice();
    std::vector<SudokuEntry> open;
    for (int cell = 0; cell < cells; ++cell) {
      const SudokuChoice values = marks_.valuesOf(cell);
      if (values.size() > 1) open.insert(open.end(), values.begin(), values.end());
    }
    sortByLikelihood(choice, open, puzzle);
    return choice;
  }

 private:
  static constexpr int cells = Marks::size * Marks::size;

  /// The score is a product, so that it is high only if both subtrees are small.
  bool tryBoth(SudokuEntry one, SudokuEntry other) {
    const std::optional<int> erasedByOne = marksErasedBy(one);
    if (!erasedByOne) return settleOn(other);
    const std::optional<int> erasedByOther = marksErasedBy(other);
    if (!erasedByOther) return settleOn(one);

    const int score = *erasedByOne * *erasedByOther;
    if (score > bestScore_) {
      bestScore_ = score;
      bestCell_ = one.cell;
    }
    return true;
  }

  /// None if the entry leads to a contradiction.
  std::optional<int> marksErasedBy(SudokuEntry entry) const {
    Marks trial = marks_;
    trial.write(entry);
    if (!trial.deduce()) return std::nullopt;
    return marks_.count() - trial.count();
  }

  bool settleOn(SudokuEntry entry) {
    hasNarrowed_ = true;
    marks_.write(entry);
    return marks_.deduce();
  }

  Marks& marks_;
  bool hasNarrowed_ = false;
  int bestScore_ = 0;
  int bestCell_ = 0;
};

}  // namespace backtrack
