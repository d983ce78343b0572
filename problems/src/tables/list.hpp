// A table with a record in each row, such as a point or a road, below its titles and headings.
#pragma once

#include <backtrack/problems/tables/choices.hpp>
#include <backtrack/problems/tables/headings.hpp>
#include <backtrack/problems/tables/table.hpp>

#include <optional>
#include <span>
#include <vector>

namespace backtrack::tables {

/// The ends of an edge or a road.
inline constexpr Role fromRole{"from",
                               "source src origin start tail u node1 nodea vertex1 v1 city1 citya "
                               "fromnodeid von de desde 起点"};
inline constexpr Role toRole{"to",
                             "target dst dest destination end head v node2 nodeb vertex2 v2 city2 "
                             "cityb tonodeid nach vers hasta 终点"};

inline bool namesBothEnds(const Columns& columns) { return columns.of("from") && columns.of("to"); }

/// The cells of a row of headings. Where spaces separate them, a unit such as `(kg)` is none.
Cells headingsIn(const Row& row, Separator separator);

/// NumPy writes headings as a comment. They must be above `first`, as many as its cells, and name
/// two of the roles.
std::optional<Row> headingsInComment(const Table& table, const Row& first,
                                     std::span<const Role> roles);

struct List {
  std::vector<Row> records{};
  std::optional<Row> header{};  ///< the row of words above them, which may be only a title
  std::optional<Row> sizes{};   ///< a row of fewer numbers above them, such as `4` or `4 6`
};

/// The records have numbers, and start at the latest below headings for two of the roles. Rows of
/// totals at the end are dropped.
List readList(const Table& table, std::vector<Row> rows, std::span<const Role> roles);

/// By --columns, or else by the header.
std::optional<Columns> columnsOf(const List& list, const Choices& choices,
                                 std::span<const Role> roles);

/// Where spaces separate the cells, brings `New York 3 4` to `width` cells by joining its name.
void joinName(Row& row, std::size_t width, Separator separator);

}  // namespace backtrack::tables
