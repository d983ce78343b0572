// The agenda of a best-first or breadth-first search, for one worker. Its tasks are the open nodes.
#pragma once

#include <backtrack/engine/search_with.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/runtime/scheduling/agenda.hpp>
#include <backtrack/runtime/workers/orders.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::runtime {

template <class Lazy>
class QueueAgenda final : public Agenda {
 public:
  /// The tasks are in the order of their turns.
  QueueAgenda(const Query& query, const Options& options, const Round& round,
              const std::vector<Task>& tasks)
      : sorts_(options.order == Order::bestFirst),
        priorityIsBound_(query.goal == Goal::shortest ||
                         (query.goal == Goal::best && query.root.members.bound)),
        byteLimit_(query.remembers(options) ? options.memoryLimit / 2 : options.memoryLimit) {
    if (tasks.empty()) return;
    pieces.push_back({.todo = tasks.front()});
    if (tasks.size() == 1) return;  // making a root can be slow, and only a worker is interrupted

    // A snapshot holds no priorities, so each is read from its node again.
    detail::Stack<AnyProblem> stack{AnyProblem(query.root, round)};
    for (auto task = tasks.begin() + 1; task != tasks.end(); ++task) {
      stack.load(*task, detail::ignoreNode, detail::always);
      add({*task, priorityOf(stack.problem.state(), query.goal)});
    }
    stack.rewind();
  }

  std::optional<Ticket> claim(std::uint64_t /*sliceNodes*/) override { return pieces.begin(); }

  std::optional<Slice> handBack(Ticket ticket, Slice slice, bool /*isAnyoneIdle*/) override {
    for (OpenNode& node : slice.opened) add(std::move(node));
    if (slice.improvement && priorityIsBound_) dropUnlessBelow(slice.improvement->cost);
    ticket->todo = slice.rest;
    if (!slice.rest && !heap_.empty()) ticket->todo = takeFirst();
    if (!ticket->todo) pieces.clear();
    undelivered_ = std::move(slice);
    return std::nullopt;
  }

  std::optional<Slice> nextDelivery() override { return std::exchange(undelivered_, {}); }

  std::vector<Task> openTasks() const override {
    if (pieces.empty()) return {};
    std::vector<Entry> latestFirst = heap_;
    std::sort_heap(latestFirst.begin(), latestFirst.end(), isLater());
    std::vector<Task> tasks{pieces.front().todo.value()};
    for (auto entry = latestFirst.rbegin(); entry != latestFirst.rend(); ++entry) {
      tasks.push_back(std::move(entry->node.task));
    }
    return tasks;
  }

  OpenWork openWork() const override {
    if (pieces.empty()) return {};
    OpenWork open{{pieces.front().todo.value()}};
    for (const Entry& entry : heap_) {
      const AnyValue& bound = entry.node.priority;
      if (!open.leastBound || bound < open.leastBound) open.leastBound = bound;
    }
    return open;
  }

  bool isFull() const override { return bytes_ > byteLimit_; }

 private:
  struct Entry {
    OpenNode node;
    std::uint64_t arrival;
  };

  static std::size_t bytesOf(const Entry& entry) {
    constexpr std::size_t inHeap = 2 * sizeof entry;  // the vector doubles as it grows
    constexpr std::size_t ofPriority = 64;
    return inHeap + ofPriority + entry.node.task.levels.capacity() * sizeof(Task::Level);
  }

  auto isLater() const {
    return [this](const Entry& one, const Entry& other) {
      if (sorts_ && other.node.priority < one.node.priority) return true;
      if (sorts_ && one.node.priority < other.node.priority) return false;
      return other.arrival < one.arrival;
    };
  }

  void add(OpenNode node) {
    heap_.push_back({std::move(node), arrivals_});
    ++arrivals_;
    bytes_ += bytesOf(heap_.back());
    std::push_heap(heap_.begin(), heap_.end(), isLater());
  }

  Task takeFirst() {
    std::pop_heap(heap_.begin(), heap_.end(), isLater());
    bytes_ -= bytesOf(heap_.back());
    Task task = std::move(heap_.back().node.task);
    heap_.pop_back();
    return task;
  }

  void dropUnlessBelow(const AnyValue& cost) {
    std::erase_if(heap_, [&](const Entry& entry) { return !(entry.node.priority < cost); });
    std::make_heap(heap_.begin(), heap_.end(), isLater());
    bytes_ = 0;
    for (const Entry& entry : heap_) bytes_ += bytesOf(entry);
  }

  bool sorts_;
  bool priorityIsBound_;
  std::size_t byteLimit_;
  std::size_t bytes_ = 0;
  std::uint64_t arrivals_ = 0;
  std::vector<Entry> heap_;
  std::optional<Slice> undelivered_;
};

}  // namespace backtrack::runtime
