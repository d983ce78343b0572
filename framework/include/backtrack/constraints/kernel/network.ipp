#pragma once

#include <backtrack/constraints/kernel/network.hpp>

#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::csp {

class DroppedConstraint final : public Propagator {
 public:
  DroppedConstraint() : Propagator(std::vector<Variable>()) {}

  std::string_view kind() const override { return "nothing"; }
  bool isMetBy(const Valuation& /*value*/) const override { return true; }
  void attach(Wiring& /*wiring*/) override {}
  bool narrow(Domains& /*domains*/) const override { return true; }
};

BACKTRACK_INLINE void ConstraintNetwork::post(std::shared_ptr<Propagator> propagator,
                                              Domains& domains) {
  propagator->number_ = static_cast<std::uint32_t>(entries_.size());
  propagator->isEntailed_ = domains.addSlots(1, 0);
  const Listener waker{nullptr, propagator.get(), propagator->isEntailed_, propagator->number_};
  Wiring wiring(domains, subscriptions_, waker);
  propagator->attach(wiring);
  entries_.push_back({std::move(propagator), wiring.cost});
}

BACKTRACK_INLINE void ConstraintNetwork::drop(const std::vector<bool>& isDropped) {
  std::erase_if(subscriptions_, [&](const Subscription& subscription) {
    return isDropped[subscription.listener.propagator->number()];
  });
  for (Entry& entry : entries_) {
    if (!isDropped[entry.propagator->number()]) continue;
    const std::shared_ptr<Propagator> stopgap = std::make_shared<DroppedConstraint>();
    stopgap->number_ = entry.propagator->number_;
    stopgap->isEntailed_ = entry.propagator->isEntailed_;
    entry = {stopgap, Cost::linear};
  }
}

}  // namespace backtrack::csp
