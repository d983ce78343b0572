#include <backtrack/problems/exact_cover/sparse.hpp>

#include <utility>

namespace backtrack {

SparseCover::SparseCover(std::shared_ptr<const CoverTable> table)
    : table_(std::move(table)),
      holders_(listHolders(*table_)),
      choices_(countChoices()),
      uses_(table_->itemCount()),
      isLive_(table_->optionCount(), 1) {}

auto SparseCover::listHolders(const CoverTable& table) -> std::shared_ptr<const Holders> {
  auto holders = std::make_shared<Holders>(table.itemCount());
  for (std::uint32_t option = 0; option < table.optionCount(); ++option) {
    for (const auto [item, color] : table.option(option))
      (*holders)[item].push_back({option, color});
  }
  return holders;
}

std::vector<std::uint32_t> SparseCover::countChoices() const {
  std::vector<std::uint32_t> counts(table_->primaryCount());
  for (std::size_t item = 0; item < counts.size(); ++item) {
    counts[item] = static_cast<std::uint32_t>((*holders_)[item].size());
  }
  return counts;
}

std::vector<std::uint32_t> SparseCover::candidates() const {
  std::vector<std::uint32_t> options;
  if (choices_.least() == 0) return options;
  options.reserve(choices_.least());
  for (const Holder holder : (*holders_)[choices_.winner()]) {
    if (isLive_[holder.option]) options.push_back(holder.option);
  }
  return options;
}

void SparseCover::apply(std::uint32_t option) {
  chosen_.push_back(option);
  ruledOutFrom_.push_back(ruledOut_.size());
  for (const auto entry : table_->option(option)) {
    if (uses_[entry.item]++ > 0) continue;  // an earlier option has settled its color
    if (table_->isPrimary(entry.item)) choices_.set(entry.item, choices_[entry.item] + covered);
    for (const Holder holder : (*holders_)[entry.item]) {
      if (!isLive_[holder.option] || entry.agreesWith(holder.color)) continue;
      setLive(holder.option, false);
      ruledOut_.push_back(holder.option);
    }
  }
}

void SparseCover::undo(std::uint32_t option) {
  for (; ruledOut_.size() > ruledOutFrom_.back(); ruledOut_.pop_back()) {
    setLive(ruledOut_.back(), true);
  }
  for (const auto entry : table_->option(option)) {
    --uses_[entry.item];
    if (table_->isPrimary(entry.item)) choices_.set(entry.item, choices_[entry.item] - covered);
  }
  ruledOutFrom_.pop_back();
  chosen_.pop_back();
}

void SparseCover::setLive(std::uint32_t option, bool live) {
  isLive_[option] = live ? 1 : 0;
  for (const auto [item, color] : table_->option(option)) {
    if (table_->isPrimary(item)) choices_.set(item, live ? choices_[item] + 1 : choices_[item] - 1);
  }
}

}  // namespace backtrack
