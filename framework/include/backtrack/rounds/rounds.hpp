// Which trees a search walks, one after another. Each kind of round is a class behind this
// interface, and whoever walks the trees knows nothing more of it.
#pragma once

#include <backtrack/rounds/draws.hpp>
#include <backtrack/values/round.hpp>
#include <backtrack/values/wide_count.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace backtrack::detail {

/// How a round has ended.
struct RoundEnd {
  bool isFinished = false;  ///< its whole tree was walked

  /// The best solution so far in 64 bits: its length, or its cost if the problem can tighten.
  std::optional<std::uint64_t> best{};

  const Lesson* lesson = nullptr;    ///< what a problem that learns wrote where the round ended
  const WideCount* total = nullptr;  ///< the solutions so far
};

/// What becomes of a slice that ran ahead, on another thread, and passed the round's budget.
enum class Overrun : std::uint8_t {
  counts,
  losesItsSolutions,
  isWalkedAgain,  ///< by one worker, so that the round ends at the same node in every run
};

/// By itself, this is the search that has one round.
class Rounds {
 public:
  using Words = std::vector<std::uint64_t>;

  virtual ~Rounds() = default;

  virtual bool mayBeMany() const { return false; }

  /// Makes a blank round the first one.
  virtual void start(Round& /*round*/) const {}

  /// Makes it the next round, or returns false if the search is over.
  virtual bool advance(Round& /*round*/, const RoundEnd& /*end*/) { return false; }

  /// Whether a round ends where it finds a better solution. See `RoundEnd::best`.
  virtual bool endsAtImprovement(std::optional<std::uint64_t> /*best*/) const { return false; }

  virtual Overrun overrun() const { return Overrun::losesItsSolutions; }

  /// The numbers of the solutions to pick in this round, if it picks any.
  virtual const Draws<>* draws() const { return nullptr; }

  /// What a snapshot must hold beside the round itself. `restore` takes that back.
  virtual Words state() const { return {}; }
  virtual void restore(const Words& /*state*/) {}
};

}  // namespace backtrack::detail
