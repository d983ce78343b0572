// Two permutations undo each other: f[i] = j exactly if g[j] = i.
//
//   model.require(backtrack::csp::Inverse(columnOfRow, rowOfColumn));   // both count from 0
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/constraints/kernel/shrinking_set.hpp>
#include <backtrack/values/linkage.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace backtrack::csp {

class Inverse final : public Propagator {
 public:
  /// The places in f count from `firstOfF`, which makes that the least value in g; and vice versa.
  Inverse(std::vector<Variable> f, std::vector<Variable> g, Value firstOfF = 0, Value firstOfG = 0);

  std::string_view kind() const override { return "the inverse"; }
  BACKTRACK_INLINE bool isMetBy(const Valuation& value) const override;
  BACKTRACK_INLINE void attach(Wiring& wiring) override;
  BACKTRACK_INLINE bool narrow(Domains& domains) const override;

 private:
  std::int64_t size() const { return std::ssize(sides_[0]); }
  bool haveSameSize() const { return sides_[0].size() == sides_[1].size(); }
  bool channel(Domains& domains, std::size_t tag) const;
  bool onChange(Domains& domains, const Change& change) const {
    return channel(domains, change.tag);
  }

  // Tags number the variables of both sides in turn: f[0], g[0], f[1] and so on.
  std::array<std::vector<Variable>, 2> sides_;
  std::array<std::int64_t, 2> first_;
  std::vector<ShrinkingSet> known_;  // by tag, the values as the other side last heard of them
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/propagators/inverse.ipp>
#endif
