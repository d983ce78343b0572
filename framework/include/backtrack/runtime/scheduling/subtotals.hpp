// Turns the most valuable entries of a table into subtotals, and those into entries again.
//
// Valuable are the latest entries, which border on what is left to search, those that took the most
// work, and the entries of their children, which are likely to be asked for again. A table holds no
// paths, but a node is noted after its children, and took more work than any of them. So a walk
// from the root meets the valuable entries before any others.
#pragma once

#include <backtrack/runtime/state/state.hpp>
#include <backtrack/runtime/workers/subtotal_table.hpp>
#include <backtrack/values/snapshot.hpp>
#include <backtrack/values/task.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <unordered_set>
#include <utility>
#include <vector>

namespace backtrack::runtime {

/// The size of a subtotal in numbers, if its path adds one move to that of the one before.
inline std::uint64_t wordsOf(const SubtotalTable::Entry& entry) {
  constexpr std::uint64_t wordsBesideSolutions = 7;
  return wordsBesideSolutions + (entry.solutions ? entry.solutions->size() : 0);
}

/// The latest entries, up to about `words` numbers, and a few of the costliest.
class ValuableEntries {
 public:
  ValuableEntries(const SubtotalTable& table, std::uint64_t words)
      : firstLatest_(table.size() + 1) {
    for (std::uint64_t used = 0; firstLatest_ > 1 && used < words;) {
      --firstLatest_;
      used += wordsOf(table.read(firstLatest_));
    }
    const std::size_t latest = table.size() + 1 - firstLatest_;

    const detail::WorthCounts& counts = table.worthCounts();
    while (leastWorth_ > 0 && size_ + counts[leastWorth_ - 1] <= latest / latestPerCostliest) {
      --leastWorth_;
      size_ += counts[leastWorth_];
    }
    for (std::size_t number = firstLatest_; number <= table.size(); ++number) {
      if (!isCostliest(table.read(number))) ++size_;
    }
  }

  std::size_t size() const { return size_; }
  bool contains(std::size_t number, const SubtotalTable::Entry& entry) const {
    return number >= firstLatest_ || isCostliest(entry);
  }

 private:
  static constexpr std::size_t latestPerCostliest = 4;

  bool isCostliest(const SubtotalTable::Entry& entry) const {
    return static_cast<std::size_t>(std::bit_width(entry.searched)) >= leastWorth_;
  }

  std::size_t firstLatest_;
  std::size_t leastWorth_ = detail::WorthCounts{}.size();
  std::size_t size_ = 0;
};

/// Walks back through the tree from where the table's worker stands, from right to left.
template <class Lazy>
class SubtotalCollector {
 public:
  /// The `state` is at the root. What cannot beat `costToBeat`, if there is one, is left out.
  SubtotalCollector(State& state, const SubtotalTable& table, const Path& position,
                    AnyValue costToBeat, std::uint64_t words)
      : state_(state),
        table_(table),
        position_(position),
        costToBeat_(std::move(costToBeat)),
        valuable_(table, words / 2),
        wordsForChildren_(words / 2),
        missing_(valuable_.size()),
        stepsLeft_(stepsPerWord * words) {}

  std::vector<Subtotal> collect(const std::function<bool()>& goesOn) && {
    if (missing_ > 0) open(Place::onPath);
    while (!nodes_.empty() && missing_ > 0 && stepsLeft_ > 0 && goesOn()) {
      if (nodes_.back().movesLeft.empty()) {
        nodes_.pop_back();
        if (!nodes_.empty()) ascend();
      } else {
        tryNextMove();
      }
    }
    state_.rewind();
    return std::move(subtotals_);
  }

 private:
  static constexpr std::uint64_t stepsPerWord = 8;
  static constexpr std::size_t mostCandidates = 1 << 16;

  /// Where a node lies, as seen from the worker's position.
  enum class Place : std::uint8_t {
    onPath,

    /// It was searched, but perhaps in parts, as by two runs. Then only its children are noted.
    behind,

    /// It lies ahead, or below a noted node. If it has no entry, none is found through it.
    elsewhere,
  };

  struct Node {
    Place place;
    std::vector<std::size_t> movesLeft;
  };

