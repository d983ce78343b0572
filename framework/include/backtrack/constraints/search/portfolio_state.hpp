// What the portfolio's lanes agreed on when their epochs began, or what holds at the end. A
// checkpoint stores this, and then the state of each lane.
#pragma once

#include <backtrack/constraints/learning/searcher.hpp>
#include <backtrack/constraints/learning/words.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace backtrack::csp {

struct PortfolioState {
  /// It is the first stored word. It must rise if the words of any searcher change.
  static constexpr std::uint64_t layout = 1;

  static constexpr std::uint64_t maxShare = 1024;

  bool seeksFirst = false;
  bool isOver = false;
  Value leastCost = -beyondValues;
  std::uint64_t ticksPerShare = 0;
  std::optional<Incumbent> best{};
  std::optional<Incumbent> shown{};  ///< the best that the caller has heard of, perhaps since then
  Statistics statistics{};

  void save(WordWriter& writer) const {
    writer.number(layout);
    writer.number(seeksFirst ? 1 : 0);
    writer.number(isOver ? 1 : 0);
    writer.value(leastCost);
    writer.number(ticksPerShare);
    for (const std::optional<Incumbent>& solution : {best, shown}) {
      writer.number(solution ? 1 : 0);
      if (!solution) continue;
      writer.value(solution->cost);
      writer.list<Value>(solution->values);
    }
    for (const std::uint64_t count :
         {statistics.solutions, statistics.nodes, statistics.tried, statistics.deadEnds})
      writer.number(count);
    writer.list(statistics.profile);
  }

  void restore(WordReader& reader, std::size_t variableCount) {
    const auto solution = [&]() -> std::optional<Incumbent> {
      if (!reader.flag()) return std::nullopt;
      Incumbent read{reader.value()};
      for (const Value value : reader.values()) read.values.push_back(value);
      detail::requireFit(read.values.empty() || read.values.size() == variableCount);
      return read;
    };
    detail::requireFit(reader.number() == layout);
    detail::requireFit(reader.flag() == seeksFirst);
    isOver = reader.flag();
    leastCost = reader.value();
    ticksPerShare = reader.below(unlimited / maxShare);
    best = solution();
    shown = solution();
    statistics = {reader.number(), reader.number(), reader.number(), reader.number(),
                  reader.numbers()};
  }
};

}  // namespace backtrack::csp
