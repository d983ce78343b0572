// Several searches that answer one question, and so share its limits and its counters.
#pragma once

#include <backtrack/calls.hpp>
#include <backtrack/problems/queens/mrv.hpp>
#include <backtrack/problems/queens/on_board.hpp>
#include <backtrack/problems/queens/questions.hpp>

#include <chrono>
#include <functional>
#include <utility>

namespace backtrack::detail {

/// Once a search has been cut short, the later ones do nothing.
class Inquiry {
 public:
  explicit Inquiry(Options options);

  bool isCutShort() const { return isPartial(status_); }

  /// Calls `search` with what is left of the options, and returns the value of its Result.
  template <class Search>
  auto run(const Search& search) {
    decltype(search(options_)) result{};
    if (isCutShort()) return std::move(result.value);
    result = search(optionsLeft());
    status_ = result.status;
    statistics_.solutions = 0;  // the searches overlap
    statistics_ += result.statistics;
    return std::move(result.value);
  }

  template <class P, class Visit>
  void forEach(P problem, const Visit& visit) {
    run([&](const Options& left) { return backtrack::forEach(std::move(problem), visit, left); });
  }

  template <class Value>
  Result<Value> conclude(Value value, std::uint64_t solutions) {
    statistics_.solutions = isCutShort() ? 0 : solutions;
    if (isCutShort()) return {Value{}, status_, statistics_};
    return {std::move(value), Status::exhausted, statistics_};
  }

 private:
  Options optionsLeft() const;

  Options options_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Status status_ = Status::exhausted;
  Statistics statistics_;
};

/// Calls `use` with the board as a problem of `mrv`, or else of `bitmask`.
auto withLister(const QueensBoard& board, QueensCounter counter, const auto& use,
                const std::function<void()>& poll = {}) {
  if (counter == QueensCounter::mrv) return use(MrvQueens(board, poll));
  return use(QueensOnBoard<BitmaskQueens>(board));
}

/// How many of the board's symmetries `split` uses. Its terms stand for their images under the
/// first so many.
inline unsigned symmetriesOf(const QueensBoard& board) { return board.isEmpty() ? 8 : 1; }

/// The revision of `split` that does not slide, so that a term's solutions are on the board itself.
inline constexpr int revisionWithoutSlides = 1;

}  // namespace backtrack::detail
