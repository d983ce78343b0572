// Runs the propagators of a model until none has anything left to remove.
//
//   scheduler.start(domains);                                            // at the root
//   scheduler.follow(domains, [&] { return domains.keepOnly(x, 3); });   // after a decision
#pragma once

#include <backtrack/constraints/model.hpp>
#include <backtrack/constraints/propagator.hpp>
#include <backtrack/contract/interruption.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// The listeners of a model, sorted by variable and event.
class Listeners {
 public:
  explicit Listeners(const Model& model)
      : starts_(events * model.domains().variableCount() + 2),
        listeners_(model.subscriptions().size()) {
    for (const auto& [x, event, listener] : model.subscriptions()) ++starts_[rowOf(x, event) + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& [x, event, listener] : model.subscriptions())
      listeners_[starts_[rowOf(x, event) + 1]++] = listener;
  }

  std::span<const Listener> between(Variable x, Event first, Event last) const {
    return {listeners_.data() + starts_[rowOf(x, first)],
            listeners_.data() + starts_[rowOf(x, last) + 1]};
  }

 private:
  static constexpr std::size_t events = 5;
  static std::size_t rowOf(Variable x, Event event) {
    return events * x.index + static_cast<std::size_t>(event);
  }

  std::vector<std::uint32_t> starts_;
  std::vector<Listener> listeners_;
};

/// Each thread has its own copy. The model must outlive it.
class Scheduler {
 public:
  static constexpr std::uint32_t nobody = UINT32_MAX;

  explicit Scheduler(const Model& model)
      : posted_(model.posted()),
        listeners_(std::make_shared<const Listeners>(model)),
        next_(posted_.size(), idle) {}

  /// Runs every propagator. Like `follow`, it returns whether a solution may still exist.
  bool start(Domains& domains) {
    return follow(domains, [&] {
      for (const Posted& posted : posted_) {
        posted.propagator->prepare(domains);
        wake(posted.propagator->number());
      }
      return true;
    });
  }

  /// Calls `decide`, which narrows some domains, and then those who wait for that.
  bool follow(Domains& domains, const auto& decide) {
    culprit_ = nobody;
    domains.openQueue();
    const bool survives = decide() && settle(domains);
    domains.closeQueue();
    while (!survives && takeWoken() != nobody) {
    }
    return survives;
  }

  /// The number of the constraint that has just failed, or `nobody`.
  std::uint32_t culprit() const { return culprit_; }

  void interruptBy(const detail::Interrupter* interrupter) { interrupter_ = interrupter; }

 private:
  static constexpr std::uint32_t idle = UINT32_MAX - 1;
  static constexpr int changesBetweenPolls =
      256;  // so that reading the clock costs next to nothing

  /// A queue, linked through `next_`.
  struct Line {
    std::uint32_t first = nobody;
    std::uint32_t last = nobody;
  };

  [[gnu::noinline]] bool settle(Domains& domains) {
    const Listeners& listeners = *listeners_;
    while (true) {
      while (domains.hasQueued()) {
        if (--changesToPoll_ == 0) [[unlikely]]
          poll();
        Change change = domains.takeQueued();
        const Variable x = change.variable;
        const Event first = change.min != change.oldMin   ? Event::min
                            : change.max != change.oldMax ? Event::bounds
                                                          : Event::any;
        const Event last = change.max != change.oldMax ? Event::max : Event::any;
        if (change.min == change.max &&
            !tell(listeners.between(x, Event::fixed, Event::fixed), domains, change)) {
          return false;
        }
        if (!tell(listeners.between(x, first, last), domains, change)) return false;
      }
      const std::uint32_t number = takeWoken();
      if (number == nobody) return true;
      if (!posted_[number].propagator->narrow(domains)) return blame(number);
    }
  }

  [[gnu::noinline]] void poll() {
    changesToPoll_ = changesBetweenPolls;
    if (interrupter_ != nullptr && interrupter_->isDue()) throw detail::Interrupted{};
  }

  [[gnu::always_inline]] bool tell(std::span<const Listener> listeners, Domains& domains,
                                   Change& change) {
    for (const auto& [call, propagator, retired, tag] : listeners) {
      if (domains.get(retired) != 0) continue;
      if (call == nullptr) {
        wake(tag);
        continue;
      }
      change.tag = tag;
      const Reply reply = call(*propagator, domains, change);
      if (reply == Reply::failed) return blame(propagator->number());
      if (reply == Reply::wakeMe) wake(propagator->number());
    }
    return true;
  }

  void wake(std::uint32_t number) {
    if (next_[number] != idle) return;
    Line& line = lines_[static_cast<std::size_t>(posted_[number].cost)];
    (line.first == nobody ? line.first : next_[line.last]) = number;
    line.last = number;
    next_[number] = nobody;
  }

  std::uint32_t takeWoken() {
    for (Line& line : lines_) {
      if (line.first != nobody)
        return std::exchange(line.first, std::exchange(next_[line.first], idle));
    }
    return nobody;
  }

  bool blame(std::uint32_t number) {
    culprit_ = number;
    return false;
  }

  std::span<const Posted> posted_;
  std::shared_ptr<const Listeners> listeners_;
  std::vector<std::uint32_t> next_;
  std::array<Line, 3> lines_;
  std::uint32_t culprit_ = nobody;
  int changesToPoll_ = changesBetweenPolls;
  const detail::Interrupter* interrupter_ = nullptr;
};

}  // namespace backtrack::csp
