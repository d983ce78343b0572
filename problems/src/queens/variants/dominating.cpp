#include <backtrack/problems/queens/obstacle.hpp>
#include <backtrack/problems/queens/variants/dominating.hpp>
#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <stdexcept>
#include <utility>

namespace backtrack {

struct DominatingQueens::Table {
  explicit Table(QueensBoard puzzle) : board(std::move(puzzle)) {
    for (const Square square : squares) {
      const Squares& orbit = orbits.emplace_back(variant.orbitOf(square));
      reach.push_back(setOf([&](Square other) { return variant.reaches(orbit, other); }));
    }
  }

  Set setOf(const auto& isMember) const {
    Set set((squares.size() + 63) / 64);
    for (std::size_t at = 0; at < squares.size(); ++at) {
      if (isMember(squares[at])) set[at / 64] |= std::uint64_t{1} << at % 64;
    }
    return set;
  }

  QueensBoard board;
  QueensVariant variant = board.variant();
  Squares squares = variant.squares();
  Squares forced = board.forcedQueens();
  std::vector<Squares> orbits;

  /// For each square, those that its orbit reaches. They are also those whose orbits reach it.
  std::vector<Set> reach;
};

namespace {

int countMembers(const std::vector<std::uint64_t>& set) {
  int count = 0;
  for (const std::uint64_t word : set) count += std::popcount(word);
  return count;
}

/// Stops when `visit` returns false.
void forEachMember(const std::vector<std::uint64_t>& set, const auto& visit) {
  for (int word = 0; word < std::ssize(set); ++word) {
    for (const int bit : SetBits(set[word])) {
      if (!visit(64 * word + bit)) return;
    }
  }
}

/// Returns whether any member is left.
bool intersect(std::vector<std::uint64_t>& set, const std::vector<std::uint64_t>& other) {
  std::uint64_t any = 0;
  for (std::size_t word = 0; word < set.size(); ++word) any |= set[word] &= other[word];
  return any != 0;
}

}  // namespace

DominatingQueens::DominatingQueens(const QueensBoard& board) {
  const QueensVariant& variant = board.variant();
  if (!variant.dominate) throw std::invalid_argument("queens at peace need PeacefulQueens");
  table_ = std::make_shared<const Table>(board);
  const Squares& forced = table_->forced;
  Node& root = path_.emplace_back(
      Node{table_->setOf([&](Square square) { return !variant.reaches(forced, square); }),
           table_->setOf([&](Square square) {
             return square == variant.orbitOf(square)[0] && board.hasRoomFor(square, forced);
           })});
  if (findObstacle(board)) return;
  if (variant.queens) {
    root.queensLeft = *variant.queens - static_cast<int>(forced.size());
    open(root);
  } else {
    root.moveCount = countMembers(root.available) * variant.orbitSize() + 1;
  }
}

void DominatingQueens::apply(int move) {
  if (depth_ + 1 == std::ssize(path_)) path_.push_back(path_.back());
  const bool isCount = choosesCount();
  Node& parent = path_[depth_++];
  Node& node = path_[depth_];
  if (isCount) {
    node = {.unreached = parent.unreached, .available = parent.available, .queensLeft = move};
    return open(node);
  }
  parent.taken = parent.squares[move];
  const Set& reach = table_->reach[parent.taken];
  for (std::size_t word = 0; word < reach.size(); ++word) {
    node.unreached[word] = parent.unreached[word] & ~reach[word];
    node.available[word] = parent.available[word];
  }
  for (int sibling = 0; sibling <= move; ++sibling) {
    const unsigned square = parent.squares[sibling];
    node.available[square / 64] &= ~(std::uint64_t{1} << square % 64);
  }
  node.queensLeft = parent.queensLeft - static_cast<int>(table_->orbits[parent.taken].size());
  open(node);
}

Squares DominatingQueens::solution() const {
  Squares queens = table_->forced;
  for (int depth = table_->variant.queens ? 0 : 1; depth < depth_; ++depth) {
    for (const Square queen : table_->orbits[path_[depth].taken]) queens.push_back(queen);
  }
  std::ranges::sort(queens);
  return queens;
}

std::string DominatingQueens::describe(int move) const {
  if (choosesCount()) {
    const std::size_t queens = table_->forced.size() + move;
    return "use " + std::to_string(queens) + (queens == 1 ? " queen" : " queens");
  }
  const Squares& orbit = table_->orbits[path_[depth_].squares[move]];
  return describeSquare(orbit[0]) + (orbit.size() > 1 ? " and its images" : "");
}

/// Returns why the node is a dead end, or else nothing.
std::string DominatingQueens::failure() const {
  const Node& node = path_[depth_];
  if (node.moveCount > 0 || node.isSolution) return "";
  if (depth_ == 0) {
    if (const auto obstacle = findObstacle(board())) return *obstacle;
  }
  std::string first;
  forEachMember(node.unreached, [&](int square) {
    first = describeSquare(table_->squares[square]);
    return false;
  });
  const int room = countMembers(node.available) * table_->variant.orbitSize();
  if (first.empty() || room < node.queensLeft) return "the queens that are left do not fit";
  if (node.queensLeft <= 0) return "no queen is left to reach " + first;
  if (node.queensLeft == 1) return "no square that is left lets the last queen reach all the rest";
  return "no square that is left lets a queen reach " + first;
}

const QueensBoard& DominatingQueens::board() const { return table_->board; }

bool DominatingQueens::choosesCount() const { return depth_ == 0 && !table_->variant.queens; }

/// Judges a node whose sets are made, and lists its moves.
void DominatingQueens::open(Node& node) {
  node.moveCount = 0;
  node.isSolution = node.queensLeft == 0 && countMembers(node.unreached) == 0;
  if (node.queensLeft <= 0) return;

  // The next queen must reach the first square that is left, and the last queen all of them.
  choices_ = node.available;
  bool hasChoices = countMembers(choices_) * table_->variant.orbitSize() >= node.queensLeft;
  if (!hasChoices) return;
  forEachMember(node.unreached, [&](int square) {
    hasChoices = intersect(choices_, table_->reach[square]);
    return hasChoices && node.queensLeft == 1;
  });
  if (!hasChoices) return;
  node.squares.clear();
  forEachMember(choices_, [&](int square) {
    if (std::ssize(table_->orbits[square]) <= node.queensLeft) node.squares.push_back(square);
    return true;
  });
  node.moveCount = static_cast<int>(node.squares.size());
}

}  // namespace backtrack
