// A word cut into fields of equal width, and operations on all of the fields at once.
#pragma once

#include <bit>
#include <cstdint>

namespace backtrack::detail {

/// `count` copies of a pattern, `stride` bits apart.
template <class Word>
constexpr Word repeated(Word pattern, int stride, int count) {
  Word word = 0;
  for (int i = 0; i < count; ++i) word |= pattern << (i * stride);
  return word;
}

/// The examples have two fields of three bits.
template <class Word, int Width, int Count>
struct Fields {
  static constexpr Word lows = repeated<Word>(1, Width, Count);
  static constexpr Word highs = lows << (Width - 1);

  /// The top bit of each field that has any: 000'011 gives 000'100. The lower bits carry into it.
  static constexpr Word occupied(Word word) {
    return (((word & ~highs) + (highs - lows)) | word) & highs;
  }

  /// All bits of each field that has any: 000'010 gives 000'111.
  static constexpr Word filled(Word word) {
    const Word tops = occupied(word);
    return tops | (tops - (tops >> (Width - 1)));
  }

  /// 010'011 gives 000'010. Setting the top bits keeps a borrow within its field.
  static constexpr Word withoutLowest(Word word) { return word & ((word | highs) - lows); }

  /// The bits that are alone in their field: 010'011 gives 010'000.
  static constexpr Word alone(Word word) { return word & ~filled(withoutLowest(word)); }

  /// Each field of `forced` that has any bit takes the place of that field of `word`.
  static constexpr Word overruled(Word word, Word forced) {
    return (word & ~filled(forced)) | forced;
  }
};

/// Counts to two, at each bit, over a series of words.
template <class Word>
struct BitTally {
  Word some = 0;
  Word several = 0;

  constexpr void add(Word word) {
    several |= some & word;
    some |= word;
  }
  constexpr Word one() const { return some & ~several; }
};

/// Unlike std::countr_zero, it takes 128 bits too.
template <class Word>
constexpr int lowestBit(Word word) {
  if constexpr (sizeof word > sizeof(std::uint64_t)) {
    if (static_cast<std::uint64_t>(word) == 0) {
      return 64 + std::countr_zero(static_cast<std::uint64_t>(word >> 64));
    }
  }
  return std::countr_zero(static_cast<std::uint64_t>(word));
}

template <class Word>
constexpr int bitCount(Word word) {
  int count = std::popcount(static_cast<std::uint64_t>(word));
  if constexpr (sizeof word > sizeof(std::uint64_t)) {
    count += std::popcount(static_cast<std::uint64_t>(word >> 64));
  }
  return count;
}

}  // namespace backtrack::detail
