// A knight's path that visits every square once. It shows move ordering: with Warnsdorff's rule the
// first tour of a large board comes with next to no backtracking.
//
//   backtrack::first(backtrack::KnightsTour(100)).value;   // 10,000 squares, in the order visited
#pragma once

#include <backtrack/node_facts.hpp>
#include <backtrack/problems/knights_tour/board.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace backtrack {

/// A move is the next square, as `row * columns + column`.
class KnightsTour {
 public:
  enum class Order : std::uint8_t { warnsdorff, plain };

  explicit KnightsTour(int n, std::optional<int> start = {}, Order order = Order::warnsdorff)
      : KnightsTour(KnightBoard(n), {start}, order) {}

  KnightsTour(KnightBoard board, TourRules rules, Order order = Order::warnsdorff)
      : board_(std::move(board)),
        start_(rules.isClosed ? rules.start.value_or(0) : rules.start),
        isClosed_(rules.isClosed),
        order_(order),
        visited_(board_.squares()) {
    if (start_ && (*start_ < 0 || *start_ >= board_.squares()))
      throw std::invalid_argument("no such square");
  }

  std::vector<int> candidates() const {
    std::vector<int> next;
    next.reserve(KnightBoard::Jumps::static_capacity);
    if (path_.empty()) {
      const int end = start_ ? *start_ + 1 : board_.squares();
      for (int square = start_.value_or(0); square < end; ++square) next.push_back(square);
      return next;
    }
    for (const int square : board_.jumpsFrom(path_.back())) {
      if (!visited_[square]) next.push_back(square);
    }
    if (order_ == Order::warnsdorff && next.size() > 1) {
      std::ranges::sort(next, {}, [this](int square) {
        return std::tuple(exits(square), -board_.remoteness(square), square);
      });
      if (exits(next.front()) == 0) next.resize(1);  // any other jump would cut that square off
    }
    return next;
  }

  bool allows(int square) const {
    if (path_.empty()) return board_.mayStartAt(square) && !(isClosed_ && visited_.size() == 1);
    return !isClosed_ || path_.size() + 1 < visited_.size() ||
           (closes(square) && square > path_[1]);
  }

  void apply(int square) {
    visited_[square] = 1;
    path_.push_back(square);
  }

  void undo(int square) {
    path_.pop_back();
    visited_[square] = 0;
  }

  bool isComplete() const { return path_.size() == visited_.size(); }
  const std::vector<int>& solution() const { return path_; }

  std::string describe(int square) const { return board_.describe(square); }
  std::string explain(int square) const {
    if (path_.empty()) return board_.ruleForStarts();
    return closes(square) ? "the same tour is taken in reverse" : "it is no jump from the start";
  }
  MoveFacts moveFacts(int square) const { return {.cell = board_.positionOf(square)}; }
  NodeFacts nodeFacts() const {
    return {.note = order_ == Order::warnsdorff ? board_.choiceWords(path_, visited_) : ""};
  }
  View view() const {
    View drawn = board_.draw(path_, isClosed_ && isComplete());
    if (order_ == Order::plain) return drawn;
    return board_.withOnwardJumps(std::move(drawn), path_, visited_);
  }
  bool operator==(const KnightsTour&) const = default;

 private:
  bool closes(int square) const {
    return std::ranges::count(board_.jumpsFrom(square), path_[0]) > 0;
  }

  int exits(int square) const { return board_.onwardJumps(square, visited_); }

  KnightBoard board_;
  std::optional<int> start_;
  bool isClosed_;
  Order order_;
  std::vector<std::uint8_t> visited_;
  std::vector<int> path_;
};

}  // namespace backtrack
