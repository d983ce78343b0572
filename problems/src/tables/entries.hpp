// What may stand in a table of distances or in an adjacency matrix, besides a label.
#pragma once

#include <backtrack/problems/tables/table.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace backtrack::tables {

enum class Entry : std::uint8_t {
  number,
  blank,     ///< an empty cell or a dash
  infinity,  ///< `inf`, `null` and the like
  cross,     ///< `x` or `n/a`, which is clear only on the diagonal
  word       ///< no entry at all
};

Entry entryIn(std::string_view cell);

inline bool isWord(std::string_view cell) { return entryIn(cell) == Entry::word; }
inline bool isBlank(std::string_view cell) { return entryIn(cell) == Entry::blank; }

/// What R, pandas, Python and JSON write where a cell has no value.
bool isMissingValue(std::string_view cell);

bool isZero(std::string_view cell);

/// The number of cells up to the last one that is not empty.
std::size_t filledLength(const Cells& cells);

/// The number in a row such as `4` or `n = 4`.
std::optional<std::int64_t> announcedCount(const Row& row);

}  // namespace backtrack::tables
