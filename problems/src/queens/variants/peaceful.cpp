#include <backtrack/problems/queens/variants/peaceful.hpp>

#include <algorithm>
#include <stdexcept>

namespace backtrack {

PeacefulQueens::PeacefulQueens(const QueensBoard& board, Table::RowOrder order) {
  const QueensVariant& variant = board.variant();
  if (variant.dominate) throw std::invalid_argument("queens that dominate need DominatingQueens");
  table_ = std::make_shared<const Table>(board, order);
  standing_ = board.forcedQueens();
  path_.resize(table_->rows.size() + 1);  // each move closes a row

  // Only the middle square can be an orbit by itself, so an odd queen must stand there.
  const int orbit = variant.orbitSize();
  const auto queensLeft = [&] {
    return *variant.queenCount() - static_cast<int>(standing_.size());
  };
  const Square middle{variant.rows / 2, variant.columns / 2};
  if (queensLeft() % orbit == 1 && variant.hasMiddle() && board.hasRoomFor(middle, standing_)) {
    standing_.push_back(middle);
  }

  const bool isHopeless =
      board.contradiction() || queensLeft() % orbit != 0 || queensLeft() > QueensVariant::maxSize;
  path_[0].orbitsLeft = isHopeless ? -1 : queensLeft() / orbit;
  const Node start{
      .free = table_->setOf([&](Square square) { return board.hasRoomFor(square, standing_); })};
  open(path_[0], start, start.free.data());
}

Squares PeacefulQueens::solution() const {
  Squares queens;
  queens.reserve(table_->rowLength);
  queens = standing_;
  for (std::size_t depth = 0; depth < depth_; ++depth) {
    for (const Square queen : table_->orbits[path_[depth].taken]) queens.push_back(queen);
  }
  std::ranges::sort(queens);
  return queens;
}

}  // namespace backtrack
