#include <backtrack/problems/queens/board.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <stdexcept>
#include <utility>

namespace backtrack {

QueensBoard::QueensBoard(int n)
    : QueensBoard(QueensVariant{.rows = requireBoardSize(n, std::numeric_limits<int>::max()),
                                .columns = n}) {}

QueensBoard::QueensBoard(QueensVariant variant)
    : variant_(std::move(variant)), hasUsualRules_(variant_.hasUsualRules()) {
  variant_.validate();
}

int QueensBoard::size() const {
  if (hasUsualRules_) return variant_.rows;
  throw std::invalid_argument(
      "this takes only a square board with the usual rules; PeacefulQueens and DominatingQueens "
      "take any");
}

void QueensBoard::requireOnBoard(Square square) const {
  if (variant_.rows > maxSize) {
    throw std::invalid_argument("a board with given queens or blocked squares takes N up to " +
                                std::to_string(maxSize) + ", not " + std::to_string(size()));
  }
  variant_.requireOnBoard(square);
}

void QueensBoard::place(Square square) {
  requireOnBoard(square);
  if (givens_.contains(square)) return;
  if (givens_.size() == maxGivens) {
    throw std::invalid_argument("more queens are given than the limit of " +
                                std::to_string(maxGivens));
  }
  givens_.insert(square);
  if (!hasUsualRules_) return;
  givenOnLine_.resize(detail::lineCount(size()));
  if (isBlocked(square)) contradicts_ = true;
  for (const int line : detail::linesThrough(variant_.rows, square)) {
    if (givenOnLine_[line]) contradicts_ = true;
    givenOnLine_[line] = true;
  }
}

void QueensBoard::block(Square square) {
  requireOnBoard(square);
  if (variant_.rows <= largestMapped) {
    if (!hasBlocks()) blockMap_.resize(index({variant_.rows, 0}));
    blockMap_[index(square)] = true;
  } else {
    blockList_.insert(square);
  }
  if (givens_.contains(square)) contradicts_ = true;
}

void QueensBoard::blockMirrorImages() {
  blocksMirrorImages_ = true;
  for (int column = (size() + 1) / 2; column < size(); ++column) block({0, column});
}

bool QueensBoard::isListed(Square square) const { return blockList_.contains(square); }

Squares QueensBoard::blocks() const {
  const auto width = static_cast<std::size_t>(variant_.columns);
  Squares squares(blockList_.begin(), blockList_.end());
  for (std::size_t at = 0; at < blockMap_.size(); ++at) {
    if (blockMap_[at])
      squares.push_back({static_cast<int>(at / width), static_cast<int>(at % width)});
  }
  return squares;
}

Squares QueensBoard::forcedQueens() const {
  if (variant_.orbitSize() == 1) return {givens_.begin(), givens_.end()};
  std::set<Square> forced;
  for (const Square given : givens_) {
    for (const Square image : variant_.orbitOf(given)) forced.insert(image);
  }
  return {forced.begin(), forced.end()};
}

std::vector<int> QueensBoard::openLines(int count, int Square::* line) const {
  std::vector<bool> isTaken(count);
  for (const Square queen : forcedQueens()) isTaken[queen.*line] = true;
  std::vector<int> open;
  open.reserve(count);
  for (int index = 0; index < count; ++index) {
    if (!isTaken[index]) open.push_back(index);
  }
  return open;
}

bool QueensBoard::hasRoomFor(Square square, const Squares& others) const {
  const auto isRuledOut = [this, &others](Square queen) {
    if (isBlocked(queen)) return true;
    return variant_.dominate ? std::ranges::count(others, queen) > 0
                             : variant_.reaches(others, queen);
  };
  const Squares orbit = variant_.orbitOf(square);
  return std::ranges::none_of(orbit, isRuledOut) && !variant_.findAttack(orbit);
}

bool QueensBoard::isSymmetric() const {
  const Squares blocked = blocks();
  const QueensRegions& regions = variant_.regions;
  for (unsigned number = 1; number < variant_.symmetries(); ++number) {
    for (const Square given : givens_) {
      if (!givens_.contains(variant_.imageOf(given, number))) return false;
    }
    for (const Square block : blocked) {
      if (!isBlocked(variant_.imageOf(block, number))) return false;
    }
    if (regions.empty()) continue;
    std::map<int, int> imageOfRegion;
    for (const Square square : variant_.squares()) {
      const int image = regions.at(variant_.imageOf(square, number));
      if (imageOfRegion.emplace(regions.at(square), image).first->second != image) return false;
    }
  }
  return true;
}

bool QueensBoard::permitsAmongMarks(Square square) const {
  if (!hasUsualRules_) {
    const Squares forced = forcedQueens();
    const bool fits = std::ranges::binary_search(forced, square) || hasRoomFor(square, forced);
    return fits && !contradiction();
  }
  if (contradicts_ || isBlocked(square)) return false;
  if (givens_.empty()) return true;
  const auto held = std::ranges::count_if(detail::linesThrough(variant_.rows, square),
                                          [this](int line) { return givenOnLine_[line]; });
  return held == 0 || (held == 4 && givens_.contains(square));
}

std::optional<Square> QueensBoard::attackerOf(Square square) const {
  for (const Square given : givens_) {
    if (given != square && variant_.attacks(given, square) && !isBlocked(square)) return given;
  }
  return std::nullopt;
}

std::string QueensBoard::explain(Square square) const {
  if (isBlocked(square)) return isMirrorImage(square) ? mirrorReason : "blocked";
  if (const auto given = attackerOf(square))
    return "attacked by the given queen at " + describeSquare(*given);
  return contradiction().value_or("permitted");
}

std::optional<std::string> QueensBoard::contradiction() const {
  if (hasUsualRules_ && !contradicts_) return std::nullopt;
  const Squares forced = forcedQueens();
  const std::string context = forced.size() > givens_.size() ? "with the symmetry, " : "";
  for (const Square queen : forced) {
    if (!isBlocked(queen)) continue;
    return context + "the given queen at " + describeSquare(queen) + " is on a blocked square";
  }
  if (const auto attack = variant_.findAttack(forced)) return context + "the given " + *attack;
  if (const auto count = variant_.queenCount(); count && std::ssize(forced) > *count) {
    return context + "more queens are given than the " + std::to_string(*count) + " asked for";
  }
  return std::nullopt;
}

std::string QueensBoard::identity(bool unique) const {
  if (!hasUsualRules_) return identityOfVariant(unique);
  std::string text = std::to_string(size());
  for (const Square given : givens_) text.append(" Q").append(std::to_string(index(given)));
  for (const Square block : blockList_) text.append(" X").append(std::to_string(index(block)));
  // Blocked squares may be many, so each letter stands for four squares.
  std::string letters((blockMap_.size() + 3) / 4, 'a');
  for (std::size_t at = 0; at < blockMap_.size(); ++at) {
    if (blockMap_[at]) letters[at / 4] = static_cast<char>(letters[at / 4] + (1 << at % 4));
  }
  if (!letters.empty()) text += " #" + letters;
  return unique ? text + " unique" : text;
}

std::string QueensBoard::identityOfVariant(bool unique) const {
  std::string text = std::to_string(variant_.rows) + 'x' + std::to_string(variant_.columns);
  if (const auto count = variant_.queenCount()) text += " queens " + std::to_string(*count);
  if (variant_.toroidal) text += " toroidal";
  if (variant_.superqueens) text += " superqueens";
  if (variant_.dominate) text += " dominate";
  if (variant_.symmetry == QueensVariant::Symmetry::halfTurn) text += " half";
  if (variant_.symmetry == QueensVariant::Symmetry::quarterTurn) text += " quarter";
  if (unique) text += " unique";
  text += ' ';
  for (const Square square : variant_.squares()) {
    if (!variant_.regions.empty()) text += std::to_string(variant_.regions.at(square));
    if (givens_.contains(square)) text += 'Q';
    text += isBlocked(square) ? '#' : '.';
  }
  return text;
}

View QueensBoard::draw(const Squares& queens) const {
  std::set<Square> distinct = givens_;
  distinct.insert(queens.begin(), queens.end());
  const Squares all(distinct.begin(), distinct.end());
  constexpr int largestDrawn = 100;
  if (variant_.rows > largestDrawn) {
    return std::to_string(all.size()) + " of " + std::to_string(size()) + " queens are placed";
  }

  Grid grid(variant_.rows, variant_.columns);
  grid.checkered = true;
  const QueensRegions& regions = variant_.regions;
  for (const Square square : variant_.squares()) {
    Cell& cell = grid.at(square.row, square.column);
    // In lower case, so that no region looks like a queen.
    if (!regions.empty()) cell.text = toLower(regions.names[regions.at(square)]);
    if (variant_.reaches(all, square) || isMirrorImage(square)) cell.mark = Mark::excluded;
    if (isBlocked(square) && !isMirrorImage(square)) cell.mark = Mark::blocked;
  }
  for (const Square queen : all) {
    const auto isRival = [&](Square other) {
      return other != queen && variant_.attacks(other, queen);
    };
    Mark mark = givens_.contains(queen) ? Mark::given : Mark::placed;
    if (!variant_.dominate && std::ranges::any_of(all, isRival)) mark = Mark::conflict;
    grid.at(queen.row, queen.column) = {"Q", mark};
  }
  return grid;
}

}  // namespace backtrack
