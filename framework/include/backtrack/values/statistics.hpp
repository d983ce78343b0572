// What every search returns: a value, why it ended, and its counters.
//
//   auto [total, status, statistics] = backtrack::count(problem);
//   if (status == backtrack::Status::exhausted) print(total, statistics.nodes);
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <vector>

namespace backtrack {

/// A budget of steps that no search will use up.
inline constexpr std::uint64_t unlimited = INT64_MAX;

inline constexpr std::size_t defaultMemoryLimit = std::size_t{1} << 30;

namespace detail {

inline void require64Bits(bool fits) {
  if (!fits) throw std::overflow_error("the number of solutions does not fit in 64 bits");
}

inline void addSolutions(std::uint64_t& total, std::uint64_t more) {
  total += more;
  require64Bits(total >= more);
}

}  // namespace detail

struct Statistics {
  std::uint64_t solutions = 0;           ///< complete nodes, each times its multiplicity
  std::uint64_t nodes = 0;               ///< the root and every applied move
  std::uint64_t tried = 0;               ///< candidates offered, whether applied or rejected
  std::uint64_t deadEnds = 0;            ///< nodes that are not complete and have no child
  std::vector<std::uint64_t> profile{};  ///< nodes at each depth
  std::uint64_t hits = 0;                ///< nodes that were not searched, thanks to `stateKey()`
  std::uint64_t states = 0;              ///< keys put into a table, forgotten since or not
  std::uint64_t checks = 0;              ///< consistency checks, with `Options::countsChecks`

  Statistics& operator+=(const Statistics& more) {
    detail::addSolutions(solutions, more.solutions);
    nodes += more.nodes;
    tried += more.tried;
    deadEnds += more.deadEnds;
    hits += more.hits;
    states += more.states;
    checks += more.checks;
    if (profile.size() < more.profile.size()) profile.resize(more.profile.size());
    for (std::size_t depth = 0; depth < more.profile.size(); ++depth) {
      profile[depth] += more.profile[depth];
    }
    return *this;
  }
  bool operator==(const Statistics&) const = default;
};

enum class Status : std::uint8_t {
  exhausted,      ///< the whole tree was searched
  solutionLimit,  ///< enough solutions were found, or the visitor returned false
  nodeLimit,
  timeLimit,
  canceled,
  memoryLimit,  ///< the open nodes of a queue or a beam have filled the memory
  valueLimit,   ///< of a command: the tree was searched, but it may lack solutions with huge values
};

/// Whether the search ended before it had done what was asked.
constexpr bool isPartial(Status status) {
  return status != Status::exhausted && status != Status::solutionLimit;
}

template <class Value>
struct Result {
  Value value{};
  Status status = Status::exhausted;
  Statistics statistics{};
};

}  // namespace backtrack
