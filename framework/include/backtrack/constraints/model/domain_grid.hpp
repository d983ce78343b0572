// The picture of a model's domains, with a row for each variable and a column for each value.
#pragma once

#include <backtrack/constraints/model/model.hpp>
#include <backtrack/values/linkage.hpp>
#include <backtrack/view.hpp>

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

namespace backtrack::csp {

/// Returns where a view shows a value of a variable, if it does.
using CellFinder = std::function<std::optional<CellPosition>(Assignment)>;

class DomainGrid {
 public:
  /// The model must outlive the grid.
  explicit DomainGrid(const Model& model);

  /// The view is text if a grid would be too large.
  View draw(const Domains& domains) const;

  /// This makes the grid a CellFinder.
  std::optional<CellPosition> operator()(Assignment assignment) const;

 private:
  // A larger grid could not be read on a screen.
  static constexpr std::size_t maxRows = 100;
  static constexpr int maxColumns = 40;

  bool fits() const {
    return !rows_.empty() && rows_.size() <= maxRows && most_ - least_ < maxColumns;
  }
  Mark markOf(const Domains& domains, Variable x, Value value) const;

  const Model* model_;
  std::vector<Variable> rows_;
  Value least_ = maxValue;
  Value most_ = -maxValue;
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/model/domain_grid.ipp>
#endif
