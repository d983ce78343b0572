// Nothing here branches on a single value's marks, so the compiler can run the loops over the
// values in vector registers. A function that finds a contradiction sets some bit of `broken`.
#include "sudoku/fields.hpp"

#include <backtrack/problems/sudoku/pencil_marks.hpp>

#include <algorithm>

namespace backtrack {
namespace {

/// A word seen as `Height` rows of the grid, each cut into boxes that are `Width` cells wide.
template <class Word, int Size, int Height, int Width>
struct Band {
  static constexpr int size = Size;
  using Rows = detail::Fields<Word, size, Height>;
  using Triads = detail::Fields<Word, Width, Height * size / Width>;  // where a row crosses a box

  static constexpr Word firstRow = (Word{1} << size) - 1;
  static constexpr Word everyRow(Word row) { return detail::repeated(row, size, Height); }
  static constexpr Word all = everyRow(firstRow);
  static constexpr Word firstBox = everyRow((Word{1} << Width) - 1);

  static constexpr Word row(Word word, int index) { return word >> (index * size) & firstRow; }

  static constexpr detail::BitTally<Word> tallyRows(Word word) {
    detail::BitTally<Word> tally;
    for (int index = 0; index < Height; ++index) tally.add(row(word, index));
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

template <int BoxRows, int BoxColumns>
using BandOf = Band<typename PencilMarks<BoxRows, BoxColumns>::Word, BoxRows * BoxColumns, BoxRows,
                    BoxColumns>;

}  // namespace

template <int BoxRows, int BoxColumns>
PencilMarks<BoxRows, BoxColumns>::PencilMarks() {
  for (auto& band : places_) band.fill(BandOf<BoxRows, BoxColumns>::all);
}

template <int BoxRows, int BoxColumns>
void PencilMarks<BoxRows, BoxColumns>::write(SudokuEntry entry) {
  auto& band = places_[entry.cell / bandCells];
  const Word cell = Word{1} << (entry.cell % bandCells);
  const Word kept = band[entry.value - 1];
  for (Word& places : band) places &= ~cell;
  band[entry.value - 1] = kept;
}

/// Within a band, a value pairs each row with one box. Across the bands, it pairs each box with one
/// column. Between them, the two pairings also find a value's last place in a column or a box.
template <int BoxRows, int BoxColumns>
auto PencilMarks<BoxRows, BoxColumns>::lockCandidates() -> Word {
  using B = BandOf<BoxRows, BoxColumns>;
  using Rows = typename B::Rows;
  using Triads = typename B::Triads;
  using Stack = Band<Word, size, bands, BoxColumns>;  // a row for each band
  constexpr Word boxes = B::row(Triads::highs, 0);
  Word broken = 0;
  for (int value = 0; value < size; ++value) {
    Word columns = 0;
    for (int band = 0; band < bands; ++band) {
      Word& places = places_[band][value];
      places &= Triads::filled(B::template match<Rows>(Triads::occupied(places), boxes, broken));
      columns |= B::tallyRows(places).some << (band * size);
    }
    columns = Stack::template match<typename Stack::Triads>(columns, B::firstRow, broken);
    for (int band = 0; band < bands; ++band) {
      places_[band][value] &= B::everyRow(B::row(columns, band));
    }
  }
  return broken;
}

template <int BoxRows, int BoxColumns>
auto PencilMarks<BoxRows, BoxColumns>::settleSingles(int band) -> Word {
  using Rows = typename BandOf<BoxRows, BoxColumns>::Rows;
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
  Word broken = taken.several | (offered.some ^ BandOf<BoxRows, BoxColumns>::all);
  for (Word& places : words) {
    const Word forced = places & offered.one();
    broken |= Rows::withoutLowest(forced);
    places = Rows::overruled(places, forced);
  }
  return broken;
}

template <int BoxRows, int BoxColumns>
bool PencilMarks<BoxRows, BoxColumns>::deduce() {
  while (true) {
    const PencilMarks before = *this;
    Word broken = 0;
    for (int band = 0; band < bands; ++band) broken |= settleSingles(band);
    if (broken != 0 || lockCandidates() != 0) return false;
    if (*this == before) return true;
  }
}

template <int BoxRows, int BoxColumns>
bool PencilMarks<BoxRows, BoxColumns>::isSolved() const {
  Word open = 0;
  for (const auto& band : places_) {
    for (const Word places : band) open |= BandOf<BoxRows, BoxColumns>::Rows::withoutLowest(places);
  }
  return open == 0;
}

template <int BoxRows, int BoxColumns>
int PencilMarks<BoxRows, BoxColumns>::count() const {
  int marks = 0;
  for (const auto& band : places_) {
    for (const Word places : band) marks += detail::bitCount(places);
  }
  return marks;
}

template <int BoxRows, int BoxColumns>
SudokuChoice PencilMarks<BoxRows, BoxColumns>::valuesOf(int cell) const {
  SudokuChoice choice;
  for (int value = 1; value <= size; ++value) {
    const Word places = places_[cell / bandCells][value - 1];
    if ((places >> (cell % bandCells) & 1) != 0) choice.push_back({cell, value});
  }
  return choice;
}

/// Of the cells with two values, the one that sees the most open cells: a guess there tells most.
template <int BoxRows, int BoxColumns>
std::optional<int> PencilMarks<BoxRows, BoxColumns>::busiestPair() const {
  using B = BandOf<BoxRows, BoxColumns>;
  std::array<Word, bands> open;
  std::array<Word, bands> pairs;
  for (int band = 0; band < bands; ++band) {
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
  for (int band = 0; band < bands; ++band) {
    for (Word left = pairs[band]; left != 0; left &= left - 1) {
      const int bit = detail::lowestBit(left);
      const int column = bit % size;
      const Word rowAndBox = B::firstRow << (bit - column) | B::firstBox
                                                                 << (column - column % BoxColumns);
      int seen = 0;
      for (int other = 0; other < bands; ++other) {
        seen +=
            detail::bitCount(open[other] & (other == band ? rowAndBox : B::everyRow(1) << column));
      }
      busiest = seen > mostSeen ? band * bandCells + bit : busiest;
      mostSeen = std::max(mostSeen, seen);
    }
  }
  return mostSeen > 0 ? std::optional(busiest) : std::nullopt;
}

template <int BoxRows, int BoxColumns>
SudokuChoice PencilMarks<BoxRows, BoxColumns>::narrowestChoice() const {
  if (const auto cell = busiestPair()) return valuesOf(*cell);

  for (int band = 0; band < bands; ++band) {
    for (int value = 1; value <= size; ++value) {
      for (int i = 0; i < BoxRows; ++i) {
        for (const Word unit : {BandOf<BoxRows, BoxColumns>::firstRow << (i * size),
                                BandOf<BoxRows, BoxColumns>::firstBox << (i * BoxColumns)}) {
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

template <int BoxRows, int BoxColumns>
SudokuCells PencilMarks<BoxRows, BoxColumns>::settledCells() const {
  SudokuCells cells(size * size);
  for (int band = 0; band < bands; ++band) {
    for (int value = 1; value <= size; ++value) {
      Word settled = BandOf<BoxRows, BoxColumns>::Rows::alone(places_[band][value - 1]);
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
template class PencilMarks<2, 3>;
template class PencilMarks<3, 2>;
template class PencilMarks<2, 4>;
template class PencilMarks<4, 2>;
template class PencilMarks<3, 4>;
template class PencilMarks<4, 3>;

}  // namespace backtrack
