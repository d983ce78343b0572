// Counts the solutions of a term.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "join/kernel.hpp"
#include "lists.hpp"
#include "plan/term.hpp"

namespace backtrack::detail::split {

/// The result of a dense join: a row of cells for each group of the stream.
struct Matrix {
  void compute(const Kernel& kernel, Join toJoin);
  void weigh(const Term& term);
  void add(const Matrix& other);
  Counts counts() const;

  Join join;
  const Lanes* lanes = nullptr;
  std::vector<std::uint32_t> cells;
};

/// For the terms of one plan. Each thread needs a copy of its own, which shares only tiles.
class Counter {
 public:
  explicit Counter(Lists lists = Lists()) : lists_(std::move(lists)) {}
  Counter(const Counter& other) : Counter(other.lists_) {}
  Counter& operator=(const Counter&) = delete;

  /// The term's solutions, each times its weight.
  std::uint64_t count(const Term& term);

  Lists& lists() { return lists_; }

 private:
  /// For each coloring of the columns: the ways to place the minor color, summed over the term's
  /// windows, times the columns' weight. Valid until the next call.
  const Matrix& weighMinor(const Term& term);

  /// The minor color's counts as the weights of a sparse join. Valid until the next call.
  Counts weightsFor(const Join& major, const Matrix& minor);

  Lists lists_;
  Matrix major_;
  Matrix minor_;  // of the last window, with which the next run begins
  Matrix sumOfMinors_;
  std::vector<std::uint32_t> foldedWeights_;
  std::vector<std::uint32_t> lanesInOrder_;
};

}  // namespace backtrack::detail::split
