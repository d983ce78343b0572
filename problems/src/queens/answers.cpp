#include "answers.hpp"

#include <algorithm>

namespace backtrack::detail {

std::optional<std::string> AnswerList::add(std::string_view board, std::size_t queens) {
  queens_ += queens;
  if (size() == maxVerifiedBoards || queens_ > maxVerifiedQueens) {
    lines_.fail("the list passes the limit of " + std::to_string(maxVerifiedBoards) +
                " boards or " + std::to_string(maxVerifiedQueens) + " queens");
  }
  if (2 * size() >= slots_.size()) {
    slots_.assign(std::max<std::size_t>(2 * slots_.size(), 64), 0);
    for (std::uint32_t number = 1; number <= size(); ++number) slotFor(boardAt(number)) = number;
  }
  std::uint32_t& slot = slotFor(board);
  if (slot != 0) {
    return "it repeats board " + std::to_string(slot) +
           (unique_ ? ", up to rotation and reflection" : "");
  }
  bytes_ += board;
  ends_.push_back(static_cast<std::uint32_t>(bytes_.size()));
  slot = static_cast<std::uint32_t>(size());
  return std::nullopt;
}

std::string_view AnswerList::boardAt(std::uint32_t number) const {
  return std::string_view(bytes_).substr(ends_[number - 1], ends_[number] - ends_[number - 1]);
}

/// The slot that has this board, or the empty one where it belongs.
std::uint32_t& AnswerList::slotFor(std::string_view board) {
  for (std::size_t at = std::hash<std::string_view>{}(board);; ++at) {
    std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
    if (slot == 0 || boardAt(slot) == board) return slot;
  }
}

QueensVerdict judgeAnswers(LineReader& lines, const BoardForm& form, AnswerRules rules,
                           const AnswerJudge& judge) {
  AnswerList answers(lines, rules.unique);
  QueensVerdict verdict;
  lines.breakLongLinesAfter(']');  // a listing in JSON is one line
  readWrittenBoards(lines, form, [&](const WrittenBoard& written) {
    if (const auto fault = written.flaw ? written.flaw : judge(written, answers)) {
      const std::string number = std::to_string(answers.size() + 1);
      verdict.fault = lines.locate("board " + number + ": " + *fault, written.line);
    }
    return !verdict.fault;
  });
  verdict.validBoards = answers.size();
  if (!verdict.fault && verdict.validBoards == 0 && !rules.mayBeBlank) {
    lines.fail("there is no board to verify", 0);
  }
  return verdict;
}

}  // namespace backtrack::detail
