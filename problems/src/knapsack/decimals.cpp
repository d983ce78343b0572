#include "knapsack/decimals.hpp"

#include <backtrack/problems/knapsack/reader.hpp>

#include <algorithm>
#include <optional>

namespace backtrack {
namespace {

constexpr std::int64_t mostDecimals = 18;

/// 1.5 is 15 with one decimal.
struct Decimal {
  std::int64_t digits;
  std::size_t decimals;
};

/// From a number such as `1.50e3`. None if it has too many digits.
std::optional<Decimal> toDecimal(std::string plain) {
  const std::size_t exponentAt = std::min(plain.find('e'), plain.size());
  const std::optional<std::int64_t> exponent =
      exponentAt < plain.size() ? toInteger(std::string_view(plain).substr(exponentAt + 1)) : 0;
  if (!exponent || *exponent < -mostDecimals || *exponent > mostDecimals) return std::nullopt;
  plain.erase(exponentAt);

  const std::size_t point = std::min(plain.find('.'), plain.size());
  std::string digits = '0' + plain.erase(point, 1);
  std::int64_t decimals = static_cast<std::int64_t>(plain.size() - point) - *exponent;
  for (; decimals < 0; ++decimals) digits += '0';
  for (; decimals > 0 && digits.size() > 1 && digits.back() == '0'; --decimals) digits.pop_back();
  const std::optional<std::int64_t> number = toInteger(digits);
  if (!number || *number > maxKnapsackTotal || decimals > mostDecimals) return std::nullopt;
  return Decimal{*number, *number == 0 ? 0 : static_cast<std::size_t>(decimals)};
}

}  // namespace

void detail::dropCurrency(std::vector<PlacedCell>& cells) {
  std::vector<std::string_view> signs{"$", "€", "£", "¥", "￥", "₹", "₩", "₽"};
  for (PlacedCell& cell : cells) {
    const auto isBeside = [&cell](std::string_view sign) {
      return cell.text.starts_with(sign) || cell.text.ends_with(sign);
    };
    const auto found = std::ranges::find_if(signs, isBeside);
    if (found == signs.end()) continue;
    const std::string_view sign = *found;
    signs = {sign};
    const std::size_t start = cell.text.starts_with(sign) ? sign.size() : 0;
    cell.text = trim(cell.text.substr(start, cell.text.size() - sign.size()));
  }
}

detail::ScaledNumbers detail::scaleNumbers(const std::vector<PlacedCell>& cells,
                                           const std::string& what,
                                           const tables::NumberReader& numbers,
                                           const tables::Table& table) {
  ScaledNumbers scaled;
  std::vector<Decimal> exact;
  for (const auto& [text, line] : cells) {
    const std::optional<std::string> plain = numbers.plain(text, line);
    if (!plain || plain->starts_with('-')) {
      table.fail(
          "a " + what + " must be a number of at least 0, such as 12 or 3.75, not " + quote(text),
          line);
    }
    const std::optional<Decimal> number = toDecimal(*plain);
    if (!number) table.fail(quote(text) + " has more digits than the limit of 18", line);
    exact.push_back(*number);
    scaled.decimals = std::max(scaled.decimals, number->decimals);
  }

  __int128_t total = 0;
  for (const Decimal& number : exact) {
    __int128_t value = number.digits;
    for (std::size_t decimals = number.decimals; decimals < scaled.decimals; ++decimals)
      value *= 10;
    total += value;
    if (total > maxKnapsackTotal) {
      table.fail("the " + what + "s add up to more than the limit of 18 digits, of which " +
                 std::to_string(scaled.decimals) + " are decimals; round them");
    }
    scaled.values.push_back(static_cast<std::int64_t>(value));
  }
  return scaled;
}

std::string unscale(std::int64_t scaled, std::size_t decimals) {
  std::string text = std::to_string(scaled);
  if (text.size() <= decimals) text.insert(0, decimals + 1 - text.size(), '0');
  text.insert(text.size() - decimals, ".");
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

}  // namespace backtrack
