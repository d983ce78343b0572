// A list that grows by chunks. A std::vector would move all that it holds, and for that moment take
// three times the memory.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace backtrack::runtime {

template <class T>
class ChunkedVector {
 public:
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return size_ * sizeof(T); }

  T& operator[](std::size_t place) { return chunks_[place / perChunk][place % perChunk]; }
  const T& operator[](std::size_t place) const {
    return chunks_[place / perChunk][place % perChunk];
  }

  void push(T item) {
    if (size_ % perChunk == 0) addChunk();
    chunks_.back().push_back(std::move(item));
    ++size_;
  }

  void pop() {
    chunks_.back().pop_back();
    if (chunks_.back().empty()) chunks_.pop_back();
    --size_;
  }

 private:
  static constexpr std::size_t perChunk = 4096;

  /// The first one grows as it fills, since many searches are tiny.
  [[gnu::noinline]] void addChunk() {
    chunks_.emplace_back();
    if (size_ > 0) chunks_.back().reserve(perChunk);
  }

  std::vector<std::vector<T>> chunks_;
  std::size_t size_ = 0;
};

/// What a std::vector of that size may take while it grows.
template <class T>
std::size_t peakBytes(std::size_t size) {
  return 3 * size * sizeof(T);
}

}  // namespace backtrack::runtime
