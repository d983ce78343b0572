// The items of a knapsack, best value per weight first, and what they could bring at most.
//
//   backtrack::Shelf shelf({{.value = 6, .weight = 3}, {.value = 8, .weight = 2}});
//   shelf.mostValue(0, 4);   // 12: the second item, and two thirds of the first
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace backtrack {

/// For all values together, and for all weights.
inline constexpr std::int64_t maxKnapsackTotal = 1'000'000'000'000'000'000;

/// Whole numbers, because a floating-point sum is not restored by subtracting again.
struct KnapsackItem {
  std::int64_t value = 0;
  std::int64_t weight = 0;

  bool operator==(const KnapsackItem&) const = default;
};

class Shelf {
 public:
  /// The order of items that have the same value per weight. Light items fill a gap well, so a
  /// search does better to keep them for last.
  enum class Ties : std::uint8_t { asGiven, heaviestFirst };

  /// Throws std::invalid_argument for a negative number, or a total above `maxKnapsackTotal`.
  explicit Shelf(const std::vector<KnapsackItem>& items, Ties ties = Ties::asGiven);

  std::size_t size() const { return items_.size(); }
  const KnapsackItem& operator[](std::size_t place) const { return items_[place]; }

  /// Where the item at `place` stood in the input.
  std::size_t inputIndex(std::size_t place) const { return inputIndices_[place]; }

  /// How a room is filled: with whole items, and then with a part of the next.
  struct Filling {
    std::int64_t wholeValue = 0;
    std::int64_t partWeight = 0;  ///< what fits of `cut`
    KnapsackItem cut{.value = 0, .weight = 1};

    std::int64_t partValue() const {
      return static_cast<std::int64_t>(__int128_t{partWeight} * cut.value / cut.weight);
    }
    bool isRounded() const { return __int128_t{partWeight} * cut.value % cut.weight != 0; }
  };

  Filling fill(std::size_t first, std::int64_t room) const;

  /// Dantzig's bound: fills `room` with the items from `first` on, cutting the last one to fit.
  std::int64_t mostValue(std::size_t first, std::int64_t room) const;

  bool operator==(const Shelf&) const = default;

 private:
  std::vector<std::size_t> inputIndices_;
  std::vector<KnapsackItem> items_;
  std::vector<KnapsackItem> totals_;  // of the items before each place
};

}  // namespace backtrack
