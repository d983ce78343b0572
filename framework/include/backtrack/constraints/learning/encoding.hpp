// A model as the learner sees it: clauses for the constraints that can state themselves so, and
// propagators for the rest.
#pragma once

#include <backtrack/constraints/kernel/encoder.hpp>
#include <backtrack/constraints/kernel/network.hpp>
#include <backtrack/constraints/learning/atom_table.hpp>
#include <backtrack/constraints/learning/clauses.hpp>
#include <backtrack/values/random.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace backtrack::csp {

class Encoding final : public Encoder {
 public:
  /// Beyond so many atoms the clauses would fill the memory, and constraints stay propagators.
  static constexpr std::size_t usualRoom = 4'000'000;

  /// The domains must be those after propagation at the root.
  Encoding(const ConstraintNetwork& network, Domains root, std::size_t room = usualRoom)
      : domains_(std::move(root)), room_(room) {
    firstBoolean_ = static_cast<std::uint32_t>(domains_.variableCount());
    domains_.forgetTrail();
    std::vector<bool> isDropped;
    for (const ConstraintNetwork::Entry& entry : network.entries()) {
      const Propagator& constraint = *entry.propagator;
      isDropped.push_back(constraint.isEntailed(domains_) || constraint.encode(*this));
    }
    network_ = network.without(isDropped, domains_);
    firstAdded_ = static_cast<std::uint32_t>(network_.entries().size());
    for (std::shared_ptr<Propagator>& added : std::exchange(added_, {}))
      network_.post(std::move(added), domains_);
    numberAtoms();
  }

  const Domains& domains() const override { return domains_; }
  const ConstraintNetwork& network() const { return network_; }
  const AtomTable& atoms() const { return atoms_; }
  const ClauseList& clauses() const { return clauses_; }

  /// The propagators from this number on are the encoding's own, and have not run yet.
  std::uint32_t firstAdded() const { return firstAdded_; }

  bool isOwnBoolean(Variable x) const { return x.index >= firstBoolean_; }

  /// Another release may add other Booleans, and then this number differs.
  std::uint64_t fingerprint() const { return fingerprint_; }

  bool hasRoomFor(std::size_t atoms) const override {
    return atoms <= maxAtomsOfOne && stated_.size() + atoms <= room_;
  }

  void addClause(std::vector<Atom> atoms) override {
    if (std::ranges::any_of(atoms, [&](Atom atom) { return domains_.holds(atom); })) return;
    std::erase_if(atoms, [&](Atom atom) { return domains_.holds(!atom); });
    for (const Atom atom : atoms) {
      mixIn(atom.variable.index);
      mixIn(static_cast<std::uint64_t>(atom.relation));
      mixIn(static_cast<std::uint64_t>(atom.value));
    }
    stated_.insert(stated_.end(), atoms.begin(), atoms.end());
    sizes_.push_back(atoms.size());
  }

  Literal addBoolean() override { return {domains_.add(0, 1)}; }
  void require(std::shared_ptr<Propagator> propagator) override {
    for (const Variable x : propagator->scope()) mixIn(x.index);
    added_.push_back(std::move(propagator));
  }

 private:
  // Beyond this size a propagator is quicker than its clauses.
  static constexpr std::size_t maxAtomsOfOne = 200'000;

  void mixIn(std::uint64_t word) { fingerprint_ = Random(fingerprint_ + word).next(); }

  /// This waits until all variables are known.
  void numberAtoms() {
    ChangeLog log;
    log.startFrom(domains_);
    atoms_ = AtomTable(log);
    const std::vector<Atom> stated = std::exchange(stated_, {});
    auto next = stated.begin();
    std::vector<Lit> literals;
    for (const std::size_t size : std::exchange(sizes_, {})) {
      literals.clear();
      for (std::size_t i = 0; i < size; ++i, ++next)
        literals.push_back(atoms_.intern(log.normalized(*next), log));
      std::ranges::sort(literals);
      literals.erase(std::ranges::unique(literals).begin(), literals.end());
      clauses_.add(literals);
    }
  }

  Domains domains_;
  std::size_t room_;
  ConstraintNetwork network_;
  AtomTable atoms_;
  ClauseList clauses_;
  std::uint32_t firstAdded_ = 0;
  std::uint32_t firstBoolean_ = 0;
  std::uint64_t fingerprint_ = 0;

  // These hold what the constraints state, until the constructor is done.
  std::vector<std::shared_ptr<Propagator>> added_;
  std::vector<Atom> stated_;
  std::vector<std::size_t> sizes_;
};

}  // namespace backtrack::csp
