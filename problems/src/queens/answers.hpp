// What the checks of a list of answers share, whatever the rules: reading, counting and repeats.
#pragma once

#include "written_board.hpp"

#include <backtrack/problems/queens/verify.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::detail {

/// The valid boards so far, end to end in one string. A std::unordered_set would take five times
/// the memory.
class AnswerList {
 public:
  AnswerList(const LineReader& lines, bool unique) : lines_(lines), unique_(unique) {}

  std::size_t size() const { return ends_.size() - 1; }

  /// Takes a board in a few bytes, or says which one it repeats.
  std::optional<std::string> add(std::string_view board, std::size_t queens);

 private:
  std::string_view boardAt(std::uint32_t number) const;
  std::uint32_t& slotFor(std::string_view board);

  const LineReader& lines_;
  bool unique_;
  std::uint64_t queens_ = 0;
  std::string bytes_;
  std::vector<std::uint32_t> ends_{0};
  std::vector<std::uint32_t> slots_;  // a hash table of the boards' numbers, from 1; 0 is empty
};

struct AnswerRules {
  bool unique;
  bool mayBeBlank;  ///< a solver that failed also leaves an empty file, so most puzzles may not
};

/// Returns the fault of a board that has no flaw, or else adds it to the list.
using AnswerJudge = std::function<std::optional<std::string>(const WrittenBoard&, AnswerList&)>;

QueensVerdict judgeAnswers(LineReader& lines, const BoardForm& form, AnswerRules rules,
                           const AnswerJudge& judge);

}  // namespace backtrack::detail
