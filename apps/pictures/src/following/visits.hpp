// The nodes that a picture may have to point back to: by their paths for a queue, which names its
// nodes so, and by their keys for the table of a depth-first search, which holds no paths.
#pragma once

#include <backtrack/runtime/state/state.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace backtrack::pictures {

/// What can be said of a node once the search stands elsewhere.
struct Visit {
  std::uint64_t id = 0;         ///< counts the tries and the rounds, from 0 at the top of the tree
  std::uint64_t tryNumber = 0;  ///< as in the trace; a root has 0
  std::size_t moves = 0;
  runtime::AnyValue costSoFar{};
  runtime::AnyValue priority{};  ///< in a queue
  std::string key{};             ///< in words, and only in a queue
  std::string standing{};        ///< what two nodes of one key are compared by, in words

  /// "try 7", or "the root".
  std::string name() const;
};

class VisitsByPath {
 public:
  /// Forgets the round before.
  void startAt(Visit root);
  void add(std::uint64_t parentId, std::size_t move, Visit child);

  /// Throws std::out_of_range for a node that was not added.
  Visit& at(const Path& path);

 private:
  Visit root_;
  std::map<std::pair<std::uint64_t, std::size_t>, Visit> children_;
};

class VisitsByKey {
 public:
  /// It takes the place of an earlier visit to the same state, as its note does in the table.
  void add(runtime::AnyKey key, Visit visit);

  /// The visit to the same state, or else the latest to one that dominates it. A very long trace
  /// may have none, because this stops growing.
  std::optional<Visit> rivalOf(const runtime::AnyKey& key, const Visit& visit,
                               bool comparesMoves) const;

 private:
  struct Entry {
    runtime::AnyKey key;
    Visit visit;
  };

  std::unordered_map<std::uint32_t, std::vector<Entry>> entries_;
  std::size_t bytes_ = 0;
};

}  // namespace backtrack::pictures
