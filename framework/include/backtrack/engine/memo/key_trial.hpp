// Whether a key is worth its time. Each step with it is paid from a credit, to which the nodes that
// it spares are added. When the credit is spent, the key is put aside for a long while.
// Each trial is twice as long as the last, since a table may have to grow large before it pays.
#pragma once

#include <cstdint>

namespace backtrack::detail {

class KeyTrial {
 public:
  /// The steps of the first trial, and how many times as long a rest is.
  constexpr explicit KeyTrial(std::int64_t trial = 1 << 14, std::int64_t restFactor = 256)
      : trial_(trial), restFactor_(restFactor) {}

  bool keyRests() const { return keyRests_; }

  /// No more than these can be done before `keyRests` may change.
  std::uint64_t steps() const { return static_cast<std::uint64_t>((left_ + price - 1) / price); }

  /// Returns whether `keyRests` has changed.
  bool settle(std::uint64_t steps, std::uint64_t hits, std::uint64_t spared) {
    left_ += static_cast<std::int64_t>(spared - hits - price * (steps - hits));
    if (left_ > 0) return false;
    keyRests_ = !keyRests_;
    if (!keyRests_) trial_ *= 2;
    left_ = price * trial_ * (keyRests_ ? restFactor_ : 1);
    return true;
  }

 private:
  /// Of a step, in nodes spared. A hit stores nothing, and costs 1.
  static constexpr std::int64_t price = 8;

  std::int64_t trial_;
  std::int64_t restFactor_;
  std::int64_t left_ = price * trial_;
  bool keyRests_ = false;
};

/// Specialized by tests, whose trees are small.
template <class P>
inline constexpr KeyTrial keyTrialOf{};

}  // namespace backtrack::detail
