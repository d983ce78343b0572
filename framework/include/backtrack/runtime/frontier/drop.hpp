// What a beam remembers of the nodes for which it was too narrow. Any solution that a round has
// missed lies below one of them, so the least of their bounds is a bound of the whole search.
#pragma once

#include <backtrack/runtime/frontier/stored_nodes.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/values/any_value.hpp>
#include <backtrack/values/round.hpp>

#include <cstdint>
#include <memory>
#include <optional>

namespace backtrack::runtime {

/// If so, no solution below a node has a value under its priority.
inline bool priorityIsBound(const Query& query) {
  return query.goal == Goal::shortest || (query.goal == Goal::best && query.root.members.bound);
}

/// The best node that a round has dropped. A snapshot keeps its path, since a bound has any type.
struct Drop {
  Path path{};                                ///< empty if the round has dropped none
  std::optional<std::uint64_t> betterThan{};  ///< of that round, whose tree it shapes
  AnyValue bound{};                           ///< no value if the problem has no bound

  bool couldBeat(const AnyValue& cost) const {
    return !path.empty() && (!bound || !cost || bound < cost);
  }

  void write(Words& words) const {
    writeList(words, path);
    writeList(words, betterThan ? Words{*betterThan} : Words());
  }

  static Drop read(WordReader& reader, const Query& query) {
    Drop drop{.path = reader.list<Path>()};
    for (const std::uint64_t bits : reader.list<Words>()) drop.betterThan = bits;
    if (drop.path.empty() || !priorityIsBound(query)) return drop;

    const std::unique_ptr<State> state = query.root.rootOf({.betterThan = drop.betterThan});
    state->follow(drop.path);
    const std::uint64_t moves = state->depth() + state->movesToGo();
    drop.bound = query.goal == Goal::best ? state->bound() : AnyValue::ordered(moves);
    state->rewind();
    return drop;
  }
};

}  // namespace backtrack::runtime
