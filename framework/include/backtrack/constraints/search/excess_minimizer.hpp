// Solves a PointSystem in fractions, or comes as near to that as possible.
#pragma once

#include <backtrack/constraints/search/point_system.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace backtrack::csp::counting {

/// Moves the numbers to the nearest ones that are not negative and add up to 1, by Michelot's
/// method.
inline void projectOntoSimplex(std::span<double> shares) {
  double shift = std::ranges::max(shares) - 1;
  for (std::size_t lastCount = shares.size() + 1;;) {
    double total = 0;
    std::size_t count = 0;
    for (const double share : shares) {
      if (share < shift) continue;
      total += share;
      ++count;
    }
    shift = (total - 1) / static_cast<double>(count);
    if (count >= lastCount) break;
    lastCount = count;
  }
  for (double& share : shares) share = std::max(0.0, share - shift);
}

/// Lets each variable take a mix of its points, and minimizes the weighted squares of what the rows
/// exceed their limits by. If some excess remains at the minimum, the weighted excesses are
/// multipliers that refute the system (Farkas's lemma). The method is Nesterov's accelerated
/// gradient descent, with restarts. It only makes proposals, so its rounding does no harm.
class ExcessMinimizer {
 public:
  /// The mix has a share for each column.
  ExcessMinimizer(const PointSystem& system, std::vector<double> mix)
      : system_(system), multipliers_(system.rows().size()), mix_(std::move(mix)) {
    // With these weights and step lengths no step overshoots, by Gershgorin's theorem.
    std::vector<double> curvatures(system.columnCount());
    for (const Row& row : system.rows()) {
      const auto largest =
          static_cast<double>(std::ranges::max(row.entries, {}, &Entry::amount).amount);
      double total = 0;
      for (const auto [column, amount] : row.entries) {
        total += static_cast<double>(amount);
        curvatures[column] += static_cast<double>(amount) / largest;
      }
      weights_.push_back(1 / (total * largest));
    }
    for (std::size_t x = 0; x < system.variableCount(); ++x) {
      const double curvature = std::ranges::max(system.partOf(curvatures, x));
      stepLengths_.push_back(curvature > 0 ? 1 / curvature : 0);
      projectOntoSimplex(system.partOf(mix_, x));
    }
    ahead_ = mix_;
  }

  const std::vector<double>& mix() const { return mix_; }
  bool isInSomeRow(std::size_t variable) const { return stepLengths_[variable] > 0; }

  /// Returns the weighted squares before the step. A positive `greed` lets each large share grow at
  /// the cost of the small ones, which drives the mix toward whole values.
  double step(double greed = 0) {
    std::vector<double> gradient(system_.columnCount());
    const double squares = measureExcess(gradient);
    std::vector<double> next = ahead_;
    for (std::size_t x = 0; x < system_.variableCount(); ++x) {
      if (!isInSomeRow(x)) continue;
      const std::span<double> shares = system_.partOf(next, x);
      const std::span<const double> slopes = system_.partOf(gradient, x);
      for (std::size_t i = 0; i < shares.size(); ++i)
        shares[i] += greed * shares[i] - stepLengths_[x] * slopes[i];
      projectOntoSimplex(shares);
    }
    moveTo(std::move(next));
    return squares;
  }

  /// Returns the multipliers of the last step as whole numbers. Some row must have had an excess.
  std::vector<Value> multipliers() const {
    const double scale =
        static_cast<double>(PointSystem::maxNumber) / std::ranges::max(multipliers_);
    std::vector<Value> whole;
    whole.reserve(multipliers_.size());
    for (const double multiplier : multipliers_) whole.push_back(std::llround(multiplier * scale));
    return whole;
  }

 private:
  double measureExcess(std::vector<double>& gradient) {
    double squares = 0;
    for (std::size_t number = 0; number < multipliers_.size(); ++number) {
      const Row& row = system_.rows()[number];
      double excess = -static_cast<double>(row.limit);
      for (const auto [column, amount] : row.entries)
        excess += static_cast<double>(amount) * ahead_[column];
      const double multiplier = weights_[number] * std::max(0.0, excess);
      multipliers_[number] = multiplier;
      if (multiplier == 0) continue;
      squares += multiplier * excess;
      for (const auto [column, amount] : row.entries)
        gradient[column] += static_cast<double>(amount) * multiplier;
    }
    return squares;
  }

  /// The momentum grows until the gradient opposes it.
  void moveTo(std::vector<double> next) {
    double opposition = 0;
    for (std::size_t column = 0; column < next.size(); ++column)
      opposition += (ahead_[column] - next[column]) * (next[column] - mix_[column]);
    stepsInARow_ = opposition > 0 ? 0 : stepsInARow_ + 1;
    const double momentum = stepsInARow_ / (stepsInARow_ + 3);
    for (std::size_t column = 0; column < next.size(); ++column)
      ahead_[column] = next[column] + momentum * (next[column] - mix_[column]);
    mix_ = std::move(next);
  }

  const PointSystem& system_;
  std::vector<double> weights_;      // by row
  std::vector<double> multipliers_;  // by row
  std::vector<double> stepLengths_;  // by variable
  std::vector<double> mix_;          // by column
  std::vector<double> ahead_;        // where the momentum carries the mix
  double stepsInARow_ = 0;
};

}  // namespace backtrack::csp::counting
