// Seeded random trees of every shape, and a recursive oracle that shares no code with the engine.
#pragma once

#include <backtrack/set_bits.hpp>
#include <backtrack/values/statistics.hpp>

#include <cstdint>
#include <ostream>
#include <ranges>
#include <vector>

namespace backtrack {

inline std::ostream& operator<<(std::ostream& out, const Statistics& counters) {
  out << counters.solutions << " solutions, " << counters.nodes << " nodes, " << counters.tried
      << " tried, " << counters.deadEnds << " dead ends, profile";
  for (const auto nodes : counters.profile) out << ' ' << nodes;
  return out;
}

}  // namespace backtrack

namespace support {

/// One for each way in which the engine keeps moves.
enum class Offer : std::uint8_t { lazyView, iota, setBits };

template <Offer Kind, bool Extends = false>
struct RandomTree {
  static constexpr bool extendsComplete = Extends;

  explicit RandomTree(std::uint64_t seed, std::size_t deepest = 7)
      : depth(deepest), hashes{mix(seed)} {}

  static std::uint64_t mix(std::uint64_t x) {
    x = (x + 0x632be59bd9b4e019U) * 0xd1342543de82ef95U;
    return (x ^ x >> 29) * 0xd1342543de82ef95U >> 7;
  }

  int width() const { return hashes.size() > depth ? 0 : static_cast<int>(hashes.back() % 7); }

  auto candidates() const {
    if constexpr (Kind == Offer::lazyView) {  // reads the state as it goes
      return std::views::iota(0, 9) | std::views::filter([this](int i) { return i < width(); });
    } else if constexpr (Kind == Offer::iota) {
      return std::views::iota(-2, width() - 2);
    } else {
      return backtrack::SetBits(width() == 0 ? 0 : (hashes.back() << 7) & 0x8040'0000'1234'0100U);
    }
  }
  bool allows(int move) const { return mix(hashes.back() ^ (move + 9U)) % 4 != 0; }
  void apply(int move) { hashes.push_back(mix(hashes.back() + move)); }
  void undo(int /*move*/) { hashes.pop_back(); }
  bool isComplete() const { return hashes.back() / 7 % 6 == 0; }

  std::size_t depth;
  std::vector<std::uint64_t> hashes;
};

using Paths = std::vector<std::vector<int>>;

struct Oracle {
  template <class P>
  explicit Oracle(P problem) {
    visit(problem);
  }

  template <class P>
  void visit(P& problem) {
    ++counters.nodes;
    counters.profile.resize(std::max(counters.profile.size(), path.size() + 1));
    ++counters.profile[path.size()];
    if (problem.isComplete()) {
      solutions.push_back(path);
      ++counters.solutions;
      if (!P::extendsComplete) return;
    }
    bool isDeadEnd = !problem.isComplete();
    const P before = problem;
    for (const int move : before.candidates()) {
      ++counters.tried;
      if (!problem.allows(move)) continue;
      isDeadEnd = false;
      problem.apply(move);
      path.push_back(move);
      visit(problem);
      path.pop_back();
      problem.undo(move);
    }
    counters.deadEnds += isDeadEnd ? 1 : 0;
  }

  std::vector<int> path;
  Paths solutions;
  backtrack::Statistics counters;
};

/// The first seed whose tree does not die out early.
template <class P>
P bushyTree() {
  std::uint64_t seed = 0;
  while (Oracle(P(seed, 9)).counters.nodes < 1000) ++seed;
  return P(seed, 9);
}

/// All strings of n bits.
struct Bits {
  std::size_t n;
  std::vector<int> bits{};

  std::vector<int> candidates() const { return {0, 1}; }
  void apply(int bit) { bits.push_back(bit); }
  void undo(int /*bit*/) { bits.pop_back(); }
  bool isComplete() const { return bits.size() == n; }
};

}  // namespace support
