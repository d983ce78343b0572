#include <backtrack/contract/text.hpp>
#include <backtrack/problems/exact_cover/table.hpp>
#include <backtrack/problems/input.hpp>

#include <algorithm>
#include <stdexcept>

namespace backtrack {
namespace {

void requireCoverLimit(std::size_t size, std::size_t limit, const char* what) {
  if (size <= limit) return;
  throw std::invalid_argument("there are more " + std::string(what) + " than the limit of " +
                              std::to_string(limit));
}

}  // namespace

std::uint32_t CoverTable::Names::numberOf(std::string_view name) {
  const auto [known, isNew] =
      numbers.try_emplace(std::string(name), static_cast<std::uint32_t>(texts.size()));
  if (isNew) texts.emplace_back(name);
  return known->second;
}

CoverTable::CoverTable(const std::vector<std::string_view>& primary,
                       const std::vector<std::string_view>& secondary)
    : primaryCount_(primary.size()) {
  requireCoverLimit(primary.size() + secondary.size(), maxItems, "items");
  items_.numbers.reserve(primary.size() + secondary.size());
  for (const std::string_view name : primary) addItem(name);
  for (const std::string_view name : secondary) addItem(name);
  colors_.numberOf("");
}

void CoverTable::addItem(std::string_view name) {
  if (name.empty() || name.find_first_of(":|") != std::string_view::npos) {
    throw std::invalid_argument(quote(name) +
                                " cannot name an item: a colon marks a color, and one lone bar "
                                "starts the secondary items");
  }
  const std::size_t expected = itemCount();
  if (items_.numberOf(name) != expected) {
    throw std::invalid_argument("the item " + quote(name) + " is listed twice");
  }
}

CoverTable::Entry CoverTable::readEntry(std::string_view word) {
  const std::size_t colon = word.find(':');
  const std::string_view name = word.substr(0, colon);
  const auto known = items_.numbers.find(std::string(name));
  if (known == items_.numbers.end()) throw std::invalid_argument("unknown item " + quote(name));
  if (colon == std::string_view::npos) return {known->second};

  if (isPrimary(known->second)) {
    throw std::invalid_argument("only a secondary item can have a color, unlike " + quote(word));
  }
  const std::uint32_t color = colors_.numberOf(word.substr(colon + 1));
  if (color == 0) throw std::invalid_argument("the color is missing after " + quote(word));
  requireCoverLimit(color, maxColors, "colors");
  return {known->second, color};
}

bool CoverTable::addOption(const std::vector<std::string_view>& words, std::string_view label) {
  requireCoverLimit(entries_.size() + words.size(), maxEntries, "items in all options together");
  std::vector<Entry> entries(words.size());
  std::ranges::transform(words, entries.begin(), [this](auto word) { return readEntry(word); });

  std::vector<Entry> sorted = entries;
  std::ranges::sort(sorted, {}, &Entry::item);
  if (const auto twice = std::ranges::adjacent_find(sorted, {}, &Entry::item);
      twice != sorted.end()) {
    throw std::invalid_argument("the option has the item " + quote(itemName(twice->item)) +
                                " twice");
  }
  if (sorted.empty() || !isPrimary(sorted.front().item)) return false;
  entries_.insert(entries_.end(), entries.begin(), entries.end());
  starts_.push_back(static_cast<std::uint32_t>(entries_.size()));
  if (!label.empty()) {
    labels_.resize(optionCount());
    labels_.back() = label;
  }
  return true;
}

std::vector<std::string> CoverTable::words(std::size_t index) const {
  std::vector<std::string> result;
  for (const auto [item, color] : option(index)) {
    result.push_back(color == 0 ? itemName(item) : itemName(item) + ':' + colors_.texts[color]);
  }
  return result;
}

std::string CoverTable::describe(std::size_t index) const { return toText(words(index)); }

std::string CoverTable::draw(const std::vector<std::uint32_t>& chosen) const {
  std::string text;
  std::size_t covered = 0;
  for (const std::uint32_t index : chosen) {
    text += describe(index) + '\n';
    for (const Entry entry : option(index)) covered += isPrimary(entry.item) ? 1 : 0;
  }
  return text + toText(covered) + " of " + toText(primaryCount_) + " primary items covered";
}

}  // namespace backtrack
