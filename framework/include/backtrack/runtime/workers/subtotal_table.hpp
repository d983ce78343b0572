// A worker's table with the types of its keys and notes erased, for what a snapshot keeps of it.
#pragma once

#include <backtrack/engine/memo/memoizer.hpp>
#include <backtrack/runtime/state/any_key.hpp>
#include <backtrack/values/any_value.hpp>
#include <backtrack/values/snapshot.hpp>
#include <backtrack/values/wide_count.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace backtrack::runtime {

/// Entries are numbered from 1, the oldest first.
class SubtotalTable {
 public:
  struct Entry {
    std::optional<WideCount> solutions{};  ///< none if the note does not hold on every path
    AnyValue costSoFar{};                  ///< for `best`: of the way that the note is about
    std::uint64_t searched = 0;
    std::uint64_t spared = 0;
  };

  virtual ~SubtotalTable() = default;

  virtual std::size_t size() const = 0;
  virtual const detail::WorthCounts& worthCounts() const = 0;

  /// 0 for an unknown key.
  virtual std::size_t numberOf(AnyKey& key) const = 0;
  virtual Entry read(std::size_t number) const = 0;

  /// For `best`, `winsTies` says that the best so far comes before all that is left to search.
  virtual void write(AnyKey&& key, const Entry& entry, bool winsTies) = 0;
};

template <class P, class Rule>
class SubtotalTableOf final : public SubtotalTable {
 public:
  explicit SubtotalTableOf(detail::Memoizer<P, Rule>& memo) : memo_(memo) {}

  std::size_t size() const override { return memo_.table().size(); }
  const detail::WorthCounts& worthCounts() const override { return memo_.table().worthCounts(); }

  std::size_t numberOf(AnyKey& key) const override {
    const Key& typed = key.as<Key>();
    const auto hasKey = [&typed](const auto& entry) { return entry.key == typed; };
    return memo_.table().numberOf(memo_.hashOf(typed), hasKey);
  }

  Entry read(std::size_t number) const override {
    const auto& stored = memo_.table().at(number);
    Entry entry;
    entry.searched = (std::uint64_t{1} << stored.worth) / 2;
    entry.spared = stored.nodes - std::min<std::uint64_t>(stored.nodes, entry.searched);
    if constexpr (counts) {
      entry.solutions = stored.note;
    } else if (stored.note.isExact) {
      entry.solutions = 0;
    }
    if constexpr (optimizes) entry.costSoFar = AnyValue::ordered(stored.note.cost);
    return entry;
  }

  void write(AnyKey&& key, const Entry& entry, bool winsTies) override {
    Key& typed = key.as<Key>();
    const std::uint32_t hash = memo_.hashOf(typed);
    const auto outdoesNone = [](const auto& /*entry*/, const auto& /*old*/) { return false; };
    memo_.table().put(std::move(typed), hash, noteOf(entry, winsTies), entry.searched, entry.spared,
                      outdoesNone);
    memo_.rule.jumped(false);  // the note is of no walk that this worker has made
  }

 private:
  using Key = typename detail::Memoizer<P, Rule>::Key;
  using Note = typename Rule::Note;
  static constexpr bool counts = std::same_as<Note, WideCount>;
  static constexpr bool optimizes = requires(Note note) { note.cost; };

  static Note noteOf([[maybe_unused]] const Entry& entry, [[maybe_unused]] bool winsTies) {
    if constexpr (counts) {
      return entry.solutions.value();
    } else if constexpr (optimizes) {
      // A note wins ties while its time is not before the latest jump back.
      return {entry.costSoFar.as<decltype(Note::cost)>(), winsTies ? UINT64_MAX : 0, true};
    } else {
      return {.time = 0, .isExact = true};
    }
  }

  detail::Memoizer<P, Rule>& memo_;
};

}  // namespace backtrack::runtime
