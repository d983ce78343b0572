// Nothing here branches on a single value's marks, so the compiler can run the loops over the
// values in vector registers. A function that finds a contradiction sets some bit of `broken`.
#include "sudoku/fields.hpp"

#include <backtrack/problems/sudoku/pencil_marks.hpp>

#include <algorithm>

namespace backtrack {
namespace {

/// A word seen as Box rows of Box * Box bits.
template <int Box>
struct Band {
  using Word = typename PencilMarks<Box>::Word;
  static constexpr int size = Box * Box;
  using Rows = detail::Fields<Word, size, Box>;
  using Triads = detail::Fields<Word, Box, size>;  // where a row crosses a box

  static constexpr Word firstRow = (Word{1} << size) - 1;
  static constexpr Word everyRow(Word row) { return detail::repeated(row, size, Box); }
  static constexpr Word all = everyRow(firstRow);
  static constexpr Word firstBox = everyRow((Word{1} << Box) - 1);

  static constexpr Word row(Word word, int index) { return word >> (index * size) & firstRow; }

  static constexpr detail::BitTally<Word> tallyRows(Word word) {
    detail::BitTally<Word> tally;
    for (int index = 0; index < Box; ++index) tally.add(row(word, index));
    return tally;
  }

  /// Narrows a table in which each field must pick one bit, and each of the `wanted` columns must
  /// be picked in exactly one row.
  template <class Fields>
  [[gnu::always_inline]] static Word match(Word table, Word wanted, Word& broken) {
    // A field with one bit left takes that column from the other rows.
    const Word alone = Fields::alone(table);
    const auto taken = tallyRows(alone);
    table &= ~everyRow(taken.some) | alone;

    // A column that only one row offers is what that row's field must pick.
    const auto offered = tallyRows(table);
    const Word forced = table & everyRow(offered.one());
    broken |= (Fields::occupied(table) ^ Fields::highs) | (offered.some ^ wanted) | taken.several |
              Fields::withoutLowest(forced);
    return Fields::overruled(table, forced);
  }
};

}  // namespace

template <int Box>
PencilMarks<Box>::PencilMarks() {
  for (auto& band : places_) band.fill(Band<Box>::all);
}

template <int Box>
void PencilMarks<Box>::write(SudokuEntry entry) {
  auto& band = places_[entry.cell / bandCells];
  const Word cell = Word{1} << (entry.cell % bandCells);
  const Word kept = band[entry.value - 1];
  for (Word& places : band) places &= ~cell;
  band[entry.value - 1] = kept;
}

/// Within a band, a value pairs each row with one box. Across the bands, it pairs each box with one
/// column. Between them, the two pairings also find a value's last place in a column or a box.
template <int Box>
auto PencilMarks<Box>::lockCandidates() -> Word {
  using B = Band<Box>;
  using Rows = typename B::Rows;
  using Triads = typename B::Triads;
  constexpr Word boxes = B::row(Triads::highs, 0);
  Word broken = 0;
  for (int value = 0; value < size; ++value) {
    Word columns = 0;  // a row for each band
    for (int band = 0; band < Box; ++band) {
      Word& places = places_[band][value];
      places &= Triads::filled(B::template match<Rows>(Triads::occupied(places), boxes, broken));
      columns |= B::tallyRows(places).some << (band * size);
    }
    columns = B::template match<Triads>(columns, B::firstRow, broken);
    for (int band = 0; band < Box; ++band) {
      places_[band][value] &= B::everyRow(B::row(columns, band));
    }
  }
  return broken;
}

template <int Box>
auto PencilMarks<Box>::settleSingles(int band) -> Word {
  using Rows = typename Band<Box>::Rows;
  auto& words = places_[band];

  // A value with one place left in a row drives the other values out of that cell.
  std::array<Word, size> last;
  for (int value = 0; value < size; ++value) last[value] = Rows::alone(words[value]);
  detail::BitTally<Word> taken;
  for (const Word places : last) taken.add(places);
  for (int value = 0; value < size; ++value) words[value] &= ~taken.some | last[value];

  // A cell with one value left takes that value from the rest of its row.
  detail::BitTally<Word> offered;
  for (const Word places : words) offered.add(places);
  Word broken = taken.several | (offered.some ^ Band<Box>::all);
  for (Word& places : words) {
    const Word forced = places & offered.one();
    broken |= Rows::withoutLowest(forced);
    places = Rows::overruled(places, forced);
  }
  return broken;
}

template <int Box>
bool PencilMarks<Box>::deduce() {
  while (true) {
    const PencilMarks before = *this;
    Word broken = 0;
    for (int band = 0; band < Box; ++band) broken |= settleSingles(band);
    if (broken != 0 || lockCandidates() != 0) return false;
    if (*this == before) return true;
  }
}

template <int Box>
bool PencilMarks<Box>::isSolved() const {
  Word open = 0;
  for (const auto& band : places_) {
    for (const Word places : band) open |= Band<Box>::Rows::withoutLowest(places);
  }
  return open == 0;
}

template <int Box>
SudokuChoice PencilMarks<Box>::valuesOf(int cell) const {
  SudokuChoice choice;
  for (int value = 1; value <= size; ++value) {
    const Word places = places_[cell / bandCells][value - 1];
    if ((places >> (cell % bandCells) & 1) != 0) choice.push_back({cell, value});
  }
  return choice;
}

/// Of the cells with two values, the one that sees the most open cells: a guess there tells most.
template <int Box>
std::optional<int> PencilMarks<Box>::busiestPair() const {
  using B = Band<Box>;
  std::array<Word, Box> open;
  std::array<Word, Box> pairs;
  for (int band = 0; band < Box; ++band) {
    detail::BitTally<Word> offered;
    Word many = 0;
    for (const Word places : places_[band]) {
      many |= offered.several & places;
      offered.add(places);
    }
    open[band] = offered.several;
    pairs[band] = offered.several & ~many;
  }

  int busiest = 0;
  int mostSeen = 0;  // a cell sees itself, so this stays 0 only if there is no pair
  for (int band = 0; band < Box; ++band) {
    for (Word left = pairs[band]; left != 0; left &= left - 1) {
      const int bit = detail::lowestBit(left);
      const int column = bit % size;
      const Word rowAndBox = B::firstRow << (bit - column) | B::firstBox << (column - column % Box);
      int seen = 0;
      for (int other = 0; other < Box; ++other) {
        seen +=
            detail::bitCount(open[other] & (other == band ? rowAndBox : B::everyRow(1) << column));
      }
      busiest = seen > mostSeen ? band * bandCells + bit : busiest;
      mostSeen = std::max(mostSeen, seen);
    }
  }
  return mostSeen > 0 ? std::optional(busiest) : std::nullopt;
}

template <int Box>
SudokuChoice PencilMarks<Box>::narrowestChoice() const {
  if (const auto cell = busiestPair()) return valuesOf(*cell);

  for (int band = 0; band < Box; ++band) {
    for (int value = 1; value <= size; ++value) {
      for (int i = 0; i < Box; ++i) {
        for (const Word unit :
             {Band<Box>::firstRow << (i * size), Band<Box>::firstBox << (i * Box)}) {
          const Word places = places_[band][value - 1] & unit;
          const Word later = places & (places - 1);
          if (later == 0 || (later & (later - 1)) != 0) continue;
          return {{band * bandCells + detail::lowestBit(places), value},
                  {band * bandCells + detail::lowestBit(later), value}};
        }
      }
    }
  }

  SudokuChoice narrowest;
  for (int cell = 0; cell < size * size; ++cell) {
    const SudokuChoice choice = valuesOf(cell);
    if (choice.size() > 1 && (narrowest.empty() || choice.size() < narrowest.size())) {
      narrowest = choice;
    }
  }
  return narrowest;
}

template <int Box>
SudokuCells PencilMarks<Box>::settledCells() const {
  SudokuCells cells(size * size);
  for (int band = 0; band < Box; ++band) {
    for (int value = 1; value <= size; ++value) {
      Word settled = Band<Box>::Rows::alone(places_[band][value - 1]);
      for (; settled != 0; settled &= settled - 1) {
        cells[band * bandCells + detail::lowestBit(settled)] = static_cast<std::uint8_t>(value);
      }
    }
  }
  return cells;
}

template class PencilMarks<2>;
template class PencilMarks<3>;
template class PencilMarks<4>;
template class PencilMarks<5>;

}  // namespace backtrack
