// An exact-cover problem: options that each hold some items. A solution is a set of options that
// holds each primary item once, and each secondary item at most once or else always in one color.
//
//   backtrack::CoverTable table({"a", "b"}, {"x"});
//   table.addOption({"a", "x:red"});
//   table.addOption({"b", "x:red"});
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace backtrack {

/// Items and options are numbered from 0 as they are added, primary items first. A mistake, or a
/// size past a limit, throws std::invalid_argument.
class CoverTable {
 public:
  static constexpr std::size_t maxItems = 1'000'000;
  static constexpr std::size_t maxColors = 1'000'000;
  static constexpr std::size_t maxEntries = 10'000'000;  ///< in all options together

  struct Entry {
    std::uint32_t item = 0;
    std::uint32_t color = 0;  ///< 0 for none

    /// Whether two options may both have this item.
    bool agreesWith(std::uint32_t otherColor) const { return color != 0 && color == otherColor; }
  };

  explicit CoverTable(const std::vector<std::string_view>& primary,
                      const std::vector<std::string_view>& secondary = {});

  /// Each word is `item` or `item:color`. An option without a primary item could never be chosen:
  /// it is not added, and the result is false.
  bool addOption(const std::vector<std::string_view>& words, std::string_view label = {});

  std::size_t itemCount() const { return items_.texts.size(); }
  std::size_t primaryCount() const { return primaryCount_; }
  std::size_t optionCount() const { return starts_.size() - 1; }
  bool isPrimary(std::uint32_t item) const { return item < primaryCount_; }

  std::span<const Entry> option(std::size_t index) const {
    return {entries_.data() + starts_[index], entries_.data() + starts_[index + 1]};
  }

  const std::string& itemName(std::size_t item) const { return items_.texts[item]; }

  /// Empty if the option was added without one.
  std::string_view label(std::size_t index) const {
    return index < labels_.size() ? labels_[index] : std::string_view();
  }

  /// The words that the option was added with.
  std::vector<std::string> words(std::size_t index) const;

  /// Those words with spaces between.
  std::string describe(std::size_t index) const;

  /// The options, one to a line, and how many primary items they cover.
  std::string draw(const std::vector<std::uint32_t>& chosen) const;

 private:
  struct Names {
    std::vector<std::string> texts;
    std::unordered_map<std::string, std::uint32_t> numbers;

    /// Adds the name if it is new.
    std::uint32_t numberOf(std::string_view name);
  };

  void addItem(std::string_view name);
  Entry readEntry(std::string_view word);

  Names items_;
  Names colors_;
  std::size_t primaryCount_;
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> starts_{0};
  std::vector<std::string> labels_;  // up to the last option that has one
};

}  // namespace backtrack
