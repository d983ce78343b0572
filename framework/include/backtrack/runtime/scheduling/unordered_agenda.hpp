// The agenda for counting and optimizing. A busy worker gives an idle one the tail of its
// shallowest frame, which is the largest piece that it has, so work is seldom shared.
#pragma once

#include <backtrack/runtime/agenda.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::runtime {

template <class Lazy>
class UnorderedAgenda final : public Agenda {
 public:
  explicit UnorderedAgenda(const std::vector<Task>& tasks) {
    for (auto task = tasks.rbegin(); task != tasks.rend(); ++task) add(*task);
  }

  std::optional<Ticket> claim(std::uint64_t /*sliceNodes*/) override {
    if (ready_.empty()) return std::nullopt;
    const Ticket ticket = ready_.back();
    ready_.pop_back();
    return ticket;
  }

  std::optional<Slice> handBack(Ticket ticket, Slice slice, bool isAnyoneIdle) override {
    ticket->todo = std::exchange(slice.rest, std::nullopt);
    if (!ticket->todo) {
      pieces.erase(ticket);
      return slice;
    }
    if (isAnyoneIdle && ready_.empty()) {
      if (std::optional<Task> tail = ticket->todo->splitTail()) add(std::move(*tail));
    }
    ready_.push_back(ticket);  // on top, so that the same worker goes on with it
    return slice;
  }

  std::vector<Task> openTasks() const override {
    std::vector<Task> tasks;
    for (const Piece& piece : pieces) tasks.push_back(piece.todo.value());
    return tasks;
  }

 private:
  void add(Task task) {
    pieces.emplace_front().todo = std::move(task);
    ready_.push_back(pieces.begin());
  }

  std::vector<Ticket> ready_;  // the pieces that are not claimed
};

}  // namespace backtrack::runtime
