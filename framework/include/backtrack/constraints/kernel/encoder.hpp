// How a constraint states itself to the clause learner in simpler terms. Clauses propagate faster
// than a propagator does, and a new Boolean gives the learner something to learn about.
#pragma once

#include <backtrack/constraints/kernel/atom.hpp>
#include <backtrack/constraints/kernel/domains.hpp>
#include <backtrack/constraints/kernel/literal.hpp>

#include <cstddef>
#include <memory>
#include <vector>

namespace backtrack::csp {

class Propagator;

class Encoder {
 public:
  virtual ~Encoder() = default;

  /// These are the domains after propagation at the root.
  virtual const Domains& domains() const = 0;

  /// A constraint that would need clauses of so many atoms asks first.
  virtual bool hasRoomFor(std::size_t atoms) const = 0;

  /// Requires that one of the atoms is true.
  virtual void addClause(std::vector<Atom> atoms) = 0;

  /// No search fixes it. Once the model's variables are fixed, propagation alone must tell whether
  /// it has a value.
  virtual Literal addBoolean() = 0;

  virtual void require(std::shared_ptr<Propagator> propagator) = 0;
};

}  // namespace backtrack::csp
