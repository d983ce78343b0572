// Finds the header of a list of pairs, in whatever words it is.
#pragma once

#include "graph_formats/formats.hpp"
#include "tables/list.hpp"

#include <array>
#include <cstddef>
#include <optional>

namespace backtrack::graph_formats {

inline constexpr std::array<tables::Role, 3> edgeRoles{
    {tables::fromRole, tables::toRole, {"weight", "distance length cost"}}};

/// Its index among the rows; those above it are titles. None if the table does not show it to be a
/// header, as `Country,Neighbor` above names does not.
std::optional<std::size_t> findPairHeader(const Table& table, const Choices& choices);

}  // namespace backtrack::graph_formats
