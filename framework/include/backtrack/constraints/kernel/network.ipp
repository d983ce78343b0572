#pragma once

#include <backtrack/constraints/kernel/network.hpp>

#include <cstdint>
#include <memory>
#include <utility>

namespace backtrack::csp {

BACKTRACK_INLINE void ConstraintNetwork::post(std::shared_ptr<Propagator> propagator,
                                              Domains& domains) {
  propagator->number_ = static_cast<std::uint32_t>(entries_.size());
  propagator->isEntailed_ = domains.addSlots(1, 0);
  const Listener waker{nullptr, propagator.get(), propagator->isEntailed_, propagator->number_};
  Wiring wiring(domains, subscriptions_, waker);
  propagator->attach(wiring);
  entries_.push_back({std::move(propagator), wiring.cost});
}

}  // namespace backtrack::csp
