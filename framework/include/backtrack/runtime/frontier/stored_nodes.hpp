// What a snapshot keeps of a queue or a beam. It holds only links: the states, keys and priorities
// are read from the problem again. The order of these numbers is part of the checkpoint format.
#pragma once

#include <backtrack/runtime/frontier/lineage.hpp>
#include <backtrack/values/task.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

namespace backtrack::runtime {

using Words = std::vector<std::uint64_t>;

void writeList(Words& words, const auto& list) {
  words.push_back(list.size());
  words.insert(words.end(), list.begin(), list.end());
}

/// Throws std::invalid_argument if the words run out, or one is not below its `end`.
class WordReader {
 public:
  explicit WordReader(const Words& words) : words_(words) {}

  std::uint64_t next(std::uint64_t end = UINT64_MAX) {
    detail::requireFit(place_ < words_.size());
    const std::uint64_t word = words_[place_];
    ++place_;
    detail::requireFit(word < end || end == UINT64_MAX);
    return word;
  }

  template <class List>
  List list(std::uint64_t end = UINT64_MAX) {
    List items;
    for (std::uint64_t left = next(); left > 0; --left) {
      items.push_back(static_cast<typename List::value_type>(next(end)));
    }
    return items;
  }

 private:
  const Words& words_;
  std::size_t place_ = 0;
};

struct StoredNodes {
  Lineage lineage{};
  std::vector<NodeId> open{};     ///< the first has the next turn
  std::size_t nextCandidate = 0;  ///< of that one, whose expansion may have begun
  NodeId offspring = 0;           ///< of a beam: so many of the last nodes wait for the next depth

  /// Leaves out the nodes that are closed and have no open node below them.
  void forgetClosedBranches() {
    std::vector<bool> isNeeded(lineage.size());
    std::fill(isNeeded.end() - offspring, isNeeded.end(), true);
    for (const NodeId node : open) isNeeded[node] = true;
    for (NodeId end = lineage.size(); end > 1; --end) {
      if (isNeeded[end - 1]) isNeeded[lineage.parentOf(end - 1)] = true;
    }

    Lineage needed;
    std::vector<NodeId> newNumbers(lineage.size());
    for (NodeId node = 0; node < lineage.size(); ++node) {
      if (!isNeeded[node]) continue;
      const NodeId parent = node == 0 ? noNode : newNumbers[lineage.parentOf(node)];
      newNumbers[node] = needed.add(parent, lineage.moveTo(node));
    }
    lineage = std::move(needed);
    for (NodeId& node : open) node = newNumbers[node];
  }

  void write(Words& words) const {
    words.push_back(lineage.size());
    for (NodeId node = 1; node < lineage.size(); ++node) {
      words.push_back(node - lineage.parentOf(node));
      words.push_back(lineage.moveTo(node));
    }
    writeList(words, open);
    words.push_back(nextCandidate);
    words.push_back(offspring);
  }

  static StoredNodes read(WordReader& reader) {
    StoredNodes stored;
    const auto nodes = static_cast<NodeId>(reader.next(noNode));
    if (nodes > 0) stored.lineage.add(noNode, 0);
    for (NodeId node = 1; node < nodes; ++node) {
      const auto stepsBack = static_cast<NodeId>(reader.next(node + 1));
      detail::requireFit(stepsBack > 0);
      stored.lineage.add(node - stepsBack, reader.next());
    }
    stored.open = reader.list<std::vector<NodeId>>(nodes);
    stored.nextCandidate = reader.next();
    stored.offspring = static_cast<NodeId>(reader.next(nodes + 1));
    return stored;
  }

  /// Up to format version 3, a checkpoint had a task for each open node, in the order of their
  /// turns. Only the first could have been begun, and then it may stand at a child.
  static StoredNodes ofTasks(const std::vector<Task>& tasks) {
    StoredNodes stored;
    stored.lineage.add(noNode, 0);
    std::map<std::pair<NodeId, std::size_t>, NodeId> children;
    for (const Task& task : tasks) {
      NodeId node = 0;
      for (std::size_t depth = 0; depth < task.levels.size(); ++depth) {
        const auto [next, end] = task.levels[depth];
        if (next < end) {
          detail::requireFit(next == 0 || stored.open.empty());
          stored.nextCandidate += next;
          stored.open.push_back(node);
          break;
        }
        if (depth + 1 == task.levels.size()) break;
        const auto [child, isNew] = children.try_emplace({node, next - 1}, stored.lineage.size());
        if (isNew) stored.lineage.add(node, next - 1);
        node = child->second;
      }
    }
    return stored;
  }
};

}  // namespace backtrack::runtime
