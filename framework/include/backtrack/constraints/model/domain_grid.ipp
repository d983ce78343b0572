#pragma once

#include <backtrack/constraints/model/domain_grid.hpp>
#include <backtrack/constraints/model/wording.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>

namespace backtrack::csp {

BACKTRACK_INLINE DomainGrid::DomainGrid(const Model& model)
    : model_(&model), rows_(shownVariables(model)) {
  for (const Variable x : rows_) {
    least_ = std::min(least_, model.least(x));
    most_ = std::max(most_, model.most(x));
  }
}

BACKTRACK_INLINE Mark DomainGrid::markOf(const Domains& domains, Variable x, Value value) const {
  if (!model_->domains().contains(x, value)) return Mark::blocked;
  if (domains.size(x) == 0) return Mark::conflict;
  if (!domains.contains(x, value)) return Mark::excluded;
  return domains.isAssigned(x) ? Mark::placed : Mark::none;
}

BACKTRACK_INLINE View DomainGrid::draw(const Domains& domains) const {
  if (!fits()) return listDomains(*model_, domains);
  Grid grid(rows_.size(), most_ - least_ + 1);
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    const Variable x = rows_[row];
    grid.rowNames.push_back(model_->name(x));
    for (Value value = model_->least(x); value <= model_->most(x); ++value)
      grid.at(row, value - least_) = {model_->name(x, value), markOf(domains, x, value)};
    for (const auto [given, value] : model_->givens()) {
      if (given.index == x.index && domains.isAssigned(x) && domains.contains(x, value))
        grid.at(row, value - least_).mark = Mark::given;
    }
    for (const Model::Exclusion& exclusion : model_->exclusions()) {
      const auto [excluded, value] = exclusion.assignment;
      if (excluded.index == x.index && value >= least_ && value <= most_)
        grid.at(row, value - least_).mark = Mark::excluded;
    }
  }
  return grid;
}

BACKTRACK_INLINE std::optional<CellPosition> DomainGrid::operator()(Assignment assignment) const {
  if (!fits()) return std::nullopt;
  const auto row = std::ranges::find(rows_, assignment.variable.index, &Variable::index);
  if (row == rows_.end()) return std::nullopt;
  return CellPosition{static_cast<int>(row - rows_.begin()),
                      static_cast<int>(assignment.value - least_)};
}

}  // namespace backtrack::csp
