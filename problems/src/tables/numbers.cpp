#include "real_number.hpp"
#include "tables/readings.hpp"
#include "tables/unicode.hpp"

#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <cmath>

namespace backtrack::tables {
namespace {

std::string_view takeDigits(std::string_view& text) {
  const auto end = std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; });
  const std::string_view digits(text.begin(), end);
  text.remove_prefix(digits.size());
  return digits;
}

bool areDigits(std::string_view text) { return !takeDigits(text).empty() && text.empty(); }

/// Takes the first character if it is one of these.
bool takeOneOf(std::string_view& text, std::string_view wanted) {
  if (text.empty() || wanted.find(text[0]) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

/// The cell as a program would write it, if it is a number with this decimal mark. The other mark,
/// a space or an apostrophe may set off the thousands.
std::optional<std::string> plainWith(DecimalMark mark, std::string_view cell) {
  constexpr std::size_t groupSize = 3;
  const std::string ascii = normalized(cell);
  std::string_view text = ascii;
  std::string plain = text.starts_with('-') ? "-" : "";
  takeOneOf(text, "+-");

  const std::string_view first = takeDigits(text);
  plain += first;
  const bool mayHaveGroups = !first.empty() && first.size() <= groupSize && first[0] != '0';
  bool hasGroups = false;
  while (mayHaveGroups && takeOneOf(text, mark == DecimalMark::point ? ", '" : ". '")) {
    const std::string_view group = takeDigits(text);
    if (group.size() != groupSize) return std::nullopt;
    plain += group;
    hasGroups = true;
  }

  const bool hasMark = takeOneOf(text, mark == DecimalMark::point ? "." : ",");
  const std::string_view decimals = takeDigits(text);
  if (first.empty() && decimals.empty()) return std::nullopt;
  if (hasMark && decimals.empty() && mark == DecimalMark::comma) return std::nullopt;
  if (!decimals.empty()) plain.append(".").append(decimals);

  if (!hasGroups && takeOneOf(text, "eE")) {
    plain += text.starts_with('-') ? "e-" : "e";
    takeOneOf(text, "+-");
    if (!areDigits(text)) return std::nullopt;
    return plain.append(text);
  }
  return text.empty() ? std::optional(plain) : std::nullopt;
}

}  // namespace

bool isNumber(std::string_view cell) {
  return areDigits(cell) || plainWith(DecimalMark::point, cell) ||
         plainWith(DecimalMark::comma, cell);
}

std::optional<std::int64_t> toWhole(std::string_view cell) {
  constexpr double largestExact = 1e15;
  if (const std::optional<std::int64_t> integer = toInteger(cell)) return integer;
  const std::optional<std::string> withPoint = plainWith(DecimalMark::point, cell);
  const std::optional<std::string> withComma = plainWith(DecimalMark::comma, cell);
  if (withPoint && withComma ? withPoint != withComma : !withPoint && !withComma) {
    return std::nullopt;
  }
  const double value = detail::toReal(withPoint ? *withPoint : *withComma).value();
  if (std::abs(value) > largestExact || value != std::trunc(value)) return std::nullopt;
  return static_cast<std::int64_t>(value);
}

NumberReader::NumberReader(const Table& table, const Choices& choices)
    : table_(table), chosen_(choices.decimalMark) {}

void NumberReader::observe(std::string_view cell) {
  if (areDigits(cell)) {
    hasWholeNumbers_ = hasWholeNumbers_ || cell != "0";
    return;
  }
  const bool fitsPoint = plainWith(DecimalMark::point, cell).has_value();
  const bool fitsComma = plainWith(DecimalMark::comma, cell).has_value();
  needsPoint_ = needsPoint_ || (fitsPoint && !fitsComma);
  needsComma_ = needsComma_ || (fitsComma && !fitsPoint);
}

/// For a cell such as 1.184 or 1,184. None if nothing settles it.
std::optional<DecimalMark> NumberReader::markFor(std::string_view cell) const {
  if (needsPoint_ != needsComma_) return needsPoint_ ? DecimalMark::point : DecimalMark::comma;
  // A program that prints three decimals writes no whole number, and no semicolons or tabs, which
  // are the separators of spreadsheets with a decimal comma.
  const bool isFromProgram = !needsComma_ && !hasWholeNumbers_ &&
                             (table_.separator() == "," || table_.separator() == spaces);
  const bool hasPoint = cell.find('.') != std::string_view::npos;
  return isFromProgram && hasPoint ? std::optional(DecimalMark::point) : std::nullopt;
}

std::optional<std::string> NumberReader::plain(std::string_view cell, std::size_t line) const {
  if (areDigits(cell)) return std::string(cell);
  if (chosen_) return plainWith(*chosen_, cell);
  std::optional<std::string> withPoint = plainWith(DecimalMark::point, cell);
  std::optional<std::string> withComma = plainWith(DecimalMark::comma, cell);
  if (!withComma || withPoint == withComma) return withPoint;
  if (!withPoint) return withComma;
  const std::optional<DecimalMark> mark = markFor(cell);
  if (mark) return mark == DecimalMark::point ? withPoint : withComma;
  throw Ambiguity(table_.locate(quote(cell) + " may be " + *withPoint + " or " + *withComma +
                                    "; choose --decimal-mark point or --decimal-mark comma",
                                line));
}

std::optional<double> NumberReader::real(std::string_view cell, std::size_t line) const {
  const std::optional<std::string> text = plain(cell, line);
  return text ? detail::toReal(*text) : std::nullopt;
}

}  // namespace backtrack::tables
