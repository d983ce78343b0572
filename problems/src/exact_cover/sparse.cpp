#include <backtrack/problems/exact_cover/sparse.hpp>

#include <utility>

namespace backtrack {

SparseCover::SparseCover(std::shared_ptr<const CoverTable> table)
    : table_(std::move(table)),
      holders_(listHolders(*table_)),
      urgency_(rankItems()),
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

std::vector<std::int64_t> SparseCover::rankItems() const {
  std::vector<std::int64_t> urgencies(table_->primaryCount());
  for (std::int64_t item = 0; item < std::ssize(urgencies); ++item) {
    urgencies[item] = -(std::ssize((*holders_)[item]) * perChoice + item);
  }
  return urgencies;
}

void SparseCover::addChoices(std::uint32_t item, std::int64_t more) {
  if (table_->isPrimary(item)) urgency_.set(item, urgency_.key(item) - more * perChoice);
}

std::vector<std::uint32_t> SparseCover::candidates() const {
  std::vector<std::uint32_t> options;
  options.reserve(-urgency_.greatest() / perChoice);
  for (const Holder holder : (*holders_)[-urgency_.greatest() % perChoice]) {
    if (isLive_[holder.option]) options.push_back(holder.option);
  }
  return options;
}

void SparseCover::apply(std::uint32_t option) {
  chosen_.push_back(option);
  ruledOutFrom_.push_back(ruledOut_.size());
  for (const auto entry : table_->option(option)) {
    if (uses_[entry.item]++ > 0) continue;  // an earlier option has settled its color
    addChoices(entry.item, covered);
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
    addChoices(entry.item, -covered);
  }
  ruledOutFrom_.pop_back();
  chosen_.pop_back();
}

void SparseCover::setLive(std::uint32_t option, bool live) {
  isLive_[option] = live ? 1 : 0;
  for (const auto entry : table_->option(option)) addChoices(entry.item, live ? 1 : -1);
}

}  // namespace backtrack
