#include "following/visits.hpp"

#include <backtrack/pictures/numbers.hpp>

#include <algorithm>

namespace backtrack::pictures {

std::string Visit::name() const {
  return tryNumber == 0 ? "the root" : "try " + withCommas(tryNumber);
}

void VisitsByPath::startAt(Visit root) {
  root_ = std::move(root);
  children_.clear();
}

void VisitsByPath::add(std::uint64_t parentId, std::size_t move, Visit child) {
  children_[{parentId, move}] = std::move(child);
}

Visit& VisitsByPath::at(const Path& path) {
  Visit* visit = &root_;
  for (const std::size_t move : path) visit = &children_.at({visit->id, move});
  return *visit;
}

void VisitsByKey::add(runtime::AnyKey key, Visit visit) {
  constexpr std::size_t maxBytes = 256 << 20;  // more than the nodes of a page take
  if (const auto known = entries_.find(key.hashOfKey()); known != entries_.end()) {
    const auto same = std::ranges::find(known->second, key, &Entry::key);
    if (same != known->second.end()) {
      same->visit = std::move(visit);
      return;
    }
  }
  if (bytes_ > maxBytes) return;
  bytes_ += sizeof(Entry) + key.heapBytes();
  std::vector<Entry>& entries = entries_[key.hashOfKey()];
  entries.push_back({std::move(key), std::move(visit)});
}

std::optional<Visit> VisitsByKey::rivalOf(const runtime::AnyKey& key, const Visit& visit,
                                          bool comparesMoves) const {
  const auto known = entries_.find(key.hashOfKey());
  if (known == entries_.end()) return std::nullopt;
  std::optional<Visit> rival;
  for (const auto& [earlierKey, earlier] : known->second) {
    const bool isDearer = visit.costSoFar < earlier.costSoFar;
    const bool isLater = comparesMoves && visit.moves < earlier.moves;
    if (isDearer || isLater || !earlierKey.isNoWorseThan(key)) continue;
    if (earlierKey == key) return earlier;
    rival = earlier;
  }
  return rival;
}

}  // namespace backtrack::pictures
