#include <backtrack/problems/queens/variants/counter.hpp>

#include <bit>

namespace backtrack {

// Regions attack few squares in far rows, so they are best met in order.
PeacefulQueensCounter::PeacefulQueensCounter(const QueensBoard& board)
    : queens_(board, board.variant().regions.empty() ? detail::AttackTable::RowOrder::fromMiddle
                                                     : detail::AttackTable::RowOrder::fromTop) {
  std::uint64_t& moves = queens_.path_[0].moves;
  const bool isBare = board.isEmpty() && board.variant().regions.empty();
  if (!isBare || moves == 0 || isComplete()) return;
  const int length = queens_.table_->rowLength;
  const int start = std::countr_zero(queens_.table_->rowAround[std::countr_zero(moves)]);
  doubledMoves_ = ((std::uint64_t{1} << length / 2) - 1) << start;
  moves &= ~(doubledMoves_ << (length + 1) / 2);
}

std::uint64_t PeacefulQueensCounter::countEndings() const {
  const int orbits = queens_.here().orbitsLeft;
  const int twins = queens_.table_->rowsPerOrbit - 1;  // an orbit with two bits is counted twice
  if (orbits == 3) return countTriples();
  if (orbits == 2) return countPairs() >> 2 * twins;
  return orbits == 1 ? countSingles() >> twins : 1;
}

std::uint64_t PeacefulQueensCounter::countSingles() const {
  const auto& node = queens_.here();
  std::uint64_t total = 0;
  for (int word = node.firstWord; word < queens_.table_->words; ++word) {
    total += std::popcount(node.free[word]);
  }
  return total;
}

std::uint64_t PeacefulQueensCounter::countPairs() const {
  const detail::AttackTable& table = *queens_.table_;
  const auto& node = queens_.here();
  std::uint64_t total = 0;
  for (int word = node.firstWord; word < table.words; ++word) {
    for (const int bit : SetBits(node.free[word])) {
      const std::uint64_t* spared = table.sparedBy(64 * word + bit);
      total += std::popcount((node.free[word] & spared[word]) >> bit);
      for (int later = word + 1; later < table.words; ++later) {
        total += std::popcount(node.free[later] & spared[later]);
      }
    }
  }
  return total;
}

/// Exactly three rows have free squares, and the first has the node's moves.
std::uint64_t PeacefulQueensCounter::countTriples() const {
  const detail::AttackTable& table = *queens_.table_;
  const auto& node = queens_.here();
  int word = node.firstWord;
  std::uint64_t rest = node.free[word] & ~node.moves;
  while (rest == 0) rest = node.free[++word];
  const int secondWord = word;
  const std::uint64_t secondRow = rest & table.rowAround[std::countr_zero(rest)];
  for (rest &= ~secondRow; rest == 0;) rest = node.free[++word];

  std::uint64_t total = 0;
  for (const int first : SetBits(node.moves)) {
    const std::uint64_t* spared = table.sparedBy(64 * node.firstWord + first);
    const std::uint64_t thirdRow = rest & spared[word];
    for (const int second : SetBits(secondRow & spared[secondWord])) {
      total += std::popcount(thirdRow & table.sparedBy(64 * secondWord + second)[word]);
    }
  }
  return total;
}

}  // namespace backtrack
