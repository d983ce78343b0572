#include "tables/unicode.hpp"

#include <backtrack/problems/tables/names.hpp>
#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <utility>

namespace backtrack::tables {

std::string nameKey(std::string_view name) {
  const auto isOrdinary = [](char c) { return c > ' ' && c <= '~' && c != '.' && c != ','; };
  if (std::ranges::all_of(name, isOrdinary)) return std::string(name);
  std::string key = normalized(name);
  // Only with decimals: 007 and 1e3 are codes, and are not 7 and 1000.
  if (key.find_first_of(".,") != std::string::npos) {
    if (const std::optional<std::int64_t> whole = toWhole(key)) return std::to_string(*whole);
  }
  std::ranges::replace(key, '\t', ' ');
  const auto areSpaces = [](char one, char next) { return one == ' ' && next == ' '; };
  key.erase(std::unique(key.begin(), key.end(), areSpaces), key.end());
  return key;
}

std::string Names::keyOf(std::string_view name) const {
  return caseMatters_ == false ? caseless(nameKey(name)) : nameKey(name);
}

int Names::add(std::string_view name) {
  const auto [entry, isNew] = indices_.try_emplace(keyOf(name), size());
  const bool isPlainest = entry->first == name;
  if (isNew) {
    spellings_.emplace_back(name);
    hasOddSpellings_ = hasOddSpellings_ || !isPlainest;
  } else if (hasOddSpellings_ && isPlainest && caseMatters_ != false) {
    spellings_[entry->second] = name;
  }
  return entry->second;
}

std::optional<int> Names::find(std::string_view name) const {
  const auto entry = indices_.find(keyOf(name));
  return entry == indices_.end() ? std::nullopt : std::optional(entry->second);
}

void Names::refuseTwins() const {
  std::unordered_map<std::string, int> withCapitals;
  for (int index = 0; index < size(); ++index) {
    const std::string key = nameKey(spellings_[index]);
    if (key.ends_with('.') && find(key.substr(0, key.size() - 1))) {
      table_.fail(quote(key) +
                  " differs from another name only by its period; spell them alike, or "
                  "give --letter-case matters to keep them apart");
    }
    std::string lower = caseless(key);
    if (lower == key) continue;
    std::optional<int> twin = find(lower);
    if (!twin) twin = withCapitals.try_emplace(std::move(lower), index).first->second;
    if (twin == index) continue;
    table_.fail(quote(spellings_[*twin]) + " and " + quote(spellings_[index]) +
                " may be two names or one; choose --letter-case matters or --letter-case ignored");
  }
}

std::vector<std::string> Names::take() {
  if (!caseMatters_) refuseTwins();
  indices_.clear();
  return std::exchange(spellings_, {});
}

}  // namespace backtrack::tables
