// An odd number of the literals are true. This serves "xor" and "if and only if".
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::csp {

class Parity final : public Propagator {
 public:
  explicit Parity(std::vector<Literal> literals)
      : Propagator(sortedVariablesOf(literals)), literals_(std::move(literals)) {}

  std::string_view kind() const override { return "the exclusive or"; }

  bool isMetBy(const Valuation& value) const override {
    bool isOdd = false;
    for (const Literal literal : literals_) isOdd ^= value[literal];
    return isOdd;
  }

  void attach(Wiring& wiring) override {
    for (const Variable x : scope()) wiring.callOn<&Parity::narrow>(x, Event::fixed);
  }

  bool narrow(Domains& domains) const override {
    const Literal* open = nullptr;
    bool isOdd = false;
    for (const Literal& literal : literals_) {
      if (!literal.isOpen(domains)) {
        isOdd ^= literal.isTrue(domains);
      } else if (open == nullptr) {
        open = &literal;
      } else {
        return true;
      }
    }
    if (open == nullptr) return isOdd;
    return isOdd ? open->makeFalse(domains) : open->makeTrue(domains);
  }

  /// Each way to make an even number of the literals true gets a clause against it.
  bool encode(Encoder& encoder) const override {
    constexpr std::size_t maxEncoded = 4;
    if (literals_.size() > maxEncoded) return false;
    for (unsigned truths = 0; truths < 1U << literals_.size(); ++truths) {
      if (std::popcount(truths) % 2 == 1) continue;
      std::vector<Atom> clause;
      for (std::size_t i = 0; i < literals_.size(); ++i) {
        const bool isTrue = (truths >> i & 1) != 0;
        clause.push_back(isTrue ? !literals_[i].atom() : literals_[i].atom());
      }
      encoder.addClause(std::move(clause));
    }
    return true;
  }

 private:
  /// AC-3 queues arcs in the order of the scope, so stored searches depend on that order.
  static std::vector<Variable> sortedVariablesOf(const std::vector<Literal>& literals) {
    std::vector<Variable> variables = variablesOf(literals);
    std::ranges::sort(variables, {}, &Variable::index);
    return variables;
  }

  std::vector<Literal> literals_;
};

}  // namespace backtrack::csp
