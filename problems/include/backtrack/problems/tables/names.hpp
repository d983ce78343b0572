// Numbers the names in a table, in the order in which they appear. Names that look the same are
// the same: composed and decomposed accents, a space and a no-break space, `2` and `2.0`.
//
//   backtrack::tables::Names names(table, choices.caseMatters);
//   names.add("2") == names.add("2.0");   // both are 0
#pragma once

#include <backtrack/problems/tables/table.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace backtrack::tables {

/// Equal for names that look the same.
std::string nameKey(std::string_view name);

class Names {
 public:
  /// Unless it is told whether letter case matters, `take` refuses names that differ only in that,
  /// or in a last period.
  Names(const Table& table, std::optional<bool> caseMatters)
      : table_(table), caseMatters_(caseMatters) {
    indices_.max_load_factor(0.25F);  // a large graph spends most of its reading in look-ups
  }

  int add(std::string_view name);
  std::optional<int> find(std::string_view name) const;

  int size() const { return static_cast<int>(spellings_.size()); }
  const std::string& operator[](int index) const { return spellings_[index]; }

  /// Each in the plainest of the spellings that the file has for it, or else in the first.
  std::vector<std::string> take();

 private:
  std::string keyOf(std::string_view name) const;
  void refuseTwins() const;

  const Table& table_;
  std::optional<bool> caseMatters_;
  std::unordered_map<std::string, int> indices_;
  std::vector<std::string> spellings_;
  bool hasOddSpellings_ = false;
};

}  // namespace backtrack::tables
