// Records assignments, so that `undo` is one call.
//
//   void apply(int move) { trail.begin(); trail.set(cells, move, 1); trail.set(cells, 0, move); }
//   void undo(int) { trail.undo(cells); }
//   std::vector<int> cells;  backtrack::Trail<int> trail;
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace backtrack {

/// Serves one container of T. It remembers indices and never addresses, so a copy of a problem
/// undoes its own cells, not the original's.
template <class T>
class Trail {
 public:
  /// Starts the group of assignments that the next `undo` takes back.
  void begin() { groupStarts_.push_back(entries_.size()); }

  /// `cells[index] = value`, remembering the old value.
  template <class Cells>
  void set(Cells& cells, std::size_t index, T value) {
    entries_.push_back({index, std::move(cells[index])});
    cells[index] = std::move(value);
  }

  /// Takes back every assignment since the matching `begin`, the latest first.
  template <class Cells>
  void undo(Cells& cells) {
    while (entries_.size() > groupStarts_.back()) {
      cells[entries_.back().index] = std::move(entries_.back().value);
      entries_.pop_back();
    }
    groupStarts_.pop_back();
  }

  bool operator==(const Trail&) const = default;

 private:
  struct Entry {
    std::size_t index;
    T value;

    bool operator==(const Entry&) const = default;
  };

  std::vector<Entry> entries_;
  std::vector<std::size_t> groupStarts_;
};

}  // namespace backtrack
