// The manual's blocks of C++ that are no part of an example, so that they are compiled and linked.
#include <backtrack/backtrack.hpp>
#include <backtrack/problems/queens.hpp>
#include <backtrack/problems/queens/split.hpp>
#include <backtrack/problems/queens/variants.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

// The blocks leave results unused, to show one call on each line.
// NOLINTBEGIN(bugprone-unused-return-value)
namespace manual_snippets {

std::uint64_t colorSplit() {
  const backtrack::QueensBoard board(18);
  auto total = backtrack::count(backtrack::SplitQueens(board), {.threads = 2}).value;  // 666090624
  return total;
}

std::uint64_t library() {
  struct Bits {  // all strings of n bits
    std::size_t n;
    std::vector<int> bits{};

    std::vector<int> candidates() const { return {0, 1}; }
    void apply(int bit) { bits.push_back(bit); }
    void undo(int) { bits.pop_back(); }
    bool isComplete() const { return bits.size() == n; }
  };

  auto total = backtrack::count(Bits{.n = 10}).value;  // 1024

  const backtrack::runtime::DescribedStateOf<Bits> state(Bits{.n = 10});
  const auto zeros = backtrack::first(state).value->as<std::vector<int>>();
  return total;
}

void queens() {
  using namespace backtrack;

  solveNQueens(4);   // LeetCode 51: a vector<vector<string>>
  totalNQueens(18);  // LeetCode 52: 666090624

  QueensBoard board(8);
  board.place({3, 1});
  board.block({0, 0});
  count(QueensOnBoard<MarkersQueens>(board));  // also PermuteQueens, ScanQueens, BitmaskQueens
  first(MrvQueens(board));
  count(SplitQueens(board));
  queensHeatMap(board);  // also nthQueens and sampleQueens

  all(UniqueQueens(MarkersQueens(8)));  // 12 boards
  count(BurnsideQueens(18));            // the classes, times BurnsideQueens::divisor

  constructQueens(1000);
  minConflictsQueens(1'000'000, {.seed = 7});
  completeQueens(board);                    // local search, then a complete one
  findObstacle(board);                      // such as "row 7 has no free square"
  findFault({1, 3, 0, 2}, QueensBoard(4));  // no value: it is a solution
}

void queensVariants() {
  using namespace backtrack;

  QueensVariant torus{.rows = 13, .columns = 13, .toroidal = true};
  all(PeacefulQueens(torus));           // also PeacefulQueensMrv
  count(PeacefulQueensCounter(torus));  // 4,524
  first(DominatingQueens({.rows = 8, .columns = 8, .dominate = true}));
  findFault({{0, 0}}, torus);  // "the number of queens is 1, not 13"

  QueensBoard board(torus);
  board.place({0, 0});
  queensHeatMap(board);
  all(UniqueQueens(PeacefulQueens(torus)));
}

struct Packing {
  std::vector<int> candidates() const { return {0, 1}; }
  void apply(int taken) {
    ++next;
    room -= taken;
  }
  void undo(int taken) {
    --next;
    room += taken;
  }
  bool isComplete() const { return next == 3; }
  int cost() const { return room; }
  auto stateKey() const { return std::pair(next, room); }

  int next = 0;
  int room = 3;
};

void searching(const Packing& problem, void (*print)(const std::vector<int>&, int)) {
  const auto found = backtrack::best(
      problem, {.threads = 4}, {.betterThan = 100, .onImprovement = print});  // (solution, cost)
  if (found.value) print(*found.value, *found.cost);
}

}  // namespace manual_snippets
// NOLINTEND(bugprone-unused-return-value)
