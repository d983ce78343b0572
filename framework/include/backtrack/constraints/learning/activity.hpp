// Which atom to decide next. An atom gains *activity* in each conflict that it has a part in, and
// later conflicts count for more. This is known as VSIDS.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace backtrack::csp {

/// Atoms go by their numbers. Those that have some activity and may be open wait in a heap.
class Activities {
 public:
  void clear() {
    atoms_.clear();
    heap_.clear();
    gain_ = 1;
  }

  /// It is given in units of what the next conflict adds.
  double of(std::uint32_t atom) const {
    return atom < atoms_.size() ? atoms_[atom].activity / gain_ : 0;
  }

  /// The *phase* is the truth value that the atom had last.
  bool phaseOf(std::uint32_t atom) const { return atom < atoms_.size() && atoms_[atom].phase; }

  void raise(std::uint32_t atom, double amount = 1) {
    if (atom >= atoms_.size()) atoms_.resize(atom + 1);
    atoms_[atom].activity += amount * gain_;
    if (atoms_[atom].place != outside) siftUp(atoms_[atom].place);
  }

  /// Raising what the next conflicts add is the same as lowering all activities, and quicker.
  void decay() {
    constexpr double kept = 0.95;
    constexpr double largestGain = 1e100;
    gain_ /= kept;
    if (gain_ < largestGain) return;
    for (Known& atom : atoms_) atom.activity /= gain_;
    gain_ = 1;
  }

  void reopen(std::uint32_t atom, bool phase) {
    if (atom >= atoms_.size()) return;
    Known& known = atoms_[atom];
    known.phase = phase;
    if (known.place != outside || known.activity == 0) return;
    heap_.push_back(atom);
    siftUp(heap_.size() - 1);
  }

  std::optional<std::uint32_t> takeMostActive() {
    if (heap_.empty()) return std::nullopt;
    const std::uint32_t first = heap_.front();
    heap_.front() = heap_.back();
    heap_.pop_back();
    if (!heap_.empty()) siftDown(0);
    atoms_[first].place = outside;
    return first;
  }

 private:
  static constexpr std::uint32_t outside = UINT32_MAX;

  struct Known {
    double activity = 0;
    std::uint32_t place = outside;  ///< in the heap
    bool phase = false;
  };

  double activityAt(std::size_t place) const { return atoms_[heap_[place]].activity; }

  void put(std::uint32_t atom, std::size_t place) {
    heap_[place] = atom;
    atoms_[atom].place = static_cast<std::uint32_t>(place);
  }

  void siftUp(std::size_t place) {
    const std::uint32_t atom = heap_[place];
    while (place > 0 && activityAt((place - 1) / 2) < atoms_[atom].activity) {
      put(heap_[(place - 1) / 2], place);
      place = (place - 1) / 2;
    }
    put(atom, place);
  }

  void siftDown(std::size_t place) {
    const std::uint32_t atom = heap_[place];
    for (std::size_t child = 2 * place + 1; child < heap_.size(); child = 2 * place + 1) {
      if (child + 1 < heap_.size() && activityAt(child + 1) > activityAt(child)) ++child;
      if (activityAt(child) <= atoms_[atom].activity) break;
      put(heap_[child], place);
      place = child;
    }
    put(atom, place);
  }

  std::vector<Known> atoms_;
  std::vector<std::uint32_t> heap_;
  double gain_ = 1;
};

}  // namespace backtrack::csp
