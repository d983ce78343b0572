#pragma once

#include <backtrack/constraints/propagators/explanations.hpp>
#include <backtrack/constraints/propagators/support.hpp>
#include <backtrack/constraints/propagators/table.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

namespace backtrack::csp {

BACKTRACK_INLINE Table::Table(const std::vector<Variable>& variables, std::vector<Tuple> tuples)
    : Propagator(variables), tuples_(std::move(tuples)) {
  if (scope().size() != variables.size())
    throw std::invalid_argument("a table lists a variable twice");
  for (const Tuple& tuple : tuples_) {
    if (tuple.size() != scope().size())
      throw std::invalid_argument("each tuple of a table needs one value for each variable");
  }
  std::ranges::sort(tuples_);
}

BACKTRACK_INLINE bool Table::isMetBy(const Valuation& value) const {
  return std::ranges::binary_search(tuples_, Tuple(value.values.begin(), value.values.end()));
}

BACKTRACK_INLINE void Table::attach(Wiring& wiring) {
  std::erase_if(tuples_, [&](const Tuple& tuple) { return !isPossible(wiring.domains(), tuple); });
  for (std::size_t position = 0; position < scope().size(); ++position) {
    std::map<Value, std::vector<RowWord>> rowsByValue;
    for (std::uint32_t row = 0; row < tuples_.size(); ++row) {
      std::vector<RowWord>& words = rowsByValue[tuples_[row][position]];
      if (words.empty() || words.back().index != row / 64) words.push_back({row / 64, 0});
      words.back().bits |= std::uint64_t{1} << row % 64;
    }
    std::vector<Entry>& column = columns_.emplace_back();
    for (auto& [value, words] : rowsByValue)
      column.push_back({value, wiring.addSlots(1), std::move(words)});
    entriesLeft_.emplace_back(wiring, column.size());
  }
  rowsLeft_ = ShrinkingSet(wiring, tuples_.size());
  sizes_ = wiring.addSlots(scope().size(), -1);
  wiring.wakeOn(scope(), Event::any);
  wiring.ticks = scope().size() * (10 + tuples_.size() / 32);
}

BACKTRACK_INLINE bool Table::narrow(Domains& domains) const {
  if (tuples_.empty()) return false;
  if (scope().empty()) return true;
  // The columns know nothing of values that are in no tuple, so the first run removes those.
  const bool isFirstRun = domains.get(sizes_) < 0;
  if (isFirstRun && !propagate(domains, 0)) return false;

  std::size_t shrunkCount = 0;
  std::size_t lastShrunk = 0;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (domains.size(scope()[i]) == domains.get(sizes_ + i)) continue;
    dropRows(domains, i);
    ++shrunkCount;
    lastShrunk = i;
  }
  if (shrunkCount == 0) return true;

  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const bool lostNoSupport = shrunkCount == 1 && i == lastShrunk;
    if (!lostNoSupport && !dropValues(domains, i)) return false;
    const Value size = domains.size(scope()[i]);
    if (size != domains.get(sizes_ + i)) domains.set(sizes_ + i, size);
  }
  return true;
}

/// This scans all the tuples, and so needs no state.
BACKTRACK_INLINE bool Table::propagate(Domains& domains, std::size_t /*changed*/) const {
  if (tuples_.empty()) return false;
  std::vector<Support> supports;
  for (const Variable x : scope()) supports.emplace_back(domains, x);
  for (const Tuple& tuple : tuples_) {
    if (!isPossible(domains, tuple)) continue;
    for (std::size_t i = 0; i < tuple.size(); ++i) supports[i].add(tuple[i]);
  }
  for (Support& support : supports) {
    if (!support.enforce(domains)) return false;
  }
  return true;
}

BACKTRACK_INLINE bool Table::isPossible(const Domains& domains, const Tuple& tuple) const {
  for (std::size_t i = 0; i < tuple.size(); ++i) {
    if (!domains.contains(scope()[i], tuple[i])) return false;
  }
  return true;
}

/// Drops the rows that have a value which this variable has lost.
BACKTRACK_INLINE void Table::dropRows(Domains& domains, std::size_t position) const {
  const Variable x = scope()[position];
  entriesLeft_[position].keepIf(domains, [&](std::size_t i) {
    const Entry& entry = columns_[position][i];
    if (domains.contains(x, entry.value)) return true;
    for (const RowWord word : entry.rows) rowsLeft_.keep(domains, word.index, ~word.bits);
    return false;
  });
}

/// Removes the values of this variable that are in no row that is left.
BACKTRACK_INLINE bool Table::dropValues(Domains& domains, std::size_t position) const {
  const Variable x = scope()[position];
  const auto hasRowLeft = [&](RowWord word) {
    return (rowsLeft_.word(domains, word.index) & word.bits) != 0;
  };
  entriesLeft_[position].keepIf(domains, [&](std::size_t i) {
    const Entry& entry = columns_[position][i];
    std::int64_t& residue = domains.hint(entry.residue);
    if (hasRowLeft(entry.rows[residue])) return true;
    const auto found = std::ranges::find_if(entry.rows, hasRowLeft);
    if (found == entry.rows.end()) {
      domains.remove(x, entry.value);
      return false;
    }
    residue = found - entry.rows.begin();
    return true;
  });
  return domains.size(x) > 0;
}

/// Each row has a value that is lost. If a value is assumed, only its rows are left to look at.
BACKTRACK_INLINE bool Table::explainFailure(Reason& reason) const {
  std::vector<std::vector<Value>> lost(columns_.size());
  const auto explainRow = [&](const Tuple& tuple) {
    std::optional<std::size_t> blamed;
    for (std::size_t i = 0; i < tuple.size(); ++i) {
      if (reason.contains(scope()[i], tuple[i])) continue;
      if (reason.isFree(otherThan(scope()[i], tuple[i]))) return;
      if (!blamed || lost[i].size() > lost[*blamed].size()) blamed = i;
    }
    lost[blamed.value()].push_back(tuple[*blamed]);
  };
  const auto hasAssumedValue = [&](Variable x) {
    return reason.isAssumed(equalTo(x, reason.min(x)));
  };
  const auto assumed = std::ranges::find_if(scope(), hasAssumedValue);
  if (assumed == scope().end()) {
    std::ranges::for_each(tuples_, explainRow);
  } else {
    const std::vector<Entry>& column = columns_[assumed - scope().begin()];
    for (const Entry& entry :
         std::ranges::equal_range(column, reason.min(*assumed), {}, &Entry::value)) {
      for (const auto [index, bits] : entry.rows) {
        for (const int bit : SetBits(bits)) explainRow(tuples_[64 * std::size_t{index} + bit]);
      }
    }
  }
  for (std::size_t i = 0; i < columns_.size(); ++i) addLostValues(reason, scope()[i], lost[i]);
  return true;
}

/// In a table of pairs, each value needs one of its partners.
BACKTRACK_INLINE bool Table::encode(Encoder& encoder) const {
  if (scope().size() != 2 || !encoder.hasRoomFor(4 * tuples_.size())) return false;
  for (const std::size_t side : {0, 1}) {
    std::map<Value, std::vector<Atom>> partnersByValue;
    for (const Tuple& tuple : tuples_)
      partnersByValue[tuple[side]].push_back(equalTo(scope()[1 - side], tuple[1 - side]));
    for (auto& [value, partners] : partnersByValue) {
      partners.push_back(otherThan(scope()[side], value));
      encoder.addClause(std::move(partners));
    }
  }
  return true;
}

}  // namespace backtrack::csp
