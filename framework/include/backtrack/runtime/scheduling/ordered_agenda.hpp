// The agenda for listing, and for rounds. The pieces are consecutive stretches of the tree, and
// only the first one's results may be delivered. Workers take small pieces off the front, because
// the results of a distant piece would fill the buffers long before their turn.
#pragma once

#include <backtrack/runtime/agenda.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::runtime {

template <class Lazy>
class OrderedAgenda final : public Agenda {
 public:
  OrderedAgenda(const std::vector<Task>& tasks, std::size_t workers)
      : isShared_(workers > 1), bufferBytes_(commonBytes + workers * bytesPerWorker) {
    for (const Task& task : tasks) pieces.push_back({.todo = task, .undelivered = task});
  }

  std::optional<Ticket> claim(std::uint64_t sliceNodes) override {
    for (auto ticket = pieces.begin(); ticket != pieces.end(); ++ticket) {
      // The first piece waits only for the reader, never for space that later pieces hold.
      const bool isUrgent = ticket == pieces.begin() && ticket->results.size() < 2;
      if (!hasSpace() && !isUrgent) break;
      const bool endsRound = !ticket->results.empty() && ticket->results.back().lesson;
      if (endsRound) break;
      if (ticket->isClaimed || !ticket->todo) continue;
      if (sliceNodes > 0 && mayCut(ticket)) {
        insertAfter(ticket, cutAfter(*ticket->todo, slicesPerPiece * sliceNodes));
      }
      ticket->isClaimed = true;
      return ticket;
    }
    return std::nullopt;
  }

  std::optional<Slice> handBack(Ticket ticket, Slice slice, bool isAnyoneIdle) override {
    ticket->isClaimed = false;
    ticket->todo = slice.rest;

    // In a lopsided tree the averages mislead, and leave one piece with all the work.
    const bool isFirst = ticket == pieces.begin();
    if (isFirst) ++slicesOfFirst_;
    const bool lastsTooLong = isFirst && slicesOfFirst_ % slicesPerPiece == 0;
    if ((isAnyoneIdle || lastsTooLong) && hasSpace() && mayCut(ticket)) {
      insertAfter(ticket, ticket->todo->splitTail());
    }

    if (isShared_) seen_ += slice.statistics;
    waitingBytes_ += bytesOf(slice);
    ticket->results.push_back(std::move(slice));
    return std::nullopt;
  }

  std::optional<Slice> nextDelivery() override {
    if (pieces.empty() || pieces.front().results.empty()) return std::nullopt;
    Piece& first = pieces.front();
    Slice slice = std::move(first.results.front());
    first.results.pop_front();
    waitingBytes_ -= bytesOf(slice);
    slice.start = std::move(first.undelivered);
    if (slice.rest) {
      first.undelivered = *slice.rest;
    } else {
      pieces.pop_front();
      slicesOfFirst_ = 0;
    }
    return slice;
  }

  std::vector<Task> openTasks() const override {
    if (pieces.empty()) return {};
    return {pieces.front().undelivered.toEndOfTree()};
  }

 private:
  static constexpr std::uint64_t slicesPerPiece = 4;
  static constexpr std::size_t commonBytes = std::size_t{8} << 20;
  static constexpr std::size_t bytesPerWorker = 2 * slicesPerPiece * Batch::fullBytes;
  static constexpr std::size_t bytesOfBareSlice = 1024;

  static std::size_t bytesOf(const Slice& slice) {
    std::size_t bytes = bytesOfBareSlice + slice.statistics.profile.size() * sizeof(std::uint64_t);
    if (slice.rest) bytes += slice.rest->levels.size() * sizeof(Task::Level);
    if (slice.batch) bytes += slice.batch->bytes();
    return bytes;
  }

  bool hasSpace() const { return waitingBytes_ < bufferBytes_; }

  /// In a very deep tree, the pieces themselves would outgrow the buffers.
  bool mayCut(Ticket ticket) const {
    const std::size_t depth = ticket->todo ? ticket->todo->levels.size() : 0;
    return isShared_ && depth > 0 && pieces.size() * depth * sizeof(Task::Level) <= bufferBytes_;
  }

  void insertAfter(Ticket ticket, const std::optional<Task>& later) {
    if (later) pieces.insert(std::next(ticket), {.todo = later, .undelivered = *later});
  }

  /// Shortens the task to about `nodes` nodes, and returns the remainder. A subtree is taken to be
  /// as large as the average of those seen at its depth.
  std::optional<Task> cutAfter(Task& task, std::uint64_t nodes) const {
    const std::vector<std::uint64_t>& profile = seen_.profile;
    if (task.levels.size() > profile.size()) return std::nullopt;
    auto wanted = static_cast<double>(nodes);
    double nodesFromHereDown = 0;
    for (std::size_t childDepth = profile.size() - 1; childDepth > 0; --childDepth) {
      nodesFromHereDown += static_cast<double>(profile[childDepth]);
      if (childDepth > task.levels.size() || profile[childDepth] == 0) continue;
      const auto [next, end] = task.levels[childDepth - 1];
      const double subtree = nodesFromHereDown / static_cast<double>(profile[childDepth]);
      const std::size_t atLeast = childDepth == task.levels.size() ? 1 : 0;
      const std::size_t fitting = std::max(atLeast, static_cast<std::size_t>(wanted / subtree));
      if (fitting < end - next) return task.splitAt(childDepth - 1, next + fitting);
      wanted = std::max(0.0, wanted - static_cast<double>(end - next) * subtree);
    }
    return std::nullopt;
  }

  bool isShared_;
  std::size_t bufferBytes_;
  std::size_t waitingBytes_ = 0;
  std::uint64_t slicesOfFirst_ = 0;
  Statistics seen_;
};

}  // namespace backtrack::runtime
