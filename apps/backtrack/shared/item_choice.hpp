// What the permutations and subsets commands share: a list of items, a size, and their printing.
#pragma once

#include <backtrack/cli/command.hpp>

#include <compare>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace backtrack::cli {

/// One word, whatever its text, so that a search moves it cheaply. Equal items share a spelling.
struct Item {
  struct Spelling {
    std::string text;
    std::string json;
  };

  const Spelling* spelling;

  auto operator<=>(const Item&) const = default;
  friend std::ostream& operator<<(std::ostream& out, Item item) {
    return out << item.spelling->text;
  }
};

struct ItemChoice {
  std::shared_ptr<const std::vector<Item::Spelling>> spellings;
  std::vector<Item> items;
  std::optional<std::size_t> size;
};

Option sizeOption();
ItemChoice readItemChoice(const Request& request);
std::string identifyItemChoice(const ItemChoice& choice);
void printItems(std::string& out, const std::vector<Item>& items, Format format);

/// A strategy that searches with the problem P.
template <class P>
Method searchItems(const ItemChoice& choice, const Request& /*request*/) {
  return search(P(choice.items, choice.size), &printItems);
}

/// The strategy `formula`. `count` gets how often each distinct item occurs, and returns digits.
Definition<ItemChoice>::Strategy formulaStrategy(
    std::string (*count)(const std::vector<std::size_t>&, std::optional<std::size_t>));

/// Defaults to `formula` where that will do, and else to `searching`.
std::function<Names(const ItemChoice&, const Request&)> formulaOr(const char* searching);

}  // namespace backtrack::cli
