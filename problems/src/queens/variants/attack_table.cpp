#include <backtrack/problems/queens/variants/attack_table.hpp>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace backtrack::detail {
namespace {

std::vector<int> keptRows(const QueensVariant& variant, AttackTable::RowOrder order) {
  const int all = std::min(variant.rows, variant.columns);
  std::vector<int> rows(variant.symmetry == QueensVariant::Symmetry::none ? all : all / 2);
  std::iota(rows.begin(), rows.end(), 0);
  if (order == AttackTable::RowOrder::fromMiddle) {
    std::ranges::sort(rows, {}, [all](int row) { return std::abs(4 * row - 2 * all + 3); });
  }
  return rows;
}

}  // namespace

AttackTable::AttackTable(const QueensBoard& puzzle, RowOrder order)
    : board(puzzle),
      isTransposed(puzzle.variant().rows > puzzle.variant().columns),
      rowLength(requireBoardSize(std::max(puzzle.variant().rows, puzzle.variant().columns),
                                 QueensVariant::maxSize)),
      rowsPerWord(64 / (rowLength + 1)),
      rowsPerOrbit(puzzle.variant().symmetry == QueensVariant::Symmetry::quarterTurn ? 2 : 1),
      rows(keptRows(puzzle.variant(), order)),
      words((static_cast<int>(rows.size()) + rowsPerWord - 1) / rowsPerWord),
      orbits(64 * words),
      spared(orbits.size() * words, ~std::uint64_t{0}) {
  for (int start = 0; start + rowLength < 64; start += rowLength + 1) {
    const std::uint64_t end = std::uint64_t{1} << (start + rowLength);
    const std::uint64_t squares = end - (std::uint64_t{1} << start);
    rowEnds |= end;
    rowSquares |= squares;
    std::fill_n(&rowAround[start], rowLength, squares | end);
  }

  const QueensVariant& rules = board.variant();
  std::vector<int> squareMoves;
  for (const Square square : rules.squares()) {
    if (const auto bit = bitOf(square))
      orbits[squareMoves.emplace_back(*bit)] = rules.orbitOf(square);
  }
  for (const int move : squareMoves) {
    const int rowEnd = move - move % 64 % (rowLength + 1) + rowLength;
    const auto isAttacked = [&](Square square) { return rules.reaches(orbits[move], square); };
    for (const int other : squareMoves) {
      const std::uint64_t allButOther = ~(std::uint64_t{1} << other % 64);
      if (std::ranges::any_of(orbits[other], isAttacked)) {
        spared[move * words + other / 64] &= allButOther;
      }
      if (orbits[other] == orbits[move]) spared[rowEnd * words + other / 64] &= allButOther;
    }
  }

  // With half of the rows left out, a region could seem to have no square when it has.
  if (rules.symmetry != QueensVariant::Symmetry::none) return;
  for (int region = 0; region < std::ssize(rules.regions.names); ++region) {
    regions.push_back(setOf([&](Square square) { return rules.regions.at(square) == region; }));
  }
}

std::optional<int> AttackTable::bitOf(Square square) const {
  if (isTransposed) std::swap(square.row, square.column);
  const auto place = static_cast<int>(std::ranges::find(rows, square.row) - rows.begin());
  if (place == std::ssize(rows)) return std::nullopt;
  return place / rowsPerWord * 64 + place % rowsPerWord * (rowLength + 1) + square.column;
}

AttackTable::Set AttackTable::setOf(const std::function<bool(Square)>& isMember) const {
  Set set{};
  for (const Square square : board.variant().squares()) {
    const std::optional<int> bit = isMember(square) ? bitOf(square) : std::nullopt;
    if (bit) set[*bit / 64] |= std::uint64_t{1} << *bit % 64;
  }
  return set;
}

int AttackTable::countRegions(const Set& squares, int firstWord) const {
  int count = 0;
  for (const Set& region : regions) {
    std::uint64_t common = 0;
    for (int word = firstWord; word < words; ++word) common |= region[word] & squares[word];
    count += common != 0 ? 1 : 0;
  }
  return count;
}

std::string AttackTable::describe(int move) const {
  const int row = rows[move / 64 * rowsPerWord + move % 64 / (rowLength + 1)];
  const int column = move % 64 % (rowLength + 1);
  if (column == rowLength) {
    return (isTransposed ? "leave column " : "leave row ") + std::to_string(row + 1) + " empty";
  }
  return describeSquare(isTransposed ? Square{column, row} : Square{row, column}) +
         (orbits[move].size() > 1 ? " and its images" : "");
}

}  // namespace backtrack::detail
