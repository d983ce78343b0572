// Where the untried moves of the open nodes are kept. A frame holds a small cursor, and the type of
// `candidates()` picks its kind. All kinds offer the same operations.
#pragma once

#include <backtrack/problem.hpp>
#include <backtrack/set_bits.hpp>
#include <backtrack/values/task.hpp>

#include <concepts>
#include <cstddef>
#include <iterator>
#include <ranges>
#include <vector>

namespace backtrack::detail {

/// The numbers from `next` up to, but not including, `end`.
template <class Number>
struct Interval {
  Number next = 0;
  Number end = 0;

  bool empty() const { return next >= end; }
  std::size_t size() const {
    return empty() ? 0 : static_cast<std::size_t>(end) - static_cast<std::size_t>(next);
  }
  void advance() { ++next; }
  void skip(std::size_t count) {
    next = static_cast<Number>(static_cast<std::size_t>(next) + count);
  }
  void dropLast(std::size_t count) {
    end = static_cast<Number>(static_cast<std::size_t>(end) - count);
  }
};

/// Safe for any range: the moves are copied onto one stack before the state changes under them.
template <class Move>
class StackedMoves {
 public:
  using Cursor = Interval<std::size_t>;

  /// Whatever lies above the parent's moves belongs to finished nodes.
  template <class Range>
  Cursor open(Range&& candidates, const Cursor& parent) {
    while (stack_.size() > parent.end) stack_.pop_back();
    for (auto&& move : candidates) stack_.emplace_back(move);
    return {parent.end, stack_.size()};
  }

  decltype(auto) front(const Cursor& cursor) const { return stack_[cursor.next]; }

 private:
  std::vector<Move> stack_;
};

/// For ranges that opt in: the frame holds the iterator.
template <class Range>
struct SelfContainedMoves {
  static_assert(std::ranges::forward_range<Range>,
                "backtrack: a self-contained range must be a forward range");

  struct Cursor {
    std::ranges::iterator_t<Range> next{};
    std::size_t left = 0;

    bool empty() const { return left == 0; }
    std::size_t size() const { return left; }
    void advance() {
      ++next;
      --left;
    }
    void skip(std::size_t count) {
      std::ranges::advance(next, static_cast<std::ranges::range_difference_t<Range>>(count));
      left -= count;
    }
    void dropLast(std::size_t count) { left -= count; }
  };

  static Cursor open(Range candidates, const Cursor& /*parent*/) {
    if constexpr (std::same_as<std::ranges::sentinel_t<Range>, std::unreachable_sentinel_t>) {
      return {candidates.begin(), Task::noEnd};
    } else {
      return {candidates.begin(), static_cast<std::size_t>(std::ranges::distance(candidates))};
    }
  }

  static std::ranges::range_value_t<Range> front(const Cursor& cursor) { return *cursor.next; }
};

template <std::integral Number>
struct SelfContainedMoves<std::ranges::iota_view<Number, Number>> {
  using Cursor = Interval<Number>;

  static Cursor open(std::ranges::iota_view<Number, Number> candidates, const Cursor& /*parent*/) {
    return {*candidates.begin(), *candidates.end()};
  }
  static Number front(const Cursor& cursor) { return cursor.next; }
};

template <>
struct SelfContainedMoves<SetBits> {
  struct Cursor {
    SetBits bits;

    bool empty() const { return bits.empty(); }
    std::size_t size() const { return bits.size(); }
    void advance() { ++bits; }
    void skip(std::size_t count) {
      for (; count > 0; --count) ++bits;
    }
    void dropLast(std::size_t count) {
      Cursor dropped = *this;
      dropped.skip(size() - count);
      bits = SetBits(bits.word() ^ dropped.bits.word());
    }
  };

  static Cursor open(SetBits candidates, const Cursor& /*parent*/) { return {candidates}; }
  static int front(const Cursor& cursor) { return *cursor.bits; }
};

template <class P>
using MovesOf = std::conditional_t<enableSelfContained<CandidatesOf<P>>,
                                   SelfContainedMoves<CandidatesOf<P>>, StackedMoves<MoveOf<P>>>;

}  // namespace backtrack::detail
