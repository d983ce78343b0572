// How a propagator asks for state, and says what wakes it.
#pragma once

#include <backtrack/constraints/kernel/domains.hpp>
#include <backtrack/constraints/kernel/literal.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace backtrack::csp {

class Propagator;

/// In this order, the listeners to any one change of a domain lie side by side.
enum class Event : std::uint8_t {
  min,     ///< the least value rises
  bounds,  ///< the least value rises or the greatest falls
  any,     ///< a value is removed
  max,     ///< the greatest value falls
  fixed,   ///< one value is left
};

/// Of the propagators that are woken, the cheapest run first.
enum class Cost : std::uint8_t { linear, high, highest };

/// What a callback returns. The first two are `false` and `true`, so it may also return a bool.
enum class Reply : std::uint8_t { failed = 0, done = 1, wakeMe };

using Callback = Reply (*)(const Propagator&, Domains&, const Change&);

struct Listener {
  Callback callback;  ///< null to wake the propagator
  const Propagator* propagator;
  Slot isEntailed;
  std::uint32_t tag;  ///< for the callback; without one, the propagator's number
};

struct Subscription {
  Variable variable;
  Event event;
  Listener listener;
};

class Wiring {
 public:
  /// `waker` is the listener that wakes the propagator which is being attached.
  Wiring(Domains& domains, std::vector<Subscription>& subscriptions, Listener waker)
      : domains_(domains), subscriptions_(subscriptions), waker_(waker) {}

  /// Returns the domains as they are when the constraint is required.
  const Domains& domains() const { return domains_; }

  /// Returns the first of `count` new slots.
  Slot addSlots(std::size_t count, std::int64_t value = 0) {
    return domains_.addSlots(count, value);
  }

  /// After the event, `narrow` is to run once the cheaper work is done.
  void wakeOn(Variable x, Event event) { subscribe(x, event, waker_); }
  void wakeOn(std::span<const Variable> variables, Event event) {
    for (const Variable x : variables) wakeOn(x, event);
  }

  /// After the event, a const member function is to be called at once, which spares the queue. It
  /// takes the Domains and perhaps the Change, and returns a Reply, or a bool as `narrow` does.
  template <auto Member>
  void callOn(Variable x, Event event, std::size_t tag = 0) {
    Listener listener = waker_;
    listener.callback = callbackOf<Member>(Member);
    listener.tag = static_cast<std::uint32_t>(tag);
    subscribe(x, event, listener);
  }

  static Event becomesTrue(Literal literal) { return literal.truth == 1 ? Event::min : Event::max; }
  static Event becomesFalse(Literal literal) { return becomesTrue(!literal); }

  Cost cost = Cost::linear;

  /// About how many steps of a few nanoseconds `narrow` takes, if not two for each variable. The
  /// tree and the clause learner share their time by such counts.
  std::optional<std::size_t> ticks;

 private:
  /// The parameter only serves to deduce the class that the member belongs to.
  template <auto Member, class Owner, class Function>
  static Callback callbackOf(Function Owner::* /*member*/) {
    return [](const Propagator& propagator, Domains& domains, const Change& change) {
      const auto& owner = static_cast<const Owner&>(propagator);
      if constexpr (std::invocable<decltype(Member), const Owner&, Domains&>) {
        return static_cast<Reply>((owner.*Member)(domains));
      } else {
        return static_cast<Reply>((owner.*Member)(domains, change));
      }
    };
  }

  void subscribe(Variable x, Event event, Listener listener) {
    if (!domains_.isFixed(x)) subscriptions_.push_back({x, event, listener});
  }

  Domains& domains_;
  std::vector<Subscription>& subscriptions_;
  Listener waker_;
};

}  // namespace backtrack::csp
