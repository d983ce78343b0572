// The policy behind `stateKey()`. It prunes a node whose key is on the path, and one that the
// table's note of its key makes needless.
#pragma once

#include <backtrack/engine/memo/path_keys.hpp>
#include <backtrack/engine/memo/rules.hpp>
#include <backtrack/engine/memo/transposition_table.hpp>
#include <backtrack/engine/policy.hpp>
#include <backtrack/problem.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace backtrack::detail {

/// Levels count the nodes from the root down, so the root's is 1.
template <class P, class Rule>
class Memoizer : public Observer {
 public:
  explicit Memoizer(std::size_t byteLimit) : table_(byteLimit), hasTable_(byteLimit > 0) {}

  void entered(const P& /*problem*/) {
    ++level_;
    ++nodes_;
  }
  void countedSolutions(std::uint64_t solutions) { rule.countedSolutions(solutions, lastNote()); }
  bool skipsSolution(const P& problem) { return prunes(problem); }

  bool prunes(const P& problem) {
    if (!usesKey(problem) || isOnPath()) return false;
    KeyOf<P> key(problem.stateKey());
    const std::uint32_t hash = detail::hashOf(key);
    Note note = rule.noteFor(problem, level_ - 1, lastNote());
    const std::size_t above = path_.find(key, hash);
    if (above != 0) {
      rule.returned(note, path_.at(above).data.note);
      dependOn(above);
      return cutFor(Cut::cycle, problem);
    }
    const auto* known = level_ == 1 ? nullptr : table_.find(key, hash);
    if (known != nullptr && rule.spares(known->note, note, *lastNote())) {
      if (!rule.isExact(known->note)) dependOn(1);
      ++hits;
      spared += known->nodes;
      return cutFor(Cut::remembered, problem);
    }
    path_.push(std::move(key), hash, {std::move(note), nodes_, spared});
    return false;
  }

  void undone(const P& /*problem*/, const auto& /*move*/) {
    if (isOnPath()) leave();
    --level_;
    partlySeen_ = std::min(partlySeen_, level_);
  }

  /// Replaces the path from this depth down, for a task that is loaded.
  void reach(const P& problem, std::size_t depth) {
    while (path_.size() > depth) path_.pop();
    level_ = depth + 1;
    partlySeen_ = level_;
    if (!usesKey(problem) || detail::isLeaf(problem)) return;
    KeyOf<P> key(problem.stateKey());
    const std::uint32_t hash = detail::hashOf(key);
    path_.push(std::move(key), hash, {rule.noteFor(problem, depth, lastNote()), nodes_, spared});
  }

  void leavePath() {
    while (path_.size() > 0) path_.pop();
    level_ = 0;
    partlySeen_ = 0;
  }

  /// Some children of the node at this level go to another worker.
  void giveAway(std::size_t level) { partlySeen_ = std::max(partlySeen_, level); }

  auto& table() { return table_; }

  Rule rule{};
  std::uint64_t hits = 0;
  std::uint64_t states = 0;
  std::uint64_t spared = 0;  ///< the nodes below all hits so far

 private:
  /// Without a table, a key serves only to end cycles.
  bool usesKey(const P& problem) const {
    const auto& members = detail::has(problem);
    return members.stateKey && (hasTable_ || !members.neverCycles);
  }

  using Note = typename Rule::Note;

  /// What is kept for a node on the path.
  struct Open {
    Note note;
    std::uint64_t nodesBefore;
    std::uint64_t sparedBefore;
    std::size_t highestMet = SIZE_MAX;  ///< the level of a key on the path that a move below led to
  };

  /// Leaves and pruned nodes get no place there.
  bool isOnPath() const { return path_.size() == level_; }
  Note* lastNote() { return path_.size() == 0 ? nullptr : &path_.back().data.note; }

  void dependOn(std::size_t level) {
    std::size_t& highest = path_.back().data.highestMet;
    highest = std::min(highest, level);
  }

  void leave() {
    auto [key, open, hash, link] = std::move(path_.back());
    path_.pop();
    dependOn(open.highestMet);
    const Seen seen{.all = level_ > partlySeen_ && !rule.isQueued,
                    .keyAbove = open.highestMet < level_,
                    .itsOwnKey = open.highestMet == level_};
    if (!rule.leaves(open.note, *lastNote(), seen)) return;
    const std::uint64_t searchedBelow = nodes_ - open.nodesBefore;
    const std::uint64_t sparedBelow = spared - open.sparedBefore;
    const bool isNew =
        table_.put(std::move(key), hash, std::move(open.note), searchedBelow, sparedBelow);
    if (isNew) ++states;
  }

  PathKeys<KeyOf<P>, Open> path_;
  TranspositionTable<KeyOf<P>, Note> table_;
  bool hasTable_;
  std::size_t level_ = 0;
  std::size_t partlySeen_ = 0;  // of the nodes down to this level, this walk sees only a part
  std::uint64_t nodes_ = 0;
};

}  // namespace backtrack::detail
