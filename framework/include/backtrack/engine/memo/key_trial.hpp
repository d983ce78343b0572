// Decides whether the key of a problem with `neverCycles` is worth its time. Each step with the key
// is paid from a credit, to which the nodes that it spares are added. When the credit is spent, the
// key is put aside for a long while. Each trial is twice as long as the last, since a table may
// have to grow large before it pays.
#pragma once

#include <backtrack/problem.hpp>

#include <cstddef>
#include <cstdint>

namespace backtrack::detail {

/// A problem whose keys grow with its input tells their size with `keyBytes()`. Beyond this size
/// they are not even tried, because those of one trial would fill the memory.
inline constexpr std::size_t longestKeyToTry = 4096;

template <class P>
bool hasTooLongKey([[maybe_unused]] const P& problem) {
  static_assert(
      requires { problem.keyBytes(); } || !requires { &P::keyBytes; } || !NeverCycles<P>,
      "backtrack: the optional member must read `std::size_t keyBytes() const`");
  if constexpr (NeverCycles<P> && requires { problem.keyBytes(); }) {
    return problem.keyBytes() > longestKeyToTry;
  } else {
    return false;
  }
}

/// While the key is put aside for most of the time, so few nodes are hits that the search takes
/// about as long as its whole tree does.
inline bool sparesLittle(std::uint64_t hits, std::uint64_t nodes) {
  constexpr std::uint64_t nodesPerHit = 128;
  return hits <= nodes / nodesPerHit;
}

class KeyTrial {
 public:
  /// The steps of the first trial, and how many times as long a rest is.
  constexpr explicit KeyTrial(std::int64_t trial = 1 << 14, std::int64_t restFactor = 256)
      : trial_(trial), restFactor_(restFactor) {}

  bool keyRests() const { return keyRests_; }

  /// Puts the key aside for longer than any search lasts.
  void giveUp() {
    keyRests_ = true;
    credit_ = INT64_MAX / 2;
  }

  /// No more than these can be done before `keyRests` may change.
  std::uint64_t steps() const { return static_cast<std::uint64_t>((credit_ + price - 1) / price); }

  /// Returns whether `keyRests` has changed.
  bool settle(std::uint64_t steps, std::uint64_t hits, std::uint64_t spared) {
    const std::uint64_t cost = hits + price * (steps - hits);
    credit_ += static_cast<std::int64_t>(spared - cost);
    if (credit_ > 0) return false;
    keyRests_ = !keyRests_;
    if (!keyRests_) trial_ *= 2;
    credit_ = price * trial_ * (keyRests_ ? restFactor_ : 1);
    return true;
  }

 private:
  /// What a step with the key costs, in nodes spared. A hit stores nothing, and costs 1.
  static constexpr std::int64_t price = 8;

  std::int64_t trial_;
  std::int64_t restFactor_;
  std::int64_t credit_ = price * trial_;
  bool keyRests_ = false;
};

/// Specialized by tests, whose trees are small.
template <class P>
inline constexpr KeyTrial keyTrialOf{};

}  // namespace backtrack::detail
