#include <backtrack/core.hpp>
#include <backtrack/problems/knights_tour/blocks.hpp>
#include <backtrack/problems/knights_tour/pruned.hpp>

#include <boost/pending/disjoint_sets.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <utility>

namespace backtrack {
namespace {

using SquarePath = std::vector<int>;

struct Stretch {
  int first;
  int length;
};

struct Block {
  Stretch rows;
  Stretch columns;

  KnightBoard board() const { return {rows.length, columns.length}; }
  int onBoard(int square, const KnightBoard& whole) const {
    return (rows.first + square / columns.length) * whole.columns() + columns.first +
           square % columns.length;
  }
};

/// A stretch around the start, and then outward strips of the one length that suits the width.
std::vector<Stretch> stretchesOf(int length, int width, int start) {
  const int strip = width == 3 ? 4 : width == 4 ? 3 : 6;
  const int least = width == 3 ? 10 : 5;
  std::vector<Stretch> stretches;
  Stretch rest{0, length};
  for (; rest.length - strip >= least && rest.first + strip <= start; rest.first += strip) {
    stretches.push_back({rest.first, strip});
    rest.length -= strip;
  }
  while (rest.length - strip >= least && rest.first + rest.length - strip > start) {
    rest.length -= strip;
    stretches.push_back({rest.first + rest.length, strip});
  }
  stretches.push_back(rest);
  std::ranges::reverse(stretches);
  return stretches;
}

/// Cycles that together visit each square once. A block of 3 by 4 takes two, and any other one.
std::vector<SquarePath> cyclesCovering(const KnightBoard& block) {
  if (!block.obstacle(true))
    return {first(PrunedKnightsTour(block, {.isClosed = true})).value.value()};
  // There each square has two jumps between an outer and an inner line, which leaves no choice.
  std::vector<SquarePath> cycles;
  std::vector<bool> visited(block.squares());
  for (int square = 0; square < block.squares(); ++square) {
    if (!visited[square]) cycles.emplace_back();
    for (int at = square; !visited[at];) {
      visited[at] = true;
      cycles.back().push_back(at);
      for (const int next : block.jumpsFrom(cycles.back().back())) {
        if (!visited[next] && (block.mayStartAt(next) || block.mayStartAt(cycles.back().back())))
          at = next;
      }
    }
  }
  return cycles;
}

/// Cycles, and perhaps one path, that become one.
class TourPieces {
 public:
  explicit TourPieces(const KnightBoard& board)
      : board_(board), links_(board.squares(), {none, none}), pieces_(board.squares()) {}

  void add(SquarePath way, bool isCycle, Block block) {
    for (int& square : way) {
      square = block.onBoard(square, board_);
      pieces_.union_set(square, way.front());
    }
    for (std::size_t step = isCycle ? 0 : 1; step < way.size(); ++step) {
      const int before = way[(step == 0 ? way.size() : step) - 1];
      relink(way[step], none, before);
      relink(before, none, way[step]);
    }
  }

  /// Puts one of these paths in the place of a jump a-b.
  void splice(const std::vector<SquarePath>& paths, Block block) {
    for (const SquarePath& path : paths) {
      const int front = block.onBoard(path.front(), board_);
      const int back = block.onBoard(path.back(), board_);
      for (const int a : board_.jumpsFrom(front)) {
        for (const int b : links_[a]) {
          if (!isJump(b, back)) continue;
          add(path, false, block);
          return exchange({a, b}, {front, back}, {none, none});
        }
      }
    }
  }

  SquarePath joinedFrom(int start) {
    bool hasJoined = false;
    do {
      hasJoined = false;
      for (int square = 0; square < board_.squares(); ++square) {
        if (joinAt(square)) hasJoined = true;
      }
    } while (hasJoined);
    SquarePath tour{start};
    for (int before = none; std::ssize(tour) < board_.squares();) {
      const auto [one, other] = links_[tour.back()];
      const int next = one == before ? other : one;
      if (next == none || next == start) throw std::logic_error("the blocks' tours do not join");
      before = tour.back();
      tour.push_back(next);
    }
    return tour;
  }

 private:
  using Ends = std::array<int, 2>;
  static constexpr int none = -1;

  void relink(int square, int from, int to) { *std::ranges::find(links_[square], from) = to; }

  bool isJump(int from, int to) const {
    return from != none && std::ranges::count(board_.jumpsFrom(from), to) > 0;
  }

  /// The jump a-b becomes a-c and b-d, for which c and d each give up a link.
  void exchange(Ends ab, Ends cd, Ends givenUp) {
    for (const int end : {0, 1}) {
      relink(ab[end], ab[1 - end], cd[end]);
      relink(cd[end], givenUp[end], ab[end]);
    }
    pieces_.union_set(ab[0], cd[0]);
  }

  bool joinAt(int a) {
    for (const int c : board_.jumpsFrom(a)) {
      if (pieces_.find_set(a) == pieces_.find_set(c)) continue;
      for (const int b : links_[a]) {
        for (const int d : links_[c]) {
          if (!isJump(b, d)) continue;
          exchange({a, b}, {c, d}, {d, c});
          return true;
        }
      }
    }
    return false;
  }

  const KnightBoard& board_;
  std::vector<Ends> links_;
  boost::disjoint_sets_with_storage<> pieces_;
};

}  // namespace

std::optional<SquarePath> joinedTour(const KnightBoard& board, TourRules rules) {
  const int start = rules.start.value_or(0);
  if (board.obstacle(rules.isClosed) || !board.mayStartAt(start)) return std::nullopt;
  const bool hasCycle = !board.obstacle(true);  // which is a tour from any start
  const auto [startRow, startColumn] = board.positionOf(hasCycle ? 0 : start);
  TourPieces pieces(board);
  const bool isNarrow = std::min(board.rows(), board.columns()) == 3;  // no two cycles join there
  std::map<std::pair<int, int>, std::vector<SquarePath>> known;
  bool isFirst = true;
  for (const Stretch rows : stretchesOf(board.rows(), board.columns(), startRow)) {
    for (const Stretch columns : stretchesOf(board.columns(), board.rows(), startColumn)) {
      const Block block{rows, columns};
      if (std::exchange(isFirst, false)) {
        const int within = (startRow - rows.first) * columns.length + startColumn - columns.first;
        const auto tour = first(PrunedKnightsTour(block.board(), {within, hasCycle})).value;
        if (!tour) return std::nullopt;
        pieces.add(*tour, hasCycle, block);
        continue;
      }
      std::vector<SquarePath>& ways = known[{rows.length, columns.length}];
      if (ways.empty())
        ways = isNarrow ? all(PrunedKnightsTour(block.board(), {})).value
                        : cyclesCovering(block.board());
      if (isNarrow) pieces.splice(ways, block);
      for (std::size_t i = 0; i < ways.size() && !isNarrow; ++i) pieces.add(ways[i], true, block);
    }
  }
  return pieces.joinedFrom(start);
}

}  // namespace backtrack
