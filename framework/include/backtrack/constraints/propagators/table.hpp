// The variables together take one of the listed tuples.
//
//   model.require(backtrack::csp::Table({day, room}, {{1, 101}, {1, 102}, {3, 101}}));
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/constraints/kernel/shrinking_set.hpp>
#include <backtrack/values/linkage.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace backtrack::csp {

/// A value stays if it is in a tuple whose values are all still there. Those tuples are kept as a
/// bit set, in the manner of Compact-Table.
class Table final : public Propagator {
 public:
  using Tuple = std::vector<Value>;

  Table(const std::vector<Variable>& variables, std::vector<Tuple> tuples);

  template <std::integral Number>
  Table(const std::vector<Variable>& variables, const std::vector<std::vector<Number>>& tuples)
      : Table(variables, tuplesOf(tuples)) {}

  std::string_view kind() const override { return "the table"; }
  BACKTRACK_INLINE bool isMetBy(const Valuation& value) const override;
  BACKTRACK_INLINE void attach(Wiring& wiring) override;
  BACKTRACK_INLINE bool narrow(Domains& domains) const override;
  BACKTRACK_INLINE bool propagate(Domains& domains, std::size_t changed) const override;

 private:
  /// One word of a sparse bit set of rows.
  struct RowWord {
    std::uint32_t index;
    std::uint64_t bits;
  };

  /// A value of a column, and the rows that have it.
  struct Entry {
    Value value;
    Slot residue;  ///< a hint: the place in `rows` at which a row was last found
    std::vector<RowWord> rows;
  };

  static std::vector<Tuple> tuplesOf(const auto& lists) {
    std::vector<Tuple> tuples;
    tuples.reserve(lists.size());
    for (const auto& list : lists) tuples.push_back(Numbers(list));
    return tuples;
  }

  bool isPossible(const Domains& domains, const Tuple& tuple) const;
  void dropRows(Domains& domains, std::size_t position) const;
  bool dropValues(Domains& domains, std::size_t position) const;

  std::vector<Tuple> tuples_;
  std::vector<std::vector<Entry>> columns_;
  std::vector<ShrinkingSet> entriesLeft_;  // for each column
  ShrinkingSet rowsLeft_;
  Slot sizes_;  // of the domains after the last run; -1 before the first
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/propagators/table.ipp>
#endif
