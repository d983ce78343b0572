// Checks someone's answer to a queens puzzle. Under the usual rules it takes linear time.
//
//   backtrack::findFault({1, 3, 0, 2}, backtrack::QueensBoard(4));   // none
//   backtrack::LineReader lines(stream, "answer.txt");
//   auto [validBoards, fault] = backtrack::verifyQueens(lines, backtrack::QueensBoard(8));
#pragma once

#include <backtrack/problems/input.hpp>
#include <backtrack/problems/queens/board.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace backtrack {

inline constexpr int maxVerifiedSize = 10'000'000;

/// A list is kept in memory, to find repeats.
inline constexpr std::uint64_t maxVerifiedBoards = 20'000'000;
inline constexpr std::uint64_t maxVerifiedQueens = 320'000'000;

/// Why `queens` is not a solution of `board`. It does not ask whether fewer queens could dominate.
std::optional<std::string> findFault(std::span<const Square> queens, const QueensBoard& board);
std::optional<std::string> findFault(const Placement& queens, const QueensBoard& board);
std::optional<std::string> findFault(const Squares& queens, const QueensVariant& variant);

struct QueensVerdict {
  std::uint64_t validBoards = 0;       ///< before the fault, if there is one
  std::optional<std::string> fault{};  ///< the first, with its file and line
};

/// Reads boards in any format that the `queens` command prints. With `unique`, a turned or mirrored
/// board counts as a repeat. Text that is no board at all throws std::invalid_argument.
QueensVerdict verifyQueens(LineReader& lines, const QueensBoard& board, bool unique = false);

/// If the variant has no rows and no columns, the first board sets the size of a square one.
QueensVerdict verifyQueens(LineReader& lines, const QueensVariant& variant = {},
                           bool unique = false);

}  // namespace backtrack
