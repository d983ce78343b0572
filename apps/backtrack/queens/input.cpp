#include "input.hpp"

#include "../shared/constraint_options.hpp"
#include "heat_map.hpp"

#include <backtrack/problems/queens/board_file.hpp>
#include <backtrack/problems/queens/obstacle.hpp>
#include <backtrack/problems/queens/verify.hpp>

#include <fmt/format.h>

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

/// Only the strategy `split` has a GPU's kernels, and it only counts.
void refuseRivalsOfGpu(const Request& request) {
  if (!request.has("gpu")) return;
  for (const char* rival : {"heat-map", "verify", "compare"}) {
    if (request.has(rival)) {
      throw std::invalid_argument(fmt::format("--{} cannot be used with --gpu", rival));
    }
  }
  if (request.uses(Shared::estimate)) {
    throw std::invalid_argument(
        "--estimate cannot be used with --gpu, since it times one thread and all threads share the "
        "GPU; --progress predicts the time of a running count");
  }
}

bool statesQueensSize(const Request& request) {
  return !request.arguments.empty() || request.has("regions");
}

QueensBoard readStartingBoard(const Request& request) {
  const QueensVariant rules = readQueensRules(request);
  const auto path = request.value("board");
  if (!path && !statesQueensSize(request)) throw std::invalid_argument("N is missing; see --help");
  if (!path) return QueensBoard(rules);
  const InputFile file = request.open(*path);
  LineReader lines(*file.stream, file.name);
  if (statesQueensSize(request) && rules.rows == 0 && rules.columns == 0) {
    lines.fail("a board without squares has no file; leave N out", 0);
  }
  return readQueensBoard(lines, rules);
}

QueensInput readQueensPuzzle(const Request& request) {
  QueensInput input{readStartingBoard(request), request.has("unique")};
  const auto markAll = [&](std::string_view option, void (QueensBoard::*mark)(Square)) {
    try {
      for (const std::string& text : request.values(option)) {
        (input.board.*mark)(parseSquare(text));
      }
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(fmt::format("--{}: {}", option, error.what()));
    }
  };
  markAll("place", &QueensBoard::place);
  markAll("block", &QueensBoard::block);
  if (input.unique && !input.board.isSymmetric()) {
    throw std::invalid_argument(
        "--unique cannot be used with given queens, blocked squares or regions that break the "
        "symmetry, since a solution's turned or mirrored image may then be no solution");
  }
  return input;
}

/// Without a size, the first board in the file sets it.
QueensVerdict judgeQueensFile(const Request& request, const std::string& path) {
  const auto verify = [&](const auto& puzzle) {
    const InputFile file = request.open(path);
    LineReader lines(*file.stream, file.name, maxAnswerBytes, maxAnswerLineBytes);
    return verifyQueens(lines, puzzle, request.has("unique"));
  };
  const bool hasBoard = statesQueensSize(request) || request.has("board") || request.has("place") ||
                        request.has("block");
  return hasBoard ? verify(readQueensPuzzle(request).board) : verify(readQueensRules(request));
}

int verifyQueensAnswer(const Request& request, Output& output) {
  if (hasConstraintOptions(request)) {
    throw std::invalid_argument(
        "--inference, --variable-order and --value-order cannot be used with --verify");
  }
  refuseTwoStandardInputs(request);
  refuseRivalsOfHeatMap(request);
  refuseRivalsOfGpu(request);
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
      {"gpu", "", "Count on an NVIDIA GPU, in a build with CUDA"},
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
  refuseRivalsOfGpu(request);
  QueensInput input = readQueensPuzzle(request);
  if (request.has("gpu") && !input.board.hasUsualRules()) {
    throw std::invalid_argument("--gpu counts only under the usual rules, on a square board");
  }
  input.heuristics = readHeuristics(request);
  input.obstacle = findObstacle(input.board);
  if (input.obstacle) note("Note: " + *input.obstacle + '.');
  return input;
}

std::string identifyQueensInput(const QueensInput& input) {
  const std::string heuristics = identifyHeuristics(input.heuristics);
  return input.board.identity(input.unique) +
         (heuristics == identifyHeuristics({}) ? "" : ' ' + heuristics);
}

}  // namespace backtrack::cli
