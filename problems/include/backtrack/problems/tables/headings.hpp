// Tells which column holds what, from a row of headings or from --columns.
//
//   constexpr std::array<backtrack::tables::Role, 2> roles{{{"x", "east"}, {"y", "north"}}};
//   backtrack::tables::Columns::headed({"Y (km)", "East"}, roles).of("x");   // 1
#pragma once

#include <backtrack/problems/tables/table.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace backtrack::tables {

/// What a column may hold.
struct Role {
  std::string_view name;
  std::string_view synonyms;  ///< in lower case, without accents, and with spaces between them
};

/// Whether all of the heading is the role's name or one of its synonyms.
bool isNameFor(const Role& role, std::string_view heading);

class Columns {
 public:
  /// Letter case, accents and a unit in brackets do not matter. A heading such as `Item weight`
  /// has the first of the roles that one of its words names, unless another heading is just that.
  static Columns headed(const Cells& headings, std::span<const Role> roles);

  /// From a list such as `weight,-,value`, in which a dash is a column to ignore. Throws
  /// std::invalid_argument for an unknown or repeated word.
  static Columns listed(std::string_view list, std::span<const Role> roles);

  std::size_t size() const { return roles_.size(); }

  /// None unless just one column has the role.
  std::optional<std::size_t> of(std::string_view role) const;
  bool has(std::string_view role) const;

  /// Empty for a column to ignore.
  std::vector<std::string_view>& roles() { return roles_; }

 private:
  std::vector<std::string_view> roles_;
};

/// Whether the label marks a row or a column of sums or of averages.
bool isTotalLabel(std::string_view label);

/// Whether such a word is a part of it, as in `North Total`.
bool mentionsTotal(std::string_view label);

/// Where spaces separate the cells, `New York 3 4` has a name of two words. Makes one cell of the
/// first `words`, unless there are quotes among them.
void joinLeadingWords(Cells& cells, std::size_t words);

}  // namespace backtrack::tables
