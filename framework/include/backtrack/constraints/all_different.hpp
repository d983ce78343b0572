// No two variables take the same value, perhaps after an offset is added to each.
//
//   model.require(backtrack::csp::AllDifferent({x, y, z}));
//   model.require(backtrack::csp::AllDifferent({x, y, z}, {0, 1, 2}));   // x, y + 1 and z + 2
#pragma once

#include <backtrack/constraints/constraint.hpp>
#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// Infers exactly what a `!=` between each pair would, in linear space.
class AllDifferent final : public Constraint {
 public:
  explicit AllDifferent(std::vector<Variable> variables)
      : Constraint(std::move(variables)), offsets_(scope().size()) {}

  AllDifferent(std::vector<Variable> variables, const std::vector<int>& offsets)
      : Constraint(std::move(variables)), offsets_(offsets.begin(), offsets.end()) {
    if (offsets_.size() != scope().size()) {
      throw std::invalid_argument("all-different needs one offset for each variable");
    }
  }

  std::string_view kind() const override { return "all-different"; }

  bool holds(std::span<const int> values) const override {
    std::vector<std::int64_t> shifted = offsets_;
    for (std::size_t i = 0; i < shifted.size(); ++i) shifted[i] += values[i];
    std::ranges::sort(shifted);
    return std::ranges::adjacent_find(shifted) == shifted.end();
  }

  bool allows(const Domains& domains, std::size_t position, int value) const override {
    const std::int64_t wanted = value + offsets_[position];
    for (std::size_t i = 0; i < offsets_.size(); ++i) {
      const Variable other = scope()[i];
      if (domains.isAssigned(other) && domains.contains(other, wanted - offsets_[i])) return false;
    }
    return true;
  }

  bool forwardCheck(Domains& domains, std::size_t assigned) const override {
    return propagate(domains, assigned);
  }

  bool propagate(Domains& domains, std::size_t fixed) const override {
    const std::span<const Variable> variables = scope();
    const std::int64_t taken = domains.min(variables[fixed]) + offsets_[fixed];
    // Which domains hold the value is unpredictable, so they are first gathered without a branch.
    for (std::size_t first = 0; first < variables.size(); first += 64) {
      std::uint64_t holders = 0;
      for (std::size_t i = std::min(first + 64, variables.size()); i-- > first;) {
        holders = 2 * holders + domains.contains(variables[i], taken - offsets_[i]);
      }
      if (fixed - first < 64) holders ^= std::uint64_t{1} << (fixed - first);
      for (const int bit : SetBits(holders)) {
        if (!domains.remove(variables[first + bit], taken - offsets_[first + bit])) return false;
      }
    }
    return true;
  }

  bool waitsUntilFixed() const override { return true; }

 private:
  std::vector<std::int64_t> offsets_;
};

}  // namespace backtrack::csp