  void tryNextMove() {
    const std::size_t move = nodes_.back().movesLeft.back();
    nodes_.back().movesLeft.pop_back();
    const Place place = placeOf(move);
    state_.apply(move);
    path_.push_back(move);
    if (place == Place::onPath) {
      open(place);
      return;
    }
    --stepsLeft_;
    if (!visit(place)) ascend();
  }

  Place placeOf(std::size_t move) const {
    const Place parent = nodes_.back().place;
    if (parent != Place::onPath) return parent;
    const std::size_t depth = path_.size();
    if (depth == position_.size()) return Place::elsewhere;
    if (move < position_[depth]) return Place::behind;
    const bool isEntered = move == position_[depth] && depth + 1 < position_.size();
    return isEntered ? Place::onPath : Place::elsewhere;
  }

  /// Returns whether it has opened the node.
  bool visit(Place place) {
    if (state_.isComplete() && !state_.members.extendsComplete) return false;
    if (costToBeat_ && state_.members.bound && costToBeat_ < state_.bound()) return false;
    AnyKey key = state_.stateKey();
    const std::size_t number = table_.numberOf(key);
    if (number == 0) {
      if (place != Place::behind || !visited_.insert(std::move(key)).second) return false;
      open(Place::behind);
      return true;
    }
    const SubtotalTable::Entry entry = table_.read(number);
    const bool isOfThisWay = !entry.costSoFar || entry.costSoFar == state_.costSoFar();
    const bool isValuable = valuable_.contains(number, entry);
    if (!isOfThisWay || (!isValuable && wordsForChildren_ < wordsOf(entry))) return false;
    if (!visited_.insert(std::move(key)).second) return false;
    if (entry.solutions) keep(number, entry);
    if (!isValuable) {
      wordsForChildren_ -= wordsOf(entry);
      return false;
    }
    --missing_;
    open(Place::elsewhere);
    return true;
  }

  void keep(std::size_t number, const SubtotalTable::Entry& entry) {
    const auto firstOwnMove = path_.begin() + static_cast<std::ptrdiff_t>(sharedMoves_);
    subtotals_.push_back({sharedMoves_, Path(firstOwnMove, path_.end()), entry.solutions.value(),
                          number, entry.searched, entry.spared});
    sharedMoves_ = path_.size();
  }

  void open(Place place) { nodes_.push_back({place, state_.children(0, mostCandidates).allowed}); }

  void ascend() {
    state_.undo();
    path_.pop_back();
    sharedMoves_ = std::min(sharedMoves_, path_.size());
  }

  State& state_;
  const SubtotalTable& table_;
  const Path& position_;
  AnyValue costToBeat_;
  ValuableEntries valuable_;
  std::uint64_t wordsForChildren_;
  std::size_t missing_;
  std::uint64_t stepsLeft_;

  std::vector<Node> nodes_;
  Path path_;
  std::size_t sharedMoves_ = 0;  // with the path of the latest subtotal
  std::unordered_set<AnyKey> visited_;
  std::vector<Subtotal> subtotals_;
};

/// The `state` is at the root. If `goesOn` returns false, so does this, and the table is unchanged.
bool restoreSubtotals(State& state, SubtotalTable& table, const std::vector<Subtotal>& subtotals,
                      bool winsTies, const auto& goesOn) {
  struct Found {
    AnyKey key;
    AnyValue costSoFar;
    const Subtotal* subtotal;
  };
  std::vector<Found> found;
  for (const Subtotal& subtotal : subtotals) {
    if (!goesOn()) break;
    detail::requireFit(subtotal.sharedMoves <= state.depth());
    while (state.depth() > subtotal.sharedMoves) state.undo();
    state.follow(subtotal.moves);
    found.push_back({state.stateKey(), state.costSoFar(), &subtotal});
  }
  state.rewind();
  if (found.size() < subtotals.size()) return false;

  // In their old order, the latest are the ones that the next snapshot keeps longest.
  std::sort(found.begin(), found.end(), [](const Found& one, const Found& other) {
    return one.subtotal->number < other.subtotal->number;
  });
  for (auto& [key, costSoFar, subtotal] : found) {
    table.write(std::move(key),
                {subtotal->solutions, costSoFar, subtotal->searched, subtotal->spared}, winsTies);
  }
  return true;
}

}  // namespace backtrack::runtime
