// The variables together take one of the listed tuples.
//
//   model.require(backtrack::csp::Table({day, room}, {{1, 101}, {1, 102}, {3, 101}}));
#pragma once

#include <backtrack/constraints/constraint.hpp>

#include <boost/dynamic_bitset.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::csp {

class Table final : public Constraint {
 public:
  using Tuple = std::vector<int>;

  Table(std::vector<Variable> variables, std::vector<Tuple> tuples)
      : Constraint(std::move(variables)), tuples_(std::move(tuples)) {
    for (const Tuple& tuple : tuples_) {
      if (tuple.size() != scope().size()) {
        throw std::invalid_argument("each tuple of a table needs one value for each variable");
      }
    }
    std::ranges::sort(tuples_);
  }

  std::string_view kind() const override { return "the table"; }

  bool holds(std::span<const int> values) const override {
    return std::ranges::binary_search(tuples_, Tuple(values.begin(), values.end()));
  }

  /// A value stays if it is in a tuple whose values are all still there.
  bool propagate(Domains& domains, std::size_t /*changed*/) const override {
    std::vector<const Tuple*> possible;
    for (const Tuple& tuple : tuples_) {
      if (isPossible(domains, tuple)) possible.push_back(&tuple);
    }
    if (possible.empty()) return false;
    for (std::size_t position = 0; position < scope().size(); ++position) {
      keepSupported(domains, position, possible);
    }
    return true;
  }

 private:
  bool isPossible(const Domains& domains, const Tuple& tuple) const {
    return std::ranges::equal(scope(), tuple,
                              [&](Variable x, int value) { return domains.contains(x, value); });
  }

  void keepSupported(Domains& domains, std::size_t position,
                     const std::vector<const Tuple*>& possible) const {
    const Variable x = scope()[position];
    const auto valueIn = [position](const Tuple* tuple) { return (*tuple)[position]; };
    const auto [lowest, highest] = std::ranges::minmax(possible, {}, valueIn);
    const int least = valueIn(lowest);
    boost::dynamic_bitset<> supported(valueIn(highest) - least + 1);
    for (const Tuple* tuple : possible) supported.set(valueIn(tuple) - least);
    domains.keepBetween(x, least, valueIn(highest));
    for (const int value : domains.values(x)) {
      if (!supported[value - least]) domains.remove(x, value);
    }
  }

  std::vector<Tuple> tuples_;
};

}  // namespace backtrack::csp
