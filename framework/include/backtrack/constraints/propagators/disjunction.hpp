// A literal tells whether any of several others is true. With negations that is "and" too, and with
// a result that is true it is a clause.
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::csp {

class Disjunction final : public Propagator {
 public:
  Disjunction(std::vector<Literal> literals, Literal result,
              Reification reification = Reification::full)
      : Propagator(scopeOf(literals, result)),
        result_(result),
        reification_(reification),
        literals_(std::move(literals)) {}

  std::string_view kind() const override { return "the clause"; }

  bool isMetBy(const Valuation& value) const override {
    const auto isTrue = [&](Literal literal) { return value[literal]; };
    return agree(value[result_], std::ranges::any_of(literals_, isTrue), reification_);
  }

  void relax(Relaxation& relaxation) const override {
    Addends someIsTrue{ifTrue(1, result_)};
    for (const Literal literal : literals_) {
      someIsTrue.push_back(ifTrue(-1, literal));
      if (reification_ == Reification::full && !result_.isTrue(relaxation.domains))
        relaxation.requireAtMostZero({ifTrue(1, literal), ifTrue(-1, result_)});
    }
    relaxation.requireAtMostZero(std::move(someIsTrue));
  }

  void attach(Wiring& wiring) override {
    const bool mayImplyResult =
        reification_ == Reification::full && !result_.isTrue(wiring.domains());
    const bool usesWatches = literals_.size() > maxScannedLiterals;
    if (usesWatches) watched_ = wiring.addSlots(2);
    for (const Literal literal : literals_) {
      const Variable x = literal.variable;
      if (usesWatches) {
        wiring.callOn<&Disjunction::moveWatches>(x, Wiring::becomesFalse(literal));
      } else {
        wiring.callOn<&Disjunction::propagateUnit>(x, Wiring::becomesFalse(literal));
      }
      if (mayImplyResult)
        wiring.callOn<&Disjunction::makeResultTrue>(x, Wiring::becomesTrue(literal));
    }
    wiring.callOn<&Disjunction::propagateUnit>(result_.variable, Wiring::becomesTrue(result_));
    if (mayImplyResult)
      wiring.callOn<&Disjunction::makeAllFalse>(result_.variable, Wiring::becomesFalse(result_));
  }

  bool narrow(Domains& domains) const override {
    if (reification_ == Reification::full) {
      if (result_.isFalse(domains)) return makeAllFalse(domains);
      const auto isTrue = [&](Literal literal) { return literal.isTrue(domains); };
      if (std::ranges::any_of(literals_, isTrue)) return makeResultTrue(domains);
    }
    return propagateUnit(domains);
  }

  bool encode(Encoder& encoder) const override {
    std::vector<Atom> someIsTrue{!result_.atom()};
    for (const Literal literal : literals_) {
      someIsTrue.push_back(literal.atom());
      if (reification_ == Reification::full) encoder.addClause({!literal.atom(), result_.atom()});
    }
    encoder.addClause(std::move(someIsTrue));
    return true;
  }

 private:
  /// Two watched literals would spare little of a scan that is this short.
  static constexpr std::size_t maxScannedLiterals = 3;

  static std::vector<Variable> scopeOf(const std::vector<Literal>& literals, Literal result) {
    std::vector<Variable> variables = variablesOf(literals);
    variables.push_back(result.variable);
    return variables;
  }

  bool makeResultTrue(Domains& domains) const { return result_.makeTrue(domains); }

  bool makeAllFalse(Domains& domains) const {
    for (const Literal literal : literals_) {
      if (!literal.makeFalse(domains)) return false;
    }
    return true;
  }

  /// Unit propagation: something follows only if at most one literal can still be true.
  bool propagateUnit(Domains& domains) const {
    const Literal* possible = nullptr;
    for (const Literal& literal : literals_) {
      if (literal.isFalse(domains)) continue;
      if (possible != nullptr) return true;
      possible = &literal;
    }
    if (possible == nullptr) return result_.makeFalse(domains);
    return !result_.isTrue(domains) || possible->makeTrue(domains);
  }

  /// Nothing follows while two literals are not false. The two that were found last time mostly
  /// still are not, so the search for each begins there.
  bool moveWatches(Domains& domains) const {
    for (const std::size_t which : {0, 1}) {
      std::int64_t& place = domains.hint(watched_ + which);
      const std::int64_t other = domains.hint(watched_ + (1 - which));
      for (std::size_t tries = 0; place == other || literals_[place].isFalse(domains); ++tries) {
        if (tries == literals_.size()) return propagateUnit(domains);
        place = place + 1 == std::ssize(literals_) ? 0 : place + 1;
      }
    }
    return true;
  }

  Literal result_;
  Reification reification_;
  Slot watched_;
  std::vector<Literal> literals_;
};

}  // namespace backtrack::csp
