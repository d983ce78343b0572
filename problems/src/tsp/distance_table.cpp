// A table of distances from a textbook, a spreadsheet or a program, or one triangle of it.
#include "tables/entries.hpp"
#include "tables/readings.hpp"
#include "tables/square.hpp"
#include "tsp/formats.hpp"

#include <backtrack/problems/tables/numbers.hpp>

#include <limits>
#include <utility>

namespace backtrack::detail {
namespace {

/// NumPy's `triu` and some spreadsheets fill the other triangle with zeros.
void settleZeroTriangle(const MapTable& input, tables::Square& square) {
  const bool isUpper = square.allBelow(tables::isZero);
  const bool isLower = square.allAbove(tables::isZero);
  if (isUpper == isLower || input.choices.format == "matrix") return;
  if (input.choices.format != "triangle") {
    if (square.size() < 3) return;
    tables::refuseReadings(input.table, "the zeros on one side of the diagonal",
                           {"matrix", "roads of no length"}, {"triangle", "only filling"});
  }
  if (isUpper) square.mirrorUpper();
  if (isLower) square.mirrorLower();
}

double distanceIn(std::string_view cell, std::size_t line, const tables::NumberReader& numbers,
                  const tables::Table& table) {
  if (const std::optional<double> length = numbers.real(cell, line)) {
    if (*length >= 0) return *length;
    table.fail("the distance " + quote(cell) + " is negative; write inf where there is no road",
               line);
  }
  const tables::Entry entry = tables::entryIn(cell);
  if (entry == tables::Entry::blank || entry == tables::Entry::infinity) {
    return std::numeric_limits<double>::infinity();
  }
  table.fail(quote(cell) + " is not a distance; write a number, or inf where there is no road",
             line);
}

}  // namespace

RealMap readDistanceTable(const MapTable& input) {
  if (input.rows.size() > RoadMap::maxCities + tables::maxOpeningRows) input.refuseSize();
  tables::Square square = tables::readSquare(input.table, input.rows, input.choices);
  const std::size_t count = square.size();
  if (count > RoadMap::maxCities) input.refuseSize();
  if (const std::size_t odd = tables::findOddDiagonal(square);
      odd < count && input.choices.format != "matrix") {
    input.table.fail("the distance from a city to itself is " + quote(square.at(odd, odd)) +
                         ", where 0 or nothing is expected; check the labels and the order of the "
                         "columns, or give --input-format matrix to ignore the diagonal",
                     square.rows[odd].line);
  }
  settleZeroTriangle(input, square);

  tables::NumberReader numbers(input.table, input.choices);
  for (const tables::Row& row : square.rows) {
    for (const std::string_view cell : row.cells) numbers.observe(cell);
  }
  RealMap map{.names = std::move(square.names), .isCertain = !square.mayBeEntries};
  map.distances.assign(count, std::vector<double>(count));
  for (std::size_t from = 0; from < count; ++from) {
    for (std::size_t to = 0; to < count; ++to) {
      if (from == to) continue;
      map.distances[from][to] =
          distanceIn(square.at(from, to), square.rows[from].line, numbers, input.table);
    }
  }
  return map;
}

}  // namespace backtrack::detail
