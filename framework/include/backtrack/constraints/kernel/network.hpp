// The propagators of a model, and the events to which they listen.
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/constraints/kernel/wiring.hpp>
#include <backtrack/values/linkage.hpp>

#include <memory>
#include <span>
#include <vector>

namespace backtrack::csp {

/// Copies of a network share their propagators, which never change once they are posted.
class ConstraintNetwork {
 public:
  struct Entry {
    std::shared_ptr<const Propagator> propagator;
    Cost cost;
  };

  /// Gives the propagator the next number, and attaches it.
  void post(std::shared_ptr<Propagator> propagator, Domains& domains);

  /// Puts a propagator that always holds in the place of each one whose flag is set.
  void drop(const std::vector<bool>& isDropped);

  std::span<const Entry> entries() const { return entries_; }
  std::span<const Subscription> subscriptions() const { return subscriptions_; }

 private:
  std::vector<Entry> entries_;
  std::vector<Subscription> subscriptions_;
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/kernel/network.ipp>
#endif
