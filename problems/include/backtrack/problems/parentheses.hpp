// Every well-formed string of n pairs of parentheses. The smallest useful problem: copy it to
// start your own.
//
//   backtrack::all(backtrack::Parentheses(2)).value;   // "(())", "()()"
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <utility>

namespace backtrack {

/// A move is the next character. The class is final because a derived one would inherit a key that
/// misses its own state.
class Parentheses final {
 public:
  static constexpr bool neverCycles = true;

  explicit Parentheses(std::size_t pairs) : pairs_(pairs) {}

  std::array<char, 2> candidates() const { return {'(', ')'}; }
  bool allows(char next) const { return next == '(' ? opened_ < pairs_ : closed() < opened_; }

  void apply(char next) {
    text_.push_back(next);
    if (next == '(') ++opened_;
  }

  void undo(char last) {
    text_.pop_back();
    if (last == '(') --opened_;
  }

  bool isComplete() const { return closed() == pairs_; }
  const std::string& solution() const { return text_; }

  /// The ways to finish a string do not depend on the order of the characters so far.
  auto stateKey() const { return std::pair(opened_, closed()); }

  std::string describe(char next) const { return next == '(' ? "open" : "close"; }
  std::string explain(char next) const { return next == '(' ? "no pair is left" : "none is open"; }
  std::string view() const { return text_; }
  bool operator==(const Parentheses&) const = default;

 private:
  std::size_t closed() const { return text_.size() - opened_; }

  std::size_t pairs_;
  std::size_t opened_ = 0;
  std::string text_;
};

}  // namespace backtrack
