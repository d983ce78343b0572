#include <backtrack/problems/queens/burnside.hpp>

#include <bit>
#include <iterator>

namespace backtrack {

SymmetricQueens::SymmetricQueens(int n, Turn turn)
    : n_(requireBoardSize(n, maxSize)), turn_(turn), peaceful_(n) {
  constexpr std::uint64_t one = 1;
  const QueensVariant usual{.rows = n, .columns = n};
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      const std::vector<Square> images = imagesOf({row, column});
      if (!usual.findAttack(images)) peaceful_[row] |= one << column;
      Lines& lines = linesOfImages_.emplace_back();
      for (const Square image : images) {
        lines[0] |= one << image.row;
        lines[1] |= one << image.column;
        lines[2] |= one << (image.column + image.row);
        lines[3] |= one << (image.column - image.row + n - 1);
      }
    }
  }
}

// The queens so far are symmetric, so the images of a free square are free too.
SetBits SymmetricQueens::candidates() const {
  const int row = openRow();
  return SetBits(peaceful_[row] & ~(taken_[1] | taken_[2] >> row | taken_[3] >> (n_ - 1 - row)));
}

void SymmetricQueens::apply(int column) { toggle(moves_.emplace_back(Square{openRow(), column})); }

void SymmetricQueens::undo(int /*column*/) {
  toggle(moves_.back());
  moves_.pop_back();
}

std::string SymmetricQueens::describe(int column) const {
  return describeSquare(openRow(), column) + " and its images";
}

View SymmetricQueens::view() const {
  std::vector<Square> queens;
  for (const Square move : moves_) {
    for (const Square image : imagesOf(move)) queens.push_back(image);
  }
  return QueensBoard(n_).draw(queens);
}

int SymmetricQueens::openRow() const { return std::countr_one(taken_[0]); }

/// The square itself is one of them.
std::vector<Square> SymmetricQueens::imagesOf(Square square) const {
  const auto quarterTurn = [this](Square from) { return Square{from.column, n_ - 1 - from.row}; };
  std::vector<Square> images;
  Square image = square;
  do {
    images.push_back(image);
    image = turn_ == Turn::quarter ? quarterTurn(image) : quarterTurn(quarterTurn(image));
  } while (image != square);
  return images;
}

void SymmetricQueens::toggle(Square square) {
  const Lines& lines = linesOfImages_[square.row * n_ + square.column];
  for (std::size_t kind = 0; kind < lines.size(); ++kind) taken_[kind] ^= lines[kind];
}

BurnsideQueens::BurnsideQueens(int n, std::optional<int> splitRevision)
    : n_(requireBoardSize(n, maxSize)),
      turned_{SymmetricQueens(n, SymmetricQueens::Turn::half),
              SymmetricQueens(n, SymmetricQueens::Turn::quarter)},
      all_(n, splitRevision) {}

std::ranges::iota_view<int, int> BurnsideQueens::candidates() const {
  if (term_ == undecided) return std::views::iota(int{halfTurn}, int{undecided});
  if (term_ == identity) return all_.candidates();
  return std::views::iota(0, static_cast<int>(turned_[term_].candidates().size()));
}

void BurnsideQueens::apply(int move) {
  if (depth_++ == 0) {
    term_ = static_cast<Term>(move);
  } else if (term_ == identity) {
    all_.apply(move);
  } else {
    turned_[term_].apply(columnOf(move));
  }
}

void BurnsideQueens::undo(int move) {
  if (--depth_ == 0) {
    term_ = undecided;
  } else if (term_ == identity) {
    all_.undo(move);
  } else {
    turned_[term_].undo(move);
  }
}

bool BurnsideQueens::isComplete() const {
  if (term_ == undecided) return false;
  return term_ == identity ? all_.isComplete() : turned_[term_].isComplete();
}

std::uint64_t BurnsideQueens::multiplicity() const {
  if (term_ == identity) return all_.multiplicity();
  if (term_ == halfTurn) return 1;
  // The two quarter turns leave the same boards unchanged. A mirror leaves none with two queens,
  // since a queen attacks her reflection, and so do any two on the mirror's axis.
  const int mirrors = n_ <= 1 ? 4 : 0;
  return 2 + mirrors;
}

std::string BurnsideQueens::describe(int move) const {
  constexpr std::array terms{"unchanged by a half turn", "unchanged by a quarter turn",
                             "all solutions"};
  if (term_ == undecided) return terms.at(move);
  return term_ == identity ? all_.describe(move) : turned_[term_].describe(columnOf(move));
}

View BurnsideQueens::view() const {
  if (term_ == undecided) return "no symmetry chosen";
  if (term_ == identity) return all_.view();
  return turned_[term_].view();
}

int BurnsideQueens::columnOf(int move) const {
  return *std::ranges::next(turned_[term_].candidates().begin(), move);
}

}  // namespace backtrack
