// The agenda of a best-first or breadth-first search, for one worker. Its tasks are the open nodes.
#pragma once

#include <backtrack/engine/stack.hpp>
#include <backtrack/runtime/scheduling/agenda.hpp>
#include <backtrack/runtime/workers/orders.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::detail {

template <class = void>
class QueueAgenda final : public Agenda {
 public:
  /// The tasks are in the order of their turns.
  QueueAgenda(const runtime::Query& job, const Options& options, const Round& round,
              const std::vector<Task>& tasks)
      : sorts_(options.order == Order::bestFirst),
        outlookIsBound_(job.goal == runtime::Goal::shortest ||
                        (job.goal == runtime::Goal::best && job.root.members.bound)),
        byteLimit_(options.memoryLimit / (job.remembers(options) ? 2 : 1)) {
    if (tasks.empty()) return;
    pieces.push_back({.todo = tasks.front()});
    if (tasks.size() == 1) return;  // making a root can be slow, and only a worker is interrupted
    Stack<runtime::AnyProblem> stack{runtime::AnyProblem(job.root, round)};
    const auto load = [&stack](const Task& task) {
      stack.load(task, [](const auto& /*problem*/, std::size_t /*depth*/) {}, [] { return true; });
    };
    for (std::size_t i = 1; i < tasks.size(); ++i) {
      load(tasks[i]);
      add({tasks[i], runtime::outlookOf(stack.problem.state(), job.goal)});
    }
    load({});
  }

  std::optional<Ticket> claim(std::uint64_t /*sliceNodes*/) override { return pieces.begin(); }

  std::optional<runtime::Slice> handBack(Ticket ticket, runtime::Slice slice,
                                         bool /*someoneIdles*/) override {
    for (runtime::OpenNode& node : slice.opened) add(std::move(node));
    if (slice.improvement && outlookIsBound_) dropUnlessBelow(slice.improvement->cost);
    ticket->todo = slice.rest;
    if (!slice.rest && !queue_.empty()) {
      std::pop_heap(queue_.begin(), queue_.end(), isLater());
      bytes_ -= bytesOf(queue_.back());
      ticket->todo = std::move(queue_.back().node.task);
      queue_.pop_back();
    }
    if (!ticket->todo) pieces.clear();
    waiting_ = std::move(slice);
    return std::nullopt;
  }

  std::optional<runtime::Slice> nextDelivery() override { return std::exchange(waiting_, {}); }

  std::vector<Task> openTasks() const override {
    if (pieces.empty()) return {};
    std::vector<Entry> sorted = queue_;
    std::sort_heap(sorted.begin(), sorted.end(), isLater());
    std::vector<Task> tasks{pieces.front().todo.value()};
    for (; !sorted.empty(); sorted.pop_back()) tasks.push_back(std::move(sorted.back().node.task));
    return tasks;
  }

  bool isFull() const override { return bytes_ > byteLimit_; }

 private:
  struct Entry {
    runtime::OpenNode node;
    std::uint64_t arrival;
  };

  static std::size_t bytesOf(const Entry& entry) {
    return 2 * sizeof entry + 64 + entry.node.task.levels.capacity() * sizeof(Task::Level);
  }

  auto isLater() const {
    return [this](const Entry& one, const Entry& other) {
      if (sorts_ && other.node.outlook < one.node.outlook) return true;
      return !(sorts_ && one.node.outlook < other.node.outlook) && other.arrival < one.arrival;
    };
  }

  void add(runtime::OpenNode node) {
    queue_.push_back({std::move(node), arrivals_++});
    bytes_ += bytesOf(queue_.back());
    std::push_heap(queue_.begin(), queue_.end(), isLater());
  }

  void dropUnlessBelow(const runtime::AnyValue& cost) {
    std::erase_if(queue_, [&](const Entry& entry) { return !(entry.node.outlook < cost); });
    std::make_heap(queue_.begin(), queue_.end(), isLater());
    bytes_ = 0;
    for (const Entry& entry : queue_) bytes_ += bytesOf(entry);
  }

  bool sorts_;
  bool outlookIsBound_;
  std::size_t byteLimit_;
  std::size_t bytes_ = 0;
  std::uint64_t arrivals_ = 0;
  std::vector<Entry> queue_;  // a heap
  std::optional<runtime::Slice> waiting_;
};

}  // namespace backtrack::detail
