// No two variables take the same value, perhaps after an offset is added to each.
//
//   model.require(backtrack::csp::AllDifferent({x, y, z}));
//   model.require(backtrack::csp::AllDifferent({x, y, z}, {0, 1, 2}));   // x, y + 1 and z + 2
#pragma once

#include <backtrack/constraints/constraint.hpp>
#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// Infers exactly what a `!=` between each pair would, in linear space.
class AllDifferent final : public Constraint {
 public:
  explicit AllDifferent(const std::vector<Variable>& variables)
      : AllDifferent(variables, std::vector<int>(variables.size())) {}

  AllDifferent(std::vector<Variable> variables, const std::vector<int>& offsets)
      : Constraint(std::move(variables)), offsets_(offsets.begin(), offsets.end()) {
    if (offsets_.size() != scope().size()) {
      throw std::invalid_argument("all-different needs one offset for each variable");
    }
    std::map<std::uint32_t, Block> blocks;
    for (std::size_t i = 0; i < offsets.size(); ++i) {
      const std::uint32_t index = scope()[i].index;
      blocks[index / 64].members |= std::uint64_t{1} << index % 64;
      blocks[index / 64].offsets[index % 64] = offsets[i];
    }
    blocks_.assign(blocks.begin(), blocks.end());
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
    const Variable x = scope()[fixed];
    const std::int64_t taken = domains.min(x) + offsets_[fixed];
    for (const auto& [word, block] : blocks_) {
      const std::uint64_t self = x.index / 64 == word ? std::uint64_t{1} << x.index % 64 : 0;
      for (const int bit : SetBits(block.members & domains.unassigned()[word] & ~self)) {
        if (!domains.remove({64 * word + bit}, taken - block.offsets[bit])) return false;
      }
    }
    return true;
  }

  bool waitsUntilFixed() const override { return true; }

 private:
  /// The scope again, laid out like `Domains::unassigned`, so that one `&` skips the assigned.
  struct Block {
    std::uint64_t members = 0;
    std::array<int, 64> offsets{};
  };

  std::vector<std::int64_t> offsets_;
  std::vector<std::pair<std::uint32_t, Block>> blocks_;  // by word
};

}  // namespace backtrack::csp
