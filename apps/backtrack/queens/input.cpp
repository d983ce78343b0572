#include "input.hpp"

#include "../constraint_options.hpp"

#include <backtrack/problems/queens/board_file.hpp>
#include <backtrack/problems/queens/verify.hpp>

#include <fmt/format.h>

#include <optional>
#include <stdexcept>

namespace backtrack::cli {
namespace {

constexpr std::uint64_t maxAnswerBytes = std::uint64_t{1} << 30;
constexpr std::size_t maxAnswerLineBytes = std::size_t{96} << 20;

QueensBoard readStartingBoard(const Request& request) {
  const auto size = [&] { return request.size("N", 0, maxQueensSize); };
  const auto path = request.value("board");
  if (!path) return QueensBoard(size());
  const InputFile file = request.open(*path);
  LineReader lines(*file.stream, file.name);
  QueensBoard board = readQueensBoard(lines);
  if (!request.arguments.empty() && size() != board.size()) {
    lines.fail(fmt::format("the board has size {}, but N is {}; leave N out", board.size(), size()),
               0);
  }
  return board;
}

QueensBoard readMarkedBoard(const Request& request) {
  QueensBoard board = readStartingBoard(request);
  const auto markAll = [&](std::string_view option, void (QueensBoard::*mark)(Square)) {
    try {
      for (const std::string& text : request.values(option)) (board.*mark)(parseSquare(text));
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(fmt::format("--{}: {}", option, error.what()));
    }
  };
  markAll("place", &QueensBoard::place);
  markAll("block", &QueensBoard::block);
  if (request.has("unique") && !board.isEmpty()) {
    throw std::invalid_argument(
        "--unique cannot be used with given queens or blocked squares, which break the symmetry");
  }
  return board;
}

int verifyQueensAnswer(const Request& request, Output& output) {
  if (hasConstraintOptions(request)) {
    throw std::invalid_argument(
        "--inference, --variable-order and --value-order cannot be used with --verify");
  }
  const std::string path = request.value("verify").value_or("");
  if (path == "-" && request.value("board") == "-") {
    throw std::invalid_argument("--board and --verify cannot both read standard input");
  }
  std::optional<QueensBoard> board;
  if (!request.arguments.empty() || request.has("board") || request.has("place") ||
      request.has("block")) {
    board = readMarkedBoard(request);
  }
  const InputFile file = request.open(path);
  LineReader lines(*file.stream, file.name, maxAnswerBytes, maxAnswerLineBytes);
  const auto [validBoards, fault] = verifyQueens(lines, std::move(board), request.has("unique"));
  if (fault) output.write(*fault + '\n');
  if (!fault || validBoards > 0) {
    output.write(counted(validBoards, "valid board") + (fault ? " before it\n" : "\n"));
  }
  return fault ? 1 : 0;
}

}  // namespace

std::vector<Option> queensOptions() {
  return withConstraintOptions(
      {{"place", "SQUARE", "Give a queen, at ROW,COLUMN or as in chess: 4,2 or b4", true},
       {"block", "SQUARE", "Keep queens off this square", true},
       {"board", "FILE", "Read N, queens and blocks from a grid, JSON or a CSPLib .param file"},
       {"unique", "", "Take one solution from each class under rotation and reflection"},
       {.name = "verify",
        .value = "FILE",
        .help = "Check the boards in FILE instead of searching",
        .action = verifyQueensAnswer}});
}

QueensInput readQueensInput(const Request& request) {
  QueensInput input{readMarkedBoard(request), request.has("unique"), readHeuristics(request)};
  if (const auto reason = input.board.contradiction()) note("Note: " + *reason + '.');
  return input;
}

std::string identifyQueensInput(const QueensInput& input) {
  const std::string heuristics = identifyHeuristics(input.heuristics);
  return input.board.identity() + (input.unique ? " unique" : "") +
         (heuristics == identifyHeuristics({}) ? "" : ' ' + heuristics);
}

}  // namespace backtrack::cli
