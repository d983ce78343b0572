// Predicts the time and memory that `backtrack queens N --count` needs, from sampled nodes.
//
//   split_forecast 24 2000   # the board's size, and the number of samples
#include <backtrack/estimate.hpp>
#include <backtrack/problems/queens/split.hpp>
#include <backtrack/random.hpp>

#include <sys/resource.h>

#include <algorithm>
#include <ctime>
#include <iomanip>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using backtrack::SplitQueens;
using backtrack::detail::Mean;

double secondsToCount(const SplitQueens& leaf, double& solutions) {
  const std::clock_t start = std::clock();
  solutions = static_cast<double>(leaf.multiplicity());
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

struct Forecast {
  /// Follows one random path. Its leaf stands for as many as the product of the choices.
  void sample(SplitQueens leaf, backtrack::Random& random) {
    std::vector<double> choices;
    double leaves = 1;
    while (!leaf.isComplete()) {
      const std::size_t children = leaf.candidates().size();
      if (children == 0) throw std::invalid_argument("this board has nothing to count");
      leaves *= choices.emplace_back(static_cast<double>(children));
      leaf.apply(static_cast<int>(random.below(children)));
    }

    // The first call prepares the even and the odd rows. A copy made before it finds the odd rows
    // in the shared cache. A search prepares each for all choices of the other.
    const SplitQueens copy = leaf;
    double found = 0;
    const double withBoth = secondsToCount(leaf, found);
    const double withEven = secondsToCount(copy, found);
    const double withNeither = secondsToCount(leaf, found);
    const double oddChoices = choices.back();
    const double evenChoices = choices[choices.size() - 2];
    seconds.add(leaves * (withNeither + (withEven - withNeither) / oddChoices +
                          (withBoth - withEven) / evenChoices));
    solutions.add(leaves * found);
    slowestCall = std::max(slowestCall, withBoth);
  }

  /// Fills the cache of the last tile of each balance, whose lists are the longest.
  void fillLargestTiles(const SplitQueens& root) {
    for (const int balance : root.candidates()) {
      SplitQueens node = root;
      int move = balance;
      for (node.apply(move); !node.isComplete(); node.apply(move)) move = node.candidates().back();
      for (double found = 0; move >= 0; --move) {
        node.undo(move);
        node.apply(move);
        slowestCall = std::max(slowestCall, secondsToCount(node, found));
      }
    }
  }

  Mean seconds;
  Mean solutions;
  double slowestCall = 0;
};

double peakMebibytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("usage: split_forecast N SAMPLES");
  const SplitQueens root(std::stoi(argv[1]));
  backtrack::Random random(1);
  Forecast forecast;
  for (int samples = std::stoi(argv[2]); samples > 0; --samples) forecast.sample(root, random);
  forecast.fillLargestTiles(root);

  std::cout << std::setprecision(3) << "core-hours:   " << forecast.seconds.value() / 3600 << " +- "
            << forecast.seconds.error() / 3600 << "\nsolutions:    " << forecast.solutions.value()
            << " +- " << forecast.solutions.error() << "\nMiB a thread: " << peakMebibytes()
            << "\nslowest call: " << 1000 * forecast.slowestCall << " ms\n";
} catch (const std::exception& error) {
  std::cerr << "split_forecast: " << error.what() << '\n';
  return 2;
}
