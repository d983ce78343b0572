// A note for each key, in a bounded number of bytes. When it is full, or the system has no more
// memory for it, it forgets the half of its notes that took the least work.
#pragma once

#include <backtrack/values/heap_bytes.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

namespace backtrack::detail {

/// How many of a table's entries have each worth, which is a bit width from 0 to 64.
using WorthCounts = std::array<std::size_t, 65>;

/// Entries are numbered from 1, the oldest first.
template <class Key, class Note>
class TranspositionTable {
 public:
  struct Entry {
    Key key;
    Note note;
    std::uint32_t hash;
    std::uint8_t worth;   ///< the bit width of the nodes that were searched below it
    std::uint16_t nodes;  ///< that lie below it, searched or spared, up to 65,535
  };

  explicit TranspositionTable(std::size_t byteLimit) : limit_(byteLimit) {}

  std::size_t size() const { return size_; }
  const WorthCounts& worthCounts() const { return worthCounts_; }

  Entry& at(std::size_t number) {
    return chunks_[(number - 1) / perChunk][(number - 1) % perChunk];
  }

  /// Of an entry with that hash for which `matches(entry)` holds, or 0.
  std::size_t numberOf(std::uint32_t hash, const auto& matches) {
    for (std::size_t place = hash;; ++place) {
      const Slot slot = slots_[place & (slots_.size() - 1)];
      if (slot.number == 0) return 0;
      if (slot.hash == hash && matches(at(slot.number))) return slot.number;
    }
  }

  /// It takes the place of an entry with the same key, or of one for which `outdoes(entry, old)`
  /// holds. Returns whether it has taken a new place.
  bool put(Key&& key, std::uint32_t hash, Note&& note, std::uint64_t searched, std::uint64_t spared,
           const auto& outdoes) {
    Entry entry{std::move(key), std::move(note), hash,
                static_cast<std::uint8_t>(std::bit_width(searched)),
                static_cast<std::uint16_t>(std::min<std::uint64_t>(searched + spared, UINT16_MAX))};
    const auto yields = [&](Entry& old) {
      return old.key == entry.key || (std::is_move_assignable_v<Key> && outdoes(entry, old));
    };
    if (const std::size_t number = numberOf(hash, yields)) {
      Entry* const known = &at(number);
      if constexpr (std::is_move_assignable_v<Key>) known->key = std::move(entry.key);
      known->note = std::move(entry.note);
      --worthCounts_[known->worth];
      known->worth = std::max(known->worth, entry.worth);
      ++worthCounts_[known->worth];
      return false;
    }
    const std::size_t bytes = bytesOf(entry);
    if (bytes_ > checkRoomAt_) checkRoom();
    if (bytes > limit_) return false;
    while (bytes_ + bytes > limit_ || size_ == mostEntries) forgetHalf();
    if (2 * size_ >= slots_.size()) reindex(2 * slots_.size());
    append(std::move(entry));
    link(size_);
    return true;
  }

 private:
  /// With the hash here, a search for an unknown key touches no entry.
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = 0;  ///< of an entry, from 1
  };

  static constexpr std::size_t perChunk = 256;     // in chunks, entries grow without being copied
  static constexpr std::size_t slotsPerEntry = 4;  // at most, just after the slots have doubled
  static constexpr std::size_t mostEntries = std::size_t{1} << 31;

  static std::size_t bytesOf(const Entry& entry) {
    return sizeof entry + slotsPerEntry * sizeof(Slot) + heapBytes(entry.key) +
           heapBytes(entry.note);
  }

  /// To catch std::bad_alloc would not do: once the table has taken everything, it is as likely to
  /// come from a key or a move. So the table stops growing while there is still memory for those.
  [[gnu::noinline]] void checkRoom() {
    void* room = ::operator new(bytes_ / 2, std::nothrow);
    if (room == nullptr) limit_ = bytes_;
    ::operator delete(room);
    checkRoomAt_ = bytes_ + bytes_ / 8;
  }

  void append(Entry&& entry) {
    if (size_ % perChunk == 0) chunks_.emplace_back().reserve(perChunk);
    ++size_;
    bytes_ += bytesOf(entry);
    ++worthCounts_[entry.worth];
    chunks_.back().push_back(std::move(entry));
  }

  void link(std::size_t number) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t place = at(number).hash;
    while (slots_[place & mask].number != 0) ++place;
    slots_[place & mask] = {at(number).hash, static_cast<std::uint32_t>(number)};
  }

  [[gnu::noinline]] void reindex(std::size_t slots) {
    slots_ = std::vector<Slot>();  // so that the old and the new never take memory together
    slots_.resize(slots);
    for (std::size_t number = 1; number <= size_; ++number) link(number);
  }

  /// Among equal worths, the older go.
  [[gnu::noinline]] void forgetHalf() {
    WorthCounts toForget = std::exchange(worthCounts_, {});
    std::size_t left = (size_ + 1) / 2;
    for (std::size_t& count : toForget) {
      count = std::min(count, left);
      left -= count;
    }

    size_ = 0;
    bytes_ = 0;
    std::vector<std::vector<Entry>> oldChunks;
    oldChunks.swap(chunks_);
    for (std::vector<Entry>& oldChunk : oldChunks) {
      std::vector<Entry> chunk = std::move(oldChunk);  // so that it is freed before the next
      for (Entry& entry : chunk) {
        if (toForget[entry.worth] > 0) {
          --toForget[entry.worth];
        } else {
          append(std::move(entry));
        }
      }
    }
    reindex(slots_.size());
  }

  std::size_t limit_;
  std::size_t bytes_ = 0;
  std::size_t checkRoomAt_ = std::size_t{1} << 20;
  std::size_t size_ = 0;
  WorthCounts worthCounts_{};
  std::vector<std::vector<Entry>> chunks_;
  std::vector<Slot> slots_ = std::vector<Slot>(4);
};

}  // namespace backtrack::detail
