// Which worker does which task next. The runner calls an agenda under its lock.
#pragma once

#include <backtrack/runtime/query.hpp>
#include <backtrack/values/task.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <list>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::detail {

class Agenda {
 public:
  /// While a piece is claimed, its worker may read `todo` without the lock.
  struct Piece {
    std::optional<Task> todo{};
    bool claimed = false;
    Task undelivered{};                   ///< for listing: where the first of `results` begins
    std::list<runtime::Slice> results{};  ///< for listing: slices that wait for their turn
  };
  using Ticket = std::list<Piece>::iterator;

  virtual ~Agenda() = default;

  /// A piece to work on, if there is one now. A slice of this worker holds about `sliceNodes`;
  /// with 0, it works alone.
  virtual std::optional<Ticket> claim(std::uint64_t sliceNodes) = 0;

  /// Ends a claim. Returns the slice if it counts at once, or keeps it for `nextDelivery`.
  virtual std::optional<runtime::Slice> handBack(Ticket ticket, runtime::Slice slice,
                                                 bool someoneIdles) = 0;

  virtual std::optional<runtime::Slice> nextDelivery() { return std::nullopt; }

  /// All that has not been counted or delivered, claimed or not.
  virtual std::vector<Task> openTasks() const = 0;

  bool empty() const { return pieces.empty(); }
  virtual bool isFull() const { return false; }

 protected:
  std::list<Piece> pieces;
};

/// For counting and optimizing. A busy worker gives an idle one the tail of its shallowest frame,
/// which is the largest piece it has, so work is seldom shared.
template <class = void>
class UnorderedAgenda final : public Agenda {
 public:
  explicit UnorderedAgenda(const std::vector<Task>& tasks) {
    for (std::size_t left = tasks.size(); left > 0; --left) add(tasks[left - 1]);
  }

  std::optional<Ticket> claim(std::uint64_t /*sliceNodes*/) override {
    if (ready_.empty()) return std::nullopt;
    const Ticket ticket = ready_.back();
    ready_.pop_back();
    return ticket;
  }

  std::optional<runtime::Slice> handBack(Ticket ticket, runtime::Slice slice,
                                         bool someoneIdles) override {
    ticket->todo = std::exchange(slice.rest, std::nullopt);
    if (!ticket->todo) {
      pieces.erase(ticket);
      return slice;
    }
    if (someoneIdles && ready_.empty()) {
      if (auto tail = ticket->todo->splitTail()) add(std::move(*tail));
    }
    ready_.push_back(ticket);  // on top, so that the same worker goes on with it
    return slice;
  }

  std::vector<Task> openTasks() const override {
    std::vector<Task> tasks;
    for (const Piece& piece : pieces) tasks.push_back(piece.todo.value_or(Task{}));
    return tasks;
  }

 private:
  void add(Task task) { ready_.push_back(pieces.insert(pieces.begin(), {std::move(task)})); }

  std::vector<Ticket> ready_;
};

/// For listing, and for rounds. The pieces are consecutive stretches of the tree, and only the
/// first one's results may be delivered. Workers take small pieces off the front, because the
/// results of a distant piece would fill the buffers long before their turn.
template <class = void>
class OrderedAgenda final : public Agenda {
 public:
  OrderedAgenda(const std::vector<Task>& tasks, std::size_t workers)
      : shared_(workers > 1), bufferBytes_((std::size_t{8} << 20) + workers * pieceBytes) {
    for (const Task& task : tasks) pieces.push_back({.todo = task, .undelivered = task});
  }

  std::optional<Ticket> claim(std::uint64_t sliceNodes) override {
    for (auto ticket = pieces.begin(); ticket != pieces.end(); ++ticket) {
      // The first piece waits only for the reader, never for space that later pieces hold.
      const bool isUrgent = ticket == pieces.begin() && ticket->results.size() < 2;
      if (waitingBytes_ >= bufferBytes_ && !isUrgent) break;
      if (!ticket->results.empty() && ticket->results.back().lesson) break;  // the round ends there
      if (ticket->claimed || !ticket->todo) continue;
      if (sliceNodes > 0 && mayCut(ticket))
        insertAfter(ticket, cutAfter(*ticket->todo, slicesPerPiece * sliceNodes));
      ticket->claimed = true;
      return ticket;
    }
    return std::nullopt;
  }

  std::optional<runtime::Slice> handBack(Ticket ticket, runtime::Slice slice,
                                         bool someoneIdles) override {
    ticket->claimed = false;
    ticket->todo = slice.rest;
    // In a lopsided tree the averages mislead, and leave one piece with all the work.
    const bool lasts = ticket == pieces.begin() && ++slicesOfFirst_ % slicesPerPiece == 0;
    if ((someoneIdles || lasts) && waitingBytes_ < bufferBytes_ && mayCut(ticket))
      insertAfter(ticket, ticket->todo->splitTail());
    if (shared_) seen_ += slice.statistics;
    waitingBytes_ += bytesOf(slice);
    ticket->results.push_back(std::move(slice));
    return std::nullopt;
  }

  std::optional<runtime::Slice> nextDelivery() override {
    if (pieces.empty() || pieces.front().results.empty()) return std::nullopt;
    Piece& first = pieces.front();
    runtime::Slice slice = std::move(first.results.front());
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
  static constexpr std::size_t pieceBytes = 2 * slicesPerPiece * runtime::Batch::fullBytes;

  static std::size_t bytesOf(const runtime::Slice& slice) {
    const std::size_t depth = slice.rest ? slice.rest->levels.size() : 0;
    return 1024 + depth * sizeof(Task::Level) +
           slice.statistics.profile.size() * sizeof(std::uint64_t) +
           (slice.batch ? slice.batch->bytes() : 0);
  }

  /// In a very deep tree, the pieces themselves would outgrow the buffers.
  bool mayCut(Ticket ticket) const {
    const std::size_t depth = ticket->todo ? ticket->todo->levels.size() : 0;
    return shared_ && depth > 0 && pieces.size() * depth * sizeof(Task::Level) <= bufferBytes_;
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
    double below = 0;
    for (std::size_t childDepth = profile.size() - 1; childDepth > 0; --childDepth) {
      below += static_cast<double>(profile[childDepth]);
      if (childDepth > task.levels.size() || profile[childDepth] == 0) continue;
      const auto [next, end] = task.levels[childDepth - 1];
      const double subtree = below / static_cast<double>(profile[childDepth]);
      const std::size_t atLeast = childDepth == task.levels.size() ? 1 : 0;
      const std::size_t fitting = std::max(atLeast, static_cast<std::size_t>(wanted / subtree));
      if (fitting < end - next) return task.splitAt(childDepth - 1, next + fitting);
      wanted = std::max(0.0, wanted - static_cast<double>(end - next) * subtree);
    }
    return std::nullopt;
  }

  bool shared_;
  std::size_t bufferBytes_;
  std::size_t waitingBytes_ = 0;
  std::uint64_t slicesOfFirst_ = 0;
  Statistics seen_;
};

}  // namespace backtrack::detail
