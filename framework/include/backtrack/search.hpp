// The engine, for driving it yourself: one depth-first search that runs in slices.
//
//   backtrack::Search search(problem);
//   while (!search.finished()) search.run(100'000);   // do anything between slices
//   print(search.statistics().solutions);
#pragma once

#include <backtrack/contract/diagnostics.hpp>
#include <backtrack/engine/search_with.hpp>
#include <backtrack/observer.hpp>
#include <backtrack/problem.hpp>
#include <backtrack/values/statistics.hpp>
#include <backtrack/values/task.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace backtrack {

/// If a member of the problem or an observer throws, the Search must not be used again. Of
/// `stateKey()` it keeps only the rule that no path passes a state twice.
template <class P>
class Search {
  static_assert(detail::diagnose<P>());

 public:
  explicit Search(P problem) : stack_(std::move(problem)) {}
  Search(Search&&) noexcept = default;
  Search& operator=(Search&&) noexcept = default;
  Search(const Search&) = delete;  // a cursor may point into the problem's memory
  Search& operator=(const Search&) = delete;
  ~Search() = default;

  /// Does about `budget` steps (nodes and rejections), and enters at most that many nodes.
  /// Returns the steps done.
  template <class O = Observer>
  std::uint64_t run(std::uint64_t budget = unlimited, O&& observer = {}) {
    return stack_.run(std::min(budget, unlimited), std::forward<O>(observer));
  }

  bool finished() const { return stack_.finished(); }

  /// The state at the node where the search stands.
  const P& problem() const { return stack_.problem; }

  /// The value of that node, which must be complete.
  decltype(auto) solution() { return stack_.solution(); }

  /// What is left to do.
  Task task() const { return stack_.task(); }

  /// Makes `task` what is left to do, by undoing and replaying moves. This counts and reports
  /// nothing. Throws std::invalid_argument if the task names no node of this tree.
  void load(const Task& task) { stack_.load(task, detail::always); }

  /// The counters since the start, or since `resetStatistics`.
  Statistics statistics() const { return stack_.statistics(); }
  void resetStatistics() { stack_.resetStatistics(); }

 private:
  detail::SearchWith<P, detail::NoNotes> stack_;
};

}  // namespace backtrack
