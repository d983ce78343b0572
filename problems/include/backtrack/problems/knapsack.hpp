// The most valuable choice of items within a capacity. It shows branch and bound: `best` minimizes,
// so the cost is the value with a minus sign.
//
//   backtrack::best(backtrack::Knapsack({{6, 3}, {8, 2}, {5, 2}}, 4)).value;   // items 1 and 2
#pragma once

#include <backtrack/contract/text.hpp>
#include <backtrack/problems/knapsack/shelf.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace backtrack {

/// A move decides on the next item of the shelf. The class is final because a derived one would
/// inherit a key that misses its own state. To add a rule, copy the class and extend the key.
class Knapsack final {
 public:
  enum class Move : std::uint8_t { take, leave };
  static constexpr bool maximizesValue = true;
  static constexpr bool neverCycles = true;

  Knapsack(const std::vector<KnapsackItem>& items, std::int64_t capacity,
           Shelf::Ties ties = Shelf::Ties::asGiven)
      : shelf_(std::make_shared<const Shelf>(items, ties)), room_(capacity) {
    if (capacity < 0) throw std::invalid_argument("the capacity must not be negative");
  }

  std::array<Move, 2> candidates() const { return {Move::take, Move::leave}; }
  bool allows(Move move) const { return move == Move::leave || item().weight <= room_; }

  void apply(Move move) {
    if (move == Move::take) {
      value_ += item().value;
      room_ -= item().weight;
      taken_.push_back(shelf_->inputIndex(next_));
    }
    ++next_;
  }

  void undo(Move move) {
    --next_;
    if (move == Move::take) {
      value_ -= item().value;
      room_ += item().weight;
      taken_.pop_back();
    }
  }

  bool isComplete() const { return next_ == shelf_->size(); }
  std::int64_t cost() const { return -value_; }
  std::int64_t bound() const { return -(value_ + shelf_->mostValue(next_, room_)); }

  // Of two ways to the same item with the same room, only the more valuable is searched on.
  auto stateKey() const { return std::pair(next_, room_); }
  std::int64_t costSoFar() const { return -value_; }

  /// The indices of the items taken, ascending.
  std::vector<std::size_t> solution() const {
    std::vector<std::size_t> indices = taken_;
    std::ranges::sort(indices);
    return indices;
  }

  std::string describe(Move move) const {
    return (move == Move::take ? "take item " : "leave item ") +
           toText(shelf_->inputIndex(next_) + 1);
  }
  std::string explain(Move) const { return "it weighs more than the room left"; }
  std::string view() const { return "value " + toText(value_) + ", room " + toText(room_); }
  bool operator==(const Knapsack&) const = default;

  const Shelf& shelf() const { return *shelf_; }

 private:
  const KnapsackItem& item() const { return (*shelf_)[next_]; }

  std::shared_ptr<const Shelf> shelf_;  // constant, so that copies may share it
  std::size_t next_ = 0;
  std::int64_t value_ = 0;
  std::int64_t room_;
  std::vector<std::size_t> taken_;
};

}  // namespace backtrack
