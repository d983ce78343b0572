// Predicts the time and memory that `backtrack queens N --count` needs, from sampled nodes.
//
//   split_forecast 24 2000   # the board's size, and the number of samples
#include <backtrack/checking/mean.hpp>
#include <backtrack/problems/queens/split.hpp>
#include <backtrack/values/random.hpp>

#include <sys/resource.h>

#include <algorithm>
#include <ctime>
#include <iomanip>
#include <iostream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "support/split_terms.hpp"

namespace {

using namespace backtrack::detail::split;
using backtrack::checking::Mean;

class Forecast {
 public:
  explicit Forecast(int n)
      : plan_(backtrack::QueensBoard(n), backtrack::SplitQueens::latestRevision) {}

  /// Follows one random path to a coloring of the rows, which stands for as many as the product of
  /// the choices.
  void sample(backtrack::Random& random) {
    std::vector<int> path;
    double colorings = 1;
    double usesOfEvenLists = 1;
    double usesOfOddLists = plan_.size() % 2 == 0 ? plan_.size() / 2 : 1;
    while (!colorsEveryRow(path) && colorings > 0) {
      const int children = plan_.children(path);
      const Level level = plan_.levels()[path.size()];
      colorings *= children;
      if (level == Level::evenRows) usesOfOddLists *= children;
      if (level > Level::evenRows) usesOfEvenLists *= children;
      path.push_back(static_cast<int>(random.below(std::max(children, 1))));
    }
    if (colorings == 0) {
      seconds.add(0);
      solutions.add(0);
      return;
    }

    // The first count lists the even and the odd rows. A copy finds the odd rows in the shared
    // cache. A search lists each once for all its uses.
    Counter counter;
    Counter copy = counter;
    const double withBoth = secondsToCount(path, counter);
    const double withEven = secondsToCount(path, copy);
    Counter warm(std::move(counter.lists()));  // which remembers the lists, but no join
    const double withNeither = secondsToCount(path, warm);
    seconds.add(colorings * (withNeither + (withEven - withNeither) / usesOfEvenLists +
                             (withBoth - withEven) / usesOfOddLists));
    solutions.add(colorings * found_);
  }

  /// Fills the cache of the last tile of each balance, under the last even rows.
  void fillLargestTiles() {
    for (int balance = 0; balance < plan_.children({}); ++balance) {
      std::vector<int> path{balance};
      while (plan_.levels()[path.size() - 1] != Level::evenRows) {
        path.push_back(plan_.children(path) - 1);
      }
      Counter counter;
      secondsToCount(path, counter);
    }
  }

  Mean seconds;
  Mean solutions;
  double slowestCall = 0;

 private:
  bool colorsEveryRow(Plan::Path path) const {
    return !path.empty() && plan_.levels()[path.size() - 1] == Level::oddRows;
  }

  double secondsToCount(const std::vector<int>& path, Counter& counter) {
    double total = 0;
    found_ = 0;
    visitTerms(
        plan_,
        [&](const Term& term) {
          const std::clock_t start = std::clock();
          found_ += static_cast<double>(counter.count(term));
          const double taken = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
          slowestCall = std::max(slowestCall, taken);
          total += taken;
        },
        path);
    return total;
  }

  Plan plan_;
  double found_ = 0;
};

double peakMebibytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("usage: split_forecast N SAMPLES");
  Forecast forecast(
      backtrack::requireBoardSize(std::stoi(argv[1]), backtrack::SplitQueens::maxSize));
  backtrack::Random random(1);
  for (int samples = std::stoi(argv[2]); samples > 0; --samples) forecast.sample(random);
  forecast.fillLargestTiles();

  std::cout << std::setprecision(3) << "core-hours:   " << forecast.seconds.value() / 3600 << " +- "
            << forecast.seconds.error() / 3600 << "\nsolutions:    " << forecast.solutions.value()
            << " +- " << forecast.solutions.error() << "\nMiB a thread: " << peakMebibytes()
            << "\nslowest call: " << 1000 * forecast.slowestCall << " ms\n";
} catch (const std::exception& error) {
  std::cerr << "split_forecast: " << error.what() << '\n';
  return 2;
}
