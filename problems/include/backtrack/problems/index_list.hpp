// The numbers 0 to n - 1 as a linked list, from which a search removes and restores entries in
// constant time (Knuth's dancing links). Restore them in the reverse order of their removal.
//
//   auto candidates() const { return unused.entries(); }
//   void apply(std::size_t i) { unused.remove(i); }
//   void undo(std::size_t i) { unused.restore(i); }
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

namespace backtrack {

class IndexList {
  struct Link {
    std::uint32_t previous;
    std::uint32_t next;

    bool operator==(const Link&) const = default;
  };

 public:
  class Iterator {
   public:
    using value_type = std::size_t;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Iterator(const Link* links, std::size_t index) : links_(links), index_(index) {}

    std::size_t operator*() const { return index_; }
    Iterator& operator++() {
      index_ = links_[index_].next;
      return *this;
    }
    Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    bool operator==(const Iterator&) const = default;

   private:
    const Link* links_ = nullptr;
    std::size_t index_ = 0;
  };

  struct Entries {
    static constexpr bool selfContained = true;

    Iterator begin() const { return {links, links[head].next}; }
    Iterator end() const { return {links, head}; }
    std::size_t size() const { return count; }

    const Link* links;
    std::size_t head;
    std::size_t count;
  };

  explicit IndexList(std::size_t size) : head_(size), size_(size) {
    const auto last = static_cast<std::uint32_t>(size);
    for (std::uint32_t i = 0; i <= last; ++i) {
      links_.push_back({i == 0 ? last : i - 1, i == last ? 0 : i + 1});
    }
  }

  Entries entries() const { return {links_.data(), head_, size_}; }

  void remove(std::size_t index) {
    const auto [previous, next] = links_[index];
    links_[previous].next = next;
    links_[next].previous = previous;
    --size_;
  }

  void restore(std::size_t index) {
    const auto [previous, next] = links_[index];
    links_[previous].next = links_[next].previous = static_cast<std::uint32_t>(index);
    ++size_;
  }

 private:
  std::vector<Link> links_;  // a ring; the last link is its head
  std::size_t head_;
  std::size_t size_;
};

}  // namespace backtrack
