// A batch that holds copies of the solutions, for a visitor on the calling thread.
#pragma once

#include <backtrack/runtime/workers/worker.hpp>
#include <backtrack/values/heap_bytes.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace backtrack::runtime {

/// `Visit` takes a solution, and returns whether it wants more.
template <class Solution, class Visit>
class Copies final : public Batch {
 public:
  explicit Copies(Visit visit) : visit_(std::move(visit)) {}

  /// Returns whether there is room for more.
  bool add(const Solution& solution) {
    solutions_.push_back(solution);
    bytes_ += sizeof solution + detail::heapBytes(solution);
    return bytes_ < fullBytes;
  }

  std::size_t bytes() const override { return bytes_; }

  Delivery deliver(std::uint64_t atMost) override {
    Delivery delivery;
    for (const Solution& solution : solutions_) {
      if (!delivery.wantsMore || delivery.solutions == atMost) break;
      ++delivery.solutions;
      delivery.wantsMore = visit_(solution);
    }
    return delivery;
  }

 private:
  Visit visit_;
  std::vector<Solution> solutions_;
  std::size_t bytes_ = 0;
};

}  // namespace backtrack::runtime
