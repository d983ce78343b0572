#include <backtrack/problems/sliding_puzzle/pattern_database.hpp>
#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <stdexcept>
#include <utility>

namespace backtrack {
namespace {

/// A breadth-first search from the goal. Its state is a placement and the squares that the blank
/// can reach without moving a tile of the pattern. `Squares` has a bit for each square.
template <class Squares>
class PatternSearch {
 public:
  PatternSearch(const TileBoard& goal, const std::vector<int>& weights, int placements)
      : weights_(weights),
        size_(goal.size()),
        columns_(goal.columns),
        slides_(placements, unreached),
        blanks_(placements),
        next_(placements / wordBits + 1) {
    for (int square = 0; square < size_; ++square) {
      board_ |= bit(square);
      if (square % columns_ != 0) haveLeftNeighbor_ |= bit(square);
    }
  }

  std::vector<std::uint8_t> run(int goalPlacement, int goalBlank) && {
    reach(goalPlacement, bit(goalBlank));
    while (std::ranges::any_of(next_, [](std::uint64_t word) { return word != 0; })) {
      const Layer layer = std::exchange(next_, Layer(next_.size()));
      ++depth_;
      for (int word = 0; word < std::ssize(layer); ++word) {
        for (const int place : SetBits(layer[word])) expand(word * wordBits + place);
      }
    }
    return std::move(slides_);
  }

 private:
  static constexpr std::uint8_t unreached = std::numeric_limits<std::uint8_t>::max();
  static constexpr int wordBits = 64;

  /// A bit for each placement. Unlike a list, it is walked in the order of the memory.
  using Layer = std::vector<std::uint64_t>;

  /// A slide takes a tile to the other color of a checkerboard. So the placements of one layer are
  /// not in the next, and `fresh` never mixes the two.
  struct Blanks {
    Squares seen = 0;
    Squares fresh = 0;  ///< those that are still to be expanded
  };

  static std::uint64_t bit(int square) { return std::uint64_t{1} << square; }

  std::uint64_t beside(std::uint64_t squares) const {
    const std::uint64_t inRow =
        (squares & haveLeftNeighbor_) >> 1 | (squares << 1 & haveLeftNeighbor_);
    if (columns_ == size_) return inRow;  // a shift by a whole word is undefined
    return (inRow | squares >> columns_ | squares << columns_) & board_;
  }

  void reach(int placement, std::uint64_t blank) {
    Blanks& blanks = blanks_[placement];
    if ((blanks.seen & blank) != 0) return;
    if (blanks.seen == 0) slides_[placement] = depth_;
    next_[placement / wordBits] |= bit(placement % wordBits);
    blanks.seen |= static_cast<Squares>(blank);
    blanks.fresh |= static_cast<Squares>(blank);
  }

  void expand(int placement) {
    std::array<int, PatternDatabase::mostTiles> squares{};
    std::uint64_t taken = 0;
    int digits = placement;
    for (std::size_t member = 0; member < weights_.size(); ++member) {
      squares[member] = digits % size_;
      digits /= size_;
      taken |= bit(squares[member]);
    }

    Blanks& blanks = blanks_[placement];
    std::uint64_t region = std::exchange(blanks.fresh, 0);
    while (const std::uint64_t more = beside(region) & ~(taken | region)) region |= more;
    blanks.seen |= static_cast<Squares>(region);

    for (std::size_t member = 0; member < weights_.size(); ++member) {
      const int from = squares[member];
      for (const int to : SetBits(beside(bit(from)) & region))
        reach(placement + (to - from) * weights_[member], bit(from));
    }
  }

  const std::vector<int>& weights_;
  int size_;
  int columns_;
  std::uint64_t board_ = 0;
  std::uint64_t haveLeftNeighbor_ = 0;

  std::vector<std::uint8_t> slides_;
  std::vector<Blanks> blanks_;
  Layer next_;
  std::uint8_t depth_ = 0;
};

}  // namespace

PatternDatabase::PatternDatabase(const TileBoard& goal, const std::vector<int>& homes) {
  int placements = 1;
  int goalPlacement = 0;
  for (const int home : homes) {
    if (weights_.size() == mostTiles || placements > std::numeric_limits<int>::max() / goal.size())
      throw std::invalid_argument("the pattern has too many tiles");
    weights_.push_back(placements);
    goalPlacement += home * placements;
    placements *= goal.size();
  }
  const int blank = goal.squareOf(0);
  if (goal.size() <= std::numeric_limits<std::uint16_t>::digits) {
    slides_ = PatternSearch<std::uint16_t>(goal, weights_, placements).run(goalPlacement, blank);
  } else {
    slides_ = PatternSearch<std::uint64_t>(goal, weights_, placements).run(goalPlacement, blank);
  }
}

}  // namespace backtrack
