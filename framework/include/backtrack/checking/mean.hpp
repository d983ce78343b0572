// What the estimator makes of its samples.
#pragma once

#include <backtrack/values/math.hpp>

#include <limits>

namespace backtrack::checking {

/// A running mean and its standard error (Welford's method).
class Mean {
 public:
  void add(double sample) {
    if (!detail::isFinite(mean_)) return;
    const double distance = sample - mean_;
    ++count_;
    mean_ += distance / count_;
    squares_ += distance * (sample - mean_);
  }
  double value() const { return mean_; }
  double error() const {
    if (count_ < 2 || !detail::isFinite(mean_)) return std::numeric_limits<double>::infinity();
    return detail::squareRoot(squares_ / (count_ - 1) / count_);
  }

 private:
  double count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

}  // namespace backtrack::checking
