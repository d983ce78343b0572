// The solutions as a lazy range: the search goes only as far as you read.
//
//   for (const auto& board : backtrack::solutions(queens) | std::views::take(3)) print(board);
#pragma once

#include <backtrack/search.hpp>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>

namespace backtrack {

struct Options;

namespace detail {

/// Searches for the next solution when it is asked for.
template <class P>
struct Reader : Observer {
  explicit Reader(P problem, std::size_t memoryLimit = defaultMemoryLimit)
      : search(std::move(problem), memoryLimit) {}
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  virtual ~Reader() {
    if (!isRunning) search.rewind();
  }

  /// The steps of the next slice. Setting `status` ends the range.
  virtual std::uint64_t nextSteps() { return unlimited; }

  const std::optional<SolutionOf<P>>& current() {
    if (isStale) solution.reset();
    isStale = false;
    while (!solution && !search.finished() && status == Status::exhausted) {
      const std::uint64_t steps = nextSteps();
      if (status != Status::exhausted) break;
      isRunning = true;
      search.run(steps, *this);
      isRunning = false;
      if (steps == 0 && !search.finished()) status = Status::nodeLimit;
    }
    return solution;
  }

  void entered(const P& /*problem*/) { ++nodes; }
  bool found(const P& /*problem*/, const auto& value) {
    solution.emplace(value());
    ++solutions;
    return false;
  }

  SearchWith<P, Failures> search;
  std::optional<SolutionOf<P>> solution;
  std::uint64_t nodes = 0;
  std::uint64_t solutions = 0;
  Status status = Status::exhausted;
  bool isStale = false;
  bool isRunning = false;  // stays true if a member throws, after which nothing can be undone
};

}  // namespace detail

/// A single pass, on the calling thread. A solution's reference is valid until the next increment.
template <class P>
class Solutions {
 public:
  class Iterator {
   public:
    using value_type = SolutionOf<P>;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    explicit Iterator(detail::Reader<P>& reader) : reader_(&reader) {}

    const value_type& operator*() const { return reader_->current().value(); }
    const value_type* operator->() const { return &**this; }

    /// The search waits for the next look at the iterator, so `take(3)` never seeks a fourth.
    Iterator& operator++() {
      reader_->current();
      reader_->isStale = true;
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const { return !reader_->current(); }

   private:
    detail::Reader<P>* reader_ = nullptr;
  };

  explicit Solutions(P problem) : reader_(new detail::Reader<P>(std::move(problem))) {}
  Solutions(P problem,
            const Options& options);  ///< in limited_solution_range.hpp
  Solutions(Solutions&& other) noexcept : reader_(std::exchange(other.reader_, nullptr)) {}
  Solutions& operator=(Solutions other) noexcept {
    std::swap(reader_, other.reader_);
    return *this;
  }
  ~Solutions() { delete reader_; }

  Iterator begin() { return Iterator(*reader_); }
  static std::default_sentinel_t end() { return {}; }

  /// Why the range ended, once it has.
  Status status() const { return reader_->status; }
  Statistics statistics() const { return reader_->search.statistics(); }

 private:
  detail::Reader<P>* reader_;  // owned; <memory> would slow the compilation of a small program
};

template <detail::Typed P>
auto solutions(P problem) {
  if constexpr (detail::diagnose<P>() && detail::diagnoseOnlyCounts<P>())
    return Solutions<P>(std::move(problem));
}

}  // namespace backtrack
