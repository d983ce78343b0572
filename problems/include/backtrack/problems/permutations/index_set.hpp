// A set of the numbers below n, one bit each, whose members can serve as `candidates()` uncopied.
//
//   auto candidates() const { return unused.members(); }
//   void apply(std::size_t i) { unused.erase(i); }
//   void undo(std::size_t i) { unused.insert(i); }
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

namespace backtrack::detail {

class IndexSet {
 public:
  class Iterator {
   public:
    using value_type = std::size_t;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;

    /// At the first member from `index` on.
    Iterator(const std::uint64_t* words, std::size_t index) : words_(words), index_(index) {
      while (ahead() == 0) [[unlikely]]
        index_ = (index_ | 63) + 1;
      index_ += static_cast<std::size_t>(std::countr_zero(ahead()));
    }

    std::size_t operator*() const { return index_; }
    Iterator& operator++() { return *this = {words_, index_ + 1}; }
    Iterator operator++(int) { return std::exchange(*this, {words_, index_ + 1}); }
    bool operator==(const Iterator&) const = default;

   private:
    std::uint64_t ahead() const { return words_[index_ / 64] >> index_ % 64; }

    const std::uint64_t* words_ = nullptr;
    std::size_t index_ = 0;
  };

  struct Members {
    static constexpr bool selfContained = true;

    Iterator begin() const { return {set->words_.data(), set->firstWord_ * 64}; }
    Iterator end() const { return {set->words_.data(), set->limit_}; }
    std::size_t size() const { return set->size_; }

    const IndexSet* set;
  };

  /// Holds all n numbers. Bit n is set too, and ends every scan.
  explicit IndexSet(std::size_t n) : words_(n / 64 + 1, ~std::uint64_t{0}), limit_(n), size_(n) {}

  Members members() const { return {this}; }

  void erase(std::size_t index) {
    words_[index / 64] ^= bit(index);
    --size_;
    while (words_[firstWord_] == 0) [[unlikely]]
      ++firstWord_;
  }

  void insert(std::size_t index) {
    words_[index / 64] ^= bit(index);
    ++size_;
    if (index / 64 < firstWord_) [[unlikely]]
      firstWord_ = index / 64;
  }

 private:
  static std::uint64_t bit(std::size_t index) { return std::uint64_t{1} << index % 64; }

  std::vector<std::uint64_t> words_;
  std::size_t limit_;
  std::size_t size_;
  std::size_t firstWord_ = 0;  // those before it are empty
};

}  // namespace backtrack::detail
