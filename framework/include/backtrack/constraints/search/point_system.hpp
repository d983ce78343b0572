// The inequalities of a Relaxation as a matrix. Each variable has a column for each of some of its
// values, its *points*, and every inequality is linear between two neighboring points. So a mix of
// points can stand for any value, and a sum of inequalities is least at a point.
#pragma once

#include <backtrack/constraints/kernel/relaxation.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace backtrack::csp::counting {

struct Entry {
  std::size_t column;
  Value amount;  ///< positive
};

/// The amounts at the points that the variables take add up to at most the limit.
struct Row {
  std::vector<Entry> entries;
  Value limit = 0;
};

class PointSystem {
 public:
  /// No amount, limit or multiplier is larger, so that their sums of products fit in a Wide.
  static constexpr Value maxNumber = Value{1} << 48;

  explicit PointSystem(const Relaxation& relaxation) : domains_(relaxation.domains) {
    choosePoints(relaxation);
    for (const Addends& sum : relaxation.inequalities) {
      if (entryCount_ < maxEntries) addRow(sum);
    }
  }

  const std::vector<Row>& rows() const { return rows_; }
  std::size_t entryCount() const { return entryCount_; }
  std::size_t columnCount() const { return points_.size(); }
  std::size_t variableCount() const { return starts_.size() - 1; }

  /// Returns the part of a vector, with an item for each column, that belongs to one variable.
  template <class Items>
  auto partOf(Items& items, std::size_t variable) const {
    return std::span(items).subspan(starts_[variable], starts_[variable + 1] - starts_[variable]);
  }

  std::span<const Value> pointsOf(std::size_t variable) const { return partOf(points_, variable); }

  /// Returns whether no points meet the sum of the rows, each times its multiplier. This is exact.
  bool isRefutedBy(std::span<const Value> multipliers) const {
    std::vector<Wide> totals(columnCount());
    Wide excess = 0;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const Wide multiplier = multipliers[row];
      if (multiplier == 0) continue;
      excess -= multiplier * rows_[row].limit;
      for (const auto [column, amount] : rows_[row].entries) totals[column] += multiplier * amount;
    }
    for (std::size_t x = 0; x < variableCount(); ++x) excess += std::ranges::min(partOf(totals, x));
    return excess > 0;
  }

 private:
  /// Further rows are left out, which only weakens the system.
  static constexpr std::size_t maxEntries = 4'000'000;

  /// Up to this size a domain is listed, so that none of its holes becomes a point.
  static constexpr std::int64_t maxListedSize = 256;

  void choosePoints(const Relaxation& relaxation) {
    std::vector<std::vector<Value>> edges(domains_.variableCount());
    for (const Addends& sum : relaxation.inequalities) {
      for (const Addend& addend : sum) {
        if (!addend.within || !addend.operand.isVariable()) continue;
        const auto [least, most] = *addend.within;
        std::vector<Value>& own = edges[addend.operand.variable().index];
        own.insert(own.end(), {least - 1, least, most, most + 1});
      }
    }
    for (Variable x; x.index < edges.size(); ++x.index) {
      starts_.push_back(points_.size());
      addPoints(x, std::move(edges[x.index]));
    }
    starts_.push_back(points_.size());
  }

  void addPoints(Variable x, std::vector<Value> edges) {
    if (!edges.empty() && domains_.size(x) <= maxListedSize) {
      for (const Value value : domains_.values(x)) points_.push_back(value);
      return;
    }
    const auto [least, most] = domains_.bounds(x);
    edges.insert(edges.end(), {least, most});
    for (Value& edge : edges) edge = std::clamp(edge, least, most);
    std::ranges::sort(edges);
    points_.insert(points_.end(), edges.begin(), std::unique(edges.begin(), edges.end()));
  }

  /// A row that always holds is left out, and so is one with too large a number.
  void addRow(const Addends& sum) {
    Wide limit = 0;
    std::map<std::uint32_t, std::vector<Wide>> amountsOf;
    for (const Addend& addend : sum) {
      if (!addend.operand.isVariable()) {
        limit -= addend.at(addend.operand.constant());
        continue;
      }
      const std::uint32_t x = addend.operand.variable().index;
      const std::span<const Value> points = pointsOf(x);
      std::vector<Wide>& amounts = amountsOf.try_emplace(x, points.size()).first->second;
      for (std::size_t i = 0; i < points.size(); ++i) amounts[i] += addend.at(points[i]);
    }

    Row row;
    Wide greatestTotal = 0;
    for (const auto& [x, amounts] : amountsOf) {
      const auto [least, most] = std::ranges::minmax(amounts);
      limit -= least;
      greatestTotal += most - least;
      if (greatestTotal > maxNumber) return;
      for (std::size_t i = 0; i < amounts.size(); ++i) {
        const auto amount = static_cast<Value>(amounts[i] - least);
        if (amount > 0) row.entries.push_back({starts_[x] + i, amount});
      }
    }
    if (greatestTotal <= limit || limit < -maxNumber || row.entries.empty()) return;
    row.limit = static_cast<Value>(limit);
    entryCount_ += row.entries.size();
    rows_.push_back(std::move(row));
  }

  const Domains& domains_;
  std::vector<Value> points_;        // by column
  std::vector<std::size_t> starts_;  // each variable's first column, and then the end
  std::vector<Row> rows_;
  std::size_t entryCount_ = 0;
};

}  // namespace backtrack::csp::counting
