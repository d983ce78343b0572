// Looks up the partners of a placement of the stream, among some slots of the other quarter.
// Like vector.hpp, this is compiled once for each instruction set.
#if defined(BACKTRACK_SPLIT_PARTNER_TABLE) == defined(HWY_TARGET_TOGGLE)
#ifdef BACKTRACK_SPLIT_PARTNER_TABLE
#undef BACKTRACK_SPLIT_PARTNER_TABLE
#else
#define BACKTRACK_SPLIT_PARTNER_TABLE
#endif

#include <algorithm>
#include <array>
#include <cstddef>

#include "kernel.hpp"
#include "vector.hpp"

HWY_BEFORE_NAMESPACE();
namespace backtrack::detail::split::HWY_NAMESPACE {

using Code = Stream::Code;

/// For each way to fill each pair of a stream's rows: the slots that those two queens do not
/// attack. A placement's partners are the AND of one entry for each pair. An entry has `Words`
/// words in each of the `Layers`, which are stored apart so that the CPU's address scaling can
/// serve them all.
template <int Pairs, std::size_t Words, std::size_t Layers = 1>
class PartnerTable {
 public:
  HWY_NOINLINE void fill(Feed feed, const Avoiders& slots, std::size_t firstWord) {
    Word* entry = entries_.data();
    for (std::size_t pair = 0; pair < Pairs; ++pair) {
      alignas(64) Row first;
      alignas(64) Row second;
      const std::size_t lows = fillRow(first, feed, 2 * pair, slots, firstWord);
      const std::size_t highs = fillRow(second, feed, 2 * pair + 1, slots, firstWord);
      for (std::size_t high = 0; high < highs; ++high) {
        Vector spared[vectors];
        for (std::size_t at = 0; at < vectors; ++at)
          spared[at] = loadAligned(&second[high][at * vectorWords]);
        for (std::size_t low = 0; low < lows; ++low, entry += Words) {
          for (std::size_t at = 0; at < vectors; ++at) {
            const std::size_t word = at * vectorWords;
            storeAligned(spared[at] & loadAligned(&first[low][word]),
                         entry + word / Words * layerWords + word % Words);
          }
        }
      }
    }
  }

  HWY_INLINE Vector partners(const Code* record, std::size_t layer, std::size_t word = 0) const {
    const std::size_t offset = layer * layerWords + word;
    Vector result = loadAligned(entry(record[0]) + offset);
    for (int pair = 1; pair < Pairs; ++pair)
      result = result & loadAligned(entry(record[pair]) + offset);
    return result;
  }

  HWY_INLINE Word partnersInWord(const Code* record, std::size_t word) const {
    static_assert(Words == 8, "a code then counts words");
    const Word* words = entries_.data() + word;
    Word result = words[record[0]];
    for (int pair = 1; pair < Pairs; ++pair) result &= words[record[pair]];
    return result;
  }

 private:
  static constexpr std::size_t vectors = Layers * Words / vectorWords;
  static constexpr std::size_t layerWords = Words * Pairs * maxLines * maxLines;
  using Row = std::array<std::array<Word, Layers * Words>, maxLines>;

  HWY_INLINE const Word* entry(std::size_t code) const {
    const auto* bytes = reinterpret_cast<const std::byte*>(entries_.data());
    return reinterpret_cast<const Word*>(bytes + code * Words);
  }

  /// Finds the slots that each square of a row leaves alone, and returns the number of squares.
  /// A missing row has one square, which attacks nothing.
  static HWY_INLINE std::size_t fillRow(Row& squares, Feed feed, std::size_t row,
                                        const Avoiders& slots, std::size_t firstWord) {
    const Shape& shape = feed.stream->shape;
    if (row >= shape.rows.size()) {
      std::copy_n(slots.occupied() + firstWord, Layers * Words, squares[0].begin());
      return 1;
    }
    const Shape::Row diagonals = shape.rows[row];
    const int columns = shape.columns;
    for (int column = 0; column < columns; ++column) {
      const Word* rising = slots.of(diagonals.rising + column, feed.drop) + firstWord;
      const Word* falling = slots.of(diagonals.falling + column, feed.drop) + firstWord;
      for (std::size_t word = 0; word < Layers * Words; word += vectorWords) {
        storeAligned(load(rising + word) & load(falling + word), &squares[column][word]);
      }
    }
    return columns;
  }

  alignas(64) std::array<Word, Layers * layerWords> entries_;
};

}  // namespace backtrack::detail::split::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
