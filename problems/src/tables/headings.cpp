#include "tables/unicode.hpp"

#include <backtrack/problems/tables/headings.hpp>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <string>

namespace backtrack::tables {
namespace {

/// `Item_Weight (kg)` has the words `item` and `weight`.
std::vector<std::string> headingWords(std::string_view heading) {
  constexpr std::size_t longest = 200;
  std::string text = heading.size() <= longest ? unaccented(heading) : "";
  text.erase(std::min(text.find_first_of("(["), text.size()));
  std::ranges::replace_if(
      text, [](char c) { return std::string_view("_-.:/=#*").find(c) != std::string_view::npos; },
      ' ');
  const std::vector<std::string_view> words = splitFields(text);
  return {words.begin(), words.end()};
}

std::string joinedWords(std::string_view heading) {
  std::string joined;
  for (const std::string& word : headingWords(heading)) joined += word;
  return joined;
}

bool isWordFor(const Role& role, std::string_view word) {
  if (word == role.name) return true;
  if (role.synonyms.find(word) == std::string_view::npos) return false;
  return std::ranges::count(splitFields(role.synonyms), word) > 0;
}

std::string_view roleNamed(std::string_view heading, std::span<const Role> roles) {
  const std::string joined = joinedWords(heading);
  for (const Role& role : roles) {
    if (isWordFor(role, joined)) return role.name;
  }
  return {};
}

std::string_view roleMentioned(std::string_view heading, std::span<const Role> roles) {
  const std::vector<std::string> words = headingWords(heading);
  // A value per kilogram is neither a value nor a weight.
  constexpr Role ratio{"ratio", "per pro par por density"};
  const auto namesRatio = [&](const std::string& word) { return isWordFor(ratio, word); };
  if (std::ranges::any_of(words, namesRatio)) return {};
  for (const Role& role : roles) {
    const auto names = [&](const std::string& word) { return isWordFor(role, word); };
    if (std::ranges::any_of(words, names)) return role.name;
  }
  return {};
}

}  // namespace

bool isNameFor(const Role& role, std::string_view heading) {
  return isWordFor(role, joinedWords(heading));
}

Columns Columns::headed(const Cells& headings, std::span<const Role> roles) {
  constexpr std::size_t mostColumns = 1000;
  Columns named;
  if (headings.size() > mostColumns) return named;
  for (const std::string_view heading : headings) named.roles_.push_back(roleNamed(heading, roles));
  Columns all = named;
  for (std::size_t column = 0; column < headings.size(); ++column) {
    if (!named.roles_[column].empty()) continue;
    const std::string_view role = roleMentioned(headings[column], roles);
    if (!named.has(role)) all.roles_[column] = role;
  }
  return all;
}

Columns Columns::listed(std::string_view list, std::span<const Role> roles) {
  Columns columns;
  for (const std::string_view word : splitFields(list)) {
    const std::string_view role = roleNamed(word, roles);
    if (word != "-" && (role.empty() || columns.has(role))) {
      std::string known;
      for (const Role& other : roles) known.append(other.name).append(", ");
      throw std::invalid_argument("--columns takes each of " + known +
                                  "at most once, and - for a column to ignore; not " + quote(word));
    }
    columns.roles_.push_back(role);
  }
  return columns;
}

std::optional<std::size_t> Columns::of(std::string_view role) const {
  if (std::ranges::count(roles_, role) != 1) return std::nullopt;
  return std::ranges::find(roles_, role) - roles_.begin();
}

bool Columns::has(std::string_view role) const { return std::ranges::count(roles_, role) > 0; }

bool isTotalLabel(std::string_view label) {
  constexpr Role total{
      "total",
      "totals grandtotal subtotal zwischensumme gesamtsumme gesamtergebnis soustotal 小计 小計 sum "
      "sums σ ∑ summe gesamt insgesamt somme suma soma somma summa "
      "totale totaal totalt razem celkem osszesen toplam yhteensa итого всего сумма 合计 总计 合計 "
      "總計 합계 average avg mean durchschnitt mittelwert moyenne promedio gemiddelde srednia "
      "среднее 平均 평균"};
  return isNameFor(total, label);
}

bool mentionsTotal(std::string_view label) {
  constexpr Role ofPivotTable{"ergebnis", "result итог"};
  const auto namesTotal = [&](const std::string& word) {
    constexpr std::array endings{"小计", "合计", "总计", "汇总", "小計", "合計", "集計"};
    const auto endsWord = [&word](const char* ending) { return word.ends_with(ending); };
    return isTotalLabel(word) || isWordFor(ofPivotTable, word) ||
           std::ranges::any_of(endings, endsWord);
  };
  return std::ranges::any_of(headingWords(label), namesTotal);
}

void joinLeadingWords(Cells& cells, std::size_t words) {
  if (words < 2) return;
  for (std::size_t word = 1; word < words; ++word) {
    if (cells[word - 1].data() + cells[word - 1].size() + 1 != cells[word].data()) return;
  }
  const std::string_view last = cells[words - 1];
  cells[0] = {std::to_address(cells[0].begin()), std::to_address(last.end())};
  cells.erase(cells.begin() + 1, cells.begin() + static_cast<std::ptrdiff_t>(words));
}

}  // namespace backtrack::tables
