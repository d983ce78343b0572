#include "input.hpp"

#include "../shared/constraint_options.hpp"
#include "heat_map.hpp"

#include <backtrack/problems/queens/board_file.hpp>
#include <backtrack/problems/queens/obstacle.hpp>
#include <backtrack/problems/queens/variants/verify.hpp>
#include <backtrack/problems/queens/verify.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

namespace backtrack::cli {
namespace {

constexpr std::uint64_t maxAnswerBytes = std::uint64_t{8} << 30;
constexpr std::size_t maxAnswerLineBytes = std::size_t{96} << 20;

void refuseTwoStandardInputs(const Request& request) {
  std::optional<std::string_view> first;
  for (const std::string_view option : {"board", "regions", "verify"}) {
    if (request.value(option) != "-") continue;
    if (first) {
      throw std::invalid_argument(
          fmt::format("--{} and --{} cannot both read standard input", *first, option));
    }
    first = option;
  }
}

bool statesQueensSize(const Request& request) {
  return !request.arguments.empty() || request.has("regions");
}

/// An oblong board is the top left of a square one. A file sets the size of `rules`, if need be.
QueensBoard readStartingBoard(const Request& request, QueensVariant& rules) {
  const int side = std::max(rules.rows, rules.columns);
  const auto path = request.value("board");
  if (!path && !statesQueensSize(request)) throw std::invalid_argument("N is missing; see --help");
  if (!path) return QueensBoard(side);
  const InputFile file = request.open(*path);
  LineReader lines(*file.stream, file.name);
  QueensBoard board = readQueensBoard(lines, rules.rows, rules.columns);
  if (!statesQueensSize(request)) {
    rules.rows = rules.columns = board.size();
  } else if (board.size() != side) {
    lines.fail(fmt::format(fmt::runtime(request.has("regions")
                                            ? "the board has size {}, but the regions have size {}"
                                            : "the board has size {}, but N is {}; leave N out"),
                           board.size(), side),
               0);
  }
  return board;
}

QueensInput readQueensPuzzle(const Request& request) {
  QueensVariant rules = readQueensRules(request);
  QueensInput input{readStartingBoard(request, rules), request.has("unique")};
  const auto markAll = [&](std::string_view option, void (QueensBoard::*mark)(Square)) {
    try {
      for (const std::string& text : request.values(option)) {
        (input.board.*mark)(rules.requireOnBoard(parseSquare(text)));
      }
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(fmt::format("--{}: {}", option, error.what()));
    }
  };
  markAll("place", &QueensBoard::place);
  markAll("block", &QueensBoard::block);
  if (input.unique && (!input.board.isEmpty() || !rules.regions.empty())) {
    throw std::invalid_argument(
        fmt::format("--unique cannot be used with {}, which break the symmetry",
                    rules.regions.empty() ? "given queens or blocked squares" : "regions"));
  }
  if (rules.hasUsualRules()) return input;
  rules.unique = input.unique;
  rules.validate();  // before a huge board's marks are copied
  input.variant = withMarks(std::move(rules), input.board);
  return input;
}

/// Without a size, the first board in the file sets it.
QueensVerdict judgeQueensFile(const Request& request, const std::string& path) {
  std::optional<QueensBoard> board;
  std::optional<QueensVariant> variant;
  if (statesQueensSize(request) || request.has("board") || request.has("place") ||
      request.has("block")) {
    QueensInput input = readQueensPuzzle(request);
    board = std::move(input.board);
    variant = std::move(input.variant);
  } else if (QueensVariant rules = readQueensRules(request);
             rules.queens || !rules.hasUsualRules()) {
    rules.unique = request.has("unique");
    variant = std::move(rules);
  }
  const InputFile file = request.open(path);
  LineReader lines(*file.stream, file.name, maxAnswerBytes, maxAnswerLineBytes);
  if (variant) return verifyQueensVariant(lines, *std::move(variant));
  return verifyQueens(lines, std::move(board), request.has("unique"));
}

int verifyQueensAnswer(const Request& request, Output& output) {
  if (hasConstraintOptions(request)) {
    throw std::invalid_argument(
        "--inference, --variable-order and --value-order cannot be used with --verify");
  }
  refuseTwoStandardInputs(request);
  refuseRivalsOfHeatMap(request);
  const auto [validBoards, fault] = judgeQueensFile(request, request.value("verify").value_or(""));
  if (fault) output.write(*fault + '\n');
  if (!fault || validBoards > 0) {
    output.write(counted(validBoards, "valid board") + (fault ? " before it\n" : "\n"));
  }
  return fault ? 1 : 0;
}

}  // namespace

std::vector<Option> queensOptions() {
  std::vector<Option> options{
      {"place", "SQUARE", "Give a queen, at ROW,COLUMN or as in chess: 4,2 or b4", true},
      {"block", "SQUARE", "Keep queens off this square", true},
      {"board", "FILE", "Read N, queens and blocks from a grid, JSON or a CSPLib .param file"},
      {"unique", "", "Take one solution from each class under rotation and reflection"},
      {"heat-map", "", "Print the number of solutions through each square"},
      {.name = "verify",
       .value = "FILE",
       .help = "Check the boards in FILE instead of searching",
       .action = verifyQueensAnswer}};
  for (Option& option : queensVariantOptions()) options.push_back(std::move(option));
  return withConstraintOptions(std::move(options));
}

QueensInput readQueensInput(const Request& request) {
  refuseTwoStandardInputs(request);
  refuseRivalsOfHeatMap(request);
  QueensInput input = readQueensPuzzle(request);
  input.heuristics = readHeuristics(request);
  input.obstacle = input.variant ? findObstacle(*input.variant) : findObstacle(input.board);
  if (input.obstacle) note("Note: " + *input.obstacle + '.');
  return input;
}

std::string identifyQueensInput(const QueensInput& input) {
  if (input.variant) return input.variant->identity();
  const std::string heuristics = identifyHeuristics(input.heuristics);
  return input.board.identity() + (input.unique ? " unique" : "") +
         (heuristics == identifyHeuristics({}) ? "" : ' ' + heuristics);
}

}  // namespace backtrack::cli
