// The stack on which a trail keeps what it must restore.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace backtrack::csp {

/// Unlike that of a std::vector, its `push` is small enough to be inlined everywhere.
template <class T>
class TrailStack {
 public:
  std::uint32_t size() const { return size_; }
  const T& operator[](std::size_t index) const { return entries_[index]; }
  T& operator[](std::size_t index) { return entries_[index]; }
  const T& top() const { return entries_[size_ - 1]; }

  [[gnu::always_inline]] void push(const T& entry) { pushIf(true, entry); }

  /// The entry is written either way, because the processor could not predict the condition.
  [[gnu::always_inline]] void pushIf(bool condition, const T& entry) {
    if (size_ == capacity_) [[unlikely]] {
      grow();
    }
    entries_[size_] = entry;
    size_ += condition ? 1 : 0;
  }

  void pop() { --size_; }
  void cutTo(std::uint32_t size) { size_ = size; }

 private:
  static constexpr std::uint32_t firstCapacity = 16;

  [[gnu::noinline]] void grow() {
    capacity_ = 2 * size_ + firstCapacity;
    entries_.resize(capacity_);
  }

  std::vector<T> entries_;
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = 0;
};

}  // namespace backtrack::csp
