#include "quarter.hpp"

#include <backtrack/core.hpp>
#include <backtrack/set_bits.hpp>

#include <numeric>
#include <utility>

namespace backtrack::detail::split {
namespace {

/// For each set of used columns, the further columns that keep it inside one of the wanted sets.
std::vector<LineSet> usefulColumns(int columns, std::span<const LineSet> wanted) {
  std::vector<LineSet> useful(std::size_t{1} << columns);
  const auto offerToSubsets = [&useful](std::size_t set) {
    for (const int column : SetBits(set)) {
      useful[set ^ (1U << column)] |= static_cast<LineSet>(1U << column);
    }
  };
  for (const LineSet set : wanted) offerToSubsets(set);
  for (std::size_t set = useful.size() - 1; set > 0; --set) {
    if (useful[set] != 0) offerToSubsets(set);
  }
  return useful;
}

/// The Problem of filling a shape, from its last row to its first. A move is a column.
class FillShape {
 public:
  FillShape(const Shape& shape, const LineSet* useful, const std::uint16_t* groupOf)
      : rows_(shape.rows.data()),
        rowsLeft_(shape.rows.size()),
        useful_(useful),
        groupOf_(groupOf) {}

  SetBits candidates() const {
    const Shape::Row row = rows_[rowsLeft_ - 1];
    const Diagonals attacked = (diagonals_ >> row.rising) | (diagonals_ >> row.falling);
    return SetBits(row.permitted & useful_[used_] & ~attacked);
  }
  void apply(int column) {
    toggle(rows_[--rowsLeft_], column);
    columns_ = (columns_ << 4) | static_cast<unsigned>(column);
  }
  void undo(int column) {
    toggle(rows_[rowsLeft_++], column);
    columns_ >>= 4;
  }
  bool isComplete() const { return rowsLeft_ == 0; }
  Placement solution() const {
    return {.diagonals = diagonals_, .columns = columns_, .group = groupOf_[used_]};
  }

 private:
  void toggle(Shape::Row row, int column) {
    diagonals_ ^= row.diagonalsOf(column);
    used_ ^= static_cast<LineSet>(1U << column);
  }

  const Shape::Row* rows_;
  std::size_t rowsLeft_;
  const LineSet* useful_;
  const std::uint16_t* groupOf_;
  Diagonals diagonals_ = 0;
  std::uint64_t columns_ = 0;
  LineSet used_ = 0;
};

}  // namespace

Shape::Shape(const Squares& squares, Color color, Parity rowParity, LineSet rowSet)
    : diagonals(2 * squares.size()),
      columns(lineCount(squares.size(), columnParity(color, rowParity))) {
  const int n = squares.size();
  const int firstColumn = columnParity(color, rowParity);
  for (const int index : SetBits(rowSet)) {
    // Within one color, row + column has a fixed parity, so halving it loses nothing.
    const int row = 2 * index + rowParity;
    rows.push_back({.rising = (row + firstColumn) / 2,
                    .falling = n + (n - 1 - row + firstColumn) / 2,
                    .permitted = squares.inRow(color, rowParity, index)});
  }
}

Quarter::Quarter(Shape squares, std::span<const LineSet> columnSets)
    : shape(std::move(squares)), groupStart(columnSets.size() + 1) {
  std::vector<std::uint16_t> groupOf(std::size_t{1} << shape.columns);
  for (std::size_t index = 0; index < columnSets.size(); ++index) {
    groupOf[columnSets[index]] = static_cast<std::uint16_t>(index);
  }

  const std::vector<LineSet> useful = usefulColumns(shape.columns, columnSets);
  std::vector<Placement> found;
  forEach(FillShape(shape, useful.data(), groupOf.data()), [&](const Placement& placement) {
    ++groupStart[placement.group + 1];
    found.push_back(placement);
  });

  // A counting sort by group.
  std::partial_sum(groupStart.begin(), groupStart.end(), groupStart.begin());
  std::vector<std::uint32_t> next = groupStart;
  placements.resize(found.size());
  for (const Placement& placement : found) placements[next[placement.group]++] = placement;
}

}  // namespace backtrack::detail::split
