// A searcher's state as a list of numbers, which is what a snapshot stores.
#pragma once

#include <backtrack/constraints/kernel/atom.hpp>
#include <backtrack/values/task.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace backtrack::csp {

struct WordWriter {
  void number(std::uint64_t word) { words.push_back(word); }
  void value(Value value) { words.push_back(static_cast<std::uint64_t>(value)); }

  template <class Number>
  void list(const std::vector<Number>& numbers) {
    number(numbers.size());
    words.insert(words.end(), numbers.begin(), numbers.end());
  }

  void atom(Atom atom) {
    number(atom.variable.index);
    number(static_cast<std::uint64_t>(atom.relation));
    value(atom.value);
  }

  std::vector<std::uint64_t> words;
};

/// The words may come from a file, so each call throws std::invalid_argument if they do not fit.
class WordReader {
 public:
  explicit WordReader(std::span<const std::uint64_t> words) : rest_(words) {}

  bool isAtEnd() const { return rest_.empty(); }

  std::uint64_t number() {
    detail::requireFit(!rest_.empty());
    const std::uint64_t word = rest_.front();
    rest_ = rest_.subspan(1);
    return word;
  }

  std::uint64_t below(std::uint64_t limit) {
    const std::uint64_t word = number();
    detail::requireFit(word < limit);
    return word;
  }

  bool flag() { return below(2) == 1; }

  /// Reads how many items follow.
  std::size_t count() { return below(rest_.size()); }

  Value value() {
    const auto value = static_cast<Value>(number());
    detail::requireFit(-beyondValues <= value && value <= beyondValues);
    return value;
  }

  std::vector<std::uint64_t> numbers() {
    std::vector<std::uint64_t> list(count());
    for (std::uint64_t& item : list) item = number();
    return list;
  }

  std::vector<Value> values() {
    std::vector<Value> list(count());
    for (Value& item : list) item = value();
    return list;
  }

  Atom atom() {
    constexpr std::uint64_t relationCount = 4;
    const Variable x{static_cast<std::uint32_t>(below(UINT32_MAX))};
    const auto relation = static_cast<Atom::Relation>(below(relationCount));
    return {x, value(), relation};
  }

 private:
  std::span<const std::uint64_t> rest_;
};

}  // namespace backtrack::csp
