#include <backtrack/problems/queens/variants/mrv.hpp>
#include <backtrack/set_bits.hpp>
#include <backtrack/values/random.hpp>

#include <bit>
#include <cstdint>

namespace backtrack {

std::vector<int> PeacefulQueensMrv::candidates() const {
  const detail::AttackTable& table = *queens_.table_;
  const auto& node = queens_.here();
  if (node.moves == 0) return {};

  std::uint64_t fewest = ~std::uint64_t{0};
  int firstMove = 0;  // of the word that holds them
  for (int word = node.firstWord; word < table.words; ++word) {
    for (const int end : SetBits(table.rowEnds)) {
      const std::uint64_t squares = node.free[word] & table.rowAround[end - 1];
      if (squares == 0 || std::popcount(squares) >= std::popcount(fewest)) continue;
      fewest = squares;
      firstMove = 64 * (word - node.firstWord);
    }
  }

  std::vector<int> moves;
  for (const int bit : SetBits(fewest)) moves.push_back(firstMove + bit);
  Random(fewest + firstMove).shuffle(moves);
  if ((node.moves & table.rowEnds) != 0) {  // there is a row to spare
    const std::uint64_t end = table.rowAround[std::countr_zero(fewest)] & table.rowEnds;
    moves.push_back(firstMove + std::countr_zero(end));
  }
  return moves;
}

}  // namespace backtrack
