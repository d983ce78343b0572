#include <backtrack/problems/queens.hpp>
#include <backtrack/runtime/scheduling/probe.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace backtrack {
namespace {

/// Knuth's estimate of one strategy's time.
class CountingTime {
 public:
  template <class P>
  CountingTime(QueensCounter ofCounter, P problem, double nanosecondsPerStep)
      : counter(ofCounter),
        walker_(runtime::StateOf<P>(std::move(problem))),
        nanosecondsPerStep_(nanosecondsPerStep) {}

  void probeUpTo(int probes) {
    for (; probes_ < probes; ++probes_) {
      steps_ += runtime::probe(walker_, {}, random_, {.patience = Seconds::max()}).steps;
    }
  }
  double nanoseconds() const { return nanosecondsPerStep_ * steps_ / probes_; }

  QueensCounter counter;

 private:
  runtime::Walker walker_;
  double nanosecondsPerStep_;
  Random random_{0};
  double steps_ = 0;
  int probes_ = 0;
};

}  // namespace

QueensCounter fastestCounter(const QueensBoard& board) {
  if (!board.hasUsualRules()) return QueensCounter::attacks;
  const int n = board.size();
  if (n > BitmaskQueens::maxSize) return QueensCounter::mrv;
  const bool maySplit = n >= smallestSplitSize && n <= SplitQueens::maxSize;
  if (board.isEmpty()) return maySplit ? QueensCounter::split : QueensCounter::bitmask;

  // The times of a step are measured, and only their ratios matter.
  constexpr double bitmaskStep = 8;
  constexpr double mrvStepPerRow = 6;
  constexpr double splitStep = 5;
  std::vector<CountingTime> times;
  times.emplace_back(QueensCounter::bitmask, QueensOnBoard<BitmaskQueens>(board), bitmaskStep);
  times.emplace_back(QueensCounter::mrv, MrvQueens(board), mrvStepPerRow * n);
  const auto probeAll = [&times](int probes) -> const CountingTime& {
    for (CountingTime& time : times) time.probeUpTo(probes);
    return *std::ranges::min_element(times, {}, &CountingTime::nanoseconds);
  };

  // Choosing takes a small share of the time that the count will take.
  constexpr int fewestProbes = 16;
  constexpr int mostProbes = 2000;
  constexpr double nanosecondsToEarnAProbe = 200'000;
  const CountingTime& plain = probeAll(fewestProbes);
  if (plain.nanoseconds() < fewestProbes * nanosecondsToEarnAProbe) return plain.counter;
  if (n <= SplitQueens::maxSize)
    times.emplace_back(QueensCounter::split, SplitQueens(board), splitStep);
  const double earned = probeAll(fewestProbes).nanoseconds() / nanosecondsToEarnAProbe;
  return probeAll(static_cast<int>(std::min<double>(earned, mostProbes))).counter;
}

}  // namespace backtrack
