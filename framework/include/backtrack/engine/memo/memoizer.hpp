// The policy behind `stateKey()`. It prunes a node whose key is on the path, and one that the
// table's note of its key makes needless. With `resources()`, a key may have several notes.
#pragma once

#include <backtrack/engine/memo/keys.hpp>
#include <backtrack/engine/memo/path_keys.hpp>
#include <backtrack/engine/memo/rules.hpp>
#include <backtrack/engine/memo/transposition_table.hpp>
#include <backtrack/engine/policy.hpp>
#include <backtrack/problem.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace backtrack::detail {

/// Levels count the nodes from the root down, so the root's is 1.
template <class P, class Rule>
class Memoizer : public Observer {
 public:
  using Key = typename Keys<P>::Type;

  explicit Memoizer(std::size_t byteLimit) : table_(byteLimit), hasTable_(byteLimit > 0) {}

  void entered(const P& /*problem*/) {
    ++level_;
    ++nodes_;
  }
  void countedSolutions(std::uint64_t solutions) { rule.countedSolutions(solutions, lastNote()); }
  bool skipsSolution(const P& problem) { return prunes(problem); }

  bool prunes(const P& problem) {
    if (!usesKey(problem) || isOnPath()) return false;
    Key key = Keys<P>::of(problem);
    const std::uint32_t hash = hashOf(key);
    Note note = rule.noteFor(problem, level_ - 1, lastNote());
    const bool mayCycle = !detail::has(problem).neverCycles;
    const std::size_t above = path_.find(hash, [&](const auto& node) {
      if (node.key == key) return true;
      return mayCycle && outranks(node.key, key) && rule.isNoDearer(node.data.note, note);
    });
    if (above != 0) {
      rule.returned(note, path_.at(above).data.note);
      dependOn(above);
      return cutFor(Cut::cycle, problem);
    }
    const auto spares = [&](const auto& known) {
      return (known.key == key || outranks(known.key, key)) &&
             rule.spares(known.note, note, *lastNote());
    };
    const std::size_t number = level_ == 1 ? 0 : table_.numberOf(hash, spares);
    if (number != 0) {
      const auto& known = table_.at(number);
      if (!rule.isExact(known.note)) dependOn(1);
      ++hits;
      spared += known.nodes;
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
    Key key = Keys<P>::of(problem);
    const std::uint32_t hash = hashOf(key);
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

  /// States that may outrank each other must meet in the table.
  std::uint32_t hashOf(const Key& key) const {
    return rule.skipsWorse() ? Keys<P>::hashOfKey(key) : detail::hashOf(key);
  }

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

  /// Whether resources let the first state stand for the other.
  bool outranks(const Key& one, const Key& other) const {
    constexpr bool mayHaveResources = HasResources<P> || std::same_as<P, runtime::AnyProblem>;
    return mayHaveResources && rule.skipsWorse() && Keys<P>::isNoWorse(one, other);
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
    const Seen seen{.all = level_ > partlySeen_,
                    .keyAbove = open.highestMet < level_,
                    .itsOwnKey = open.highestMet == level_};
    if (!rule.leaves(open.note, *lastNote(), seen)) return;
    const std::uint64_t searchedBelow = nodes_ - open.nodesBefore;
    const std::uint64_t sparedBelow = spared - open.sparedBefore;
    const auto outdoes = [this](const auto& entry, const auto& old) {
      return outranks(entry.key, old.key) && rule.spares(entry.note, old.note, *lastNote());
    };
    const bool isNew =
        table_.put(std::move(key), hash, std::move(open.note), searchedBelow, sparedBelow, outdoes);
    if (isNew) ++states;
  }

  PathKeys<Key, Open> path_;
  TranspositionTable<Key, Note> table_;
  bool hasTable_;
  std::size_t level_ = 0;
  std::size_t partlySeen_ = 0;  // of the nodes down to this level, this walk sees only a part
  std::uint64_t nodes_ = 0;
};

}  // namespace backtrack::detail
