#include "commands.hpp"

#include <backtrack/calls.hpp>
#include <backtrack/problems/sliding_puzzle.hpp>
#include <backtrack/problems/sliding_puzzle/patterns.hpp>

#include <fmt/format.h>

namespace backtrack::cli {
namespace {

struct SlidingInput {
  TileBoard start;
  TileBoard goal;
};

SlidingInput readSlidingInput(const Request& request) {
  const auto read = [&](const std::string& path, int columns) {
    const InputFile file = request.open(path);
    LineReader lines(*file.stream, file.name, maxTileFileBytes, maxTileFileBytes);
    return readTileBoard(lines, columns);
  };
  const TileBoard start = read(request.onlyArgument("FILE"), 0);
  const auto goal = request.value("goal");
  return {start, goal ? read(*goal, start.columns) : start.inOrder()};
}

struct SlidesPrinter {
  SlidingPuzzle start;

  void operator()(std::string& out, const std::vector<int>& moves, Format format) const {
    const std::vector<int> tiles = start.tilesOf(moves);
    if (isJson(format)) {
      out += fmt::format(R"({{"moves":{},"tiles":{}}})", tiles.size(), toJson(tiles));
    } else if (format == Format::compact) {
      out += toText(tiles);
    } else {
      out +=
          fmt::format("moves: {}\ntiles: {}", tiles.size(), tiles.empty() ? "none" : toText(tiles));
    }
  }
};

template <class Puzzle>
Method searchSlides(const SlidingInput& input, const Request& /*request*/) {
  const Puzzle puzzle(input.start, input.goal);
  if (!input.start.canReach(input.goal))
    note("The goal is out of reach: no sliding gives its tiles that order.");
  Method method = search(puzzle, SlidesPrinter{puzzle}, {.blocks = true});
  method.seeksShortest = true;
  return method;
}

/// Whether it goes down paths of any length.
bool wanders(const Request& request) {
  const bool seeksShortest =
      request.uses(Shared::ties) ||
      (!request.counts() && !request.options.solutionLimit && request.k() == 0);
  return !seeksShortest && !usesQueue(request.options.order) && !request.examines();
}

Objection objectToWandering(const SlidingInput& /*input*/, const Request& request) {
  return wanders(request) ? "has paths without end, so it seeks only the shortest" : Objection();
}

/// Whether the Manhattan distance has the answer before pattern databases would be built.
bool isEasy(const SlidingInput& input) {
  constexpr std::uint64_t trialNodes = 2'000'000;
  const SlidingPuzzle puzzle(input.start, input.goal);
  return !isPartial(shortest(puzzle, {.nodeLimit = trialNodes}).status);
}

Names preferredForSlides(const SlidingInput& input, const Request& request) {
  if (request.examines() || usesQueue(request.options.order) || wanders(request))
    return {"remember"};
  return {isEasy(input) ? "manhattan" : "patterns"};
}

}  // namespace

Command slidingPuzzleCommand() {
  constexpr int mostSquaresToWander = 10;
  const std::string node = "a board after some slides";
  return Definition<SlidingInput>{
      .about = {.name = "sliding-puzzle",
                .arguments = "FILE",
                .summary = "Slide the tiles into order, in the fewest moves",
                .examples = {"tiles.txt", "tiles.txt --format json",
                             "tiles.txt --order best-first --stats"},
                .options = {{"goal", "FILE",
                             "The board to reach; by default in order, the blank last"}}},
      .read = readSlidingInput,
      .strategies = {{{"manhattan", "IDA* with the Manhattan distance", node},
                      searchSlides<SlidingPuzzle>,
                      objectToWandering},
                     {{"patterns", "IDA* with pattern databases; for hard boards", node},
                      searchSlides<PatternSlidingPuzzle>,
                      objectToWandering},
                     {{"misplaced", "IDA* with the number of tiles out of place", node},
                      searchSlides<MisplacedSlidingPuzzle>,
                      objectToWandering},
                     {{"remember", "As manhattan, and no path passes a board twice", node},
                      searchSlides<SlidingPuzzleGraph>,
                      [](const SlidingInput& input, const Request& request) {
                        return wanders(request) && input.start.size() > mostSquaresToWander
                                   ? "would fill the memory with one path on so large a board; "
                                     "seek the shortest"
                                   : Objection();
                      }}},
      .identify =
          [](const SlidingInput& input) {
            return fmt::format("{}: {} to {}", input.start.columns, toText(input.start.tiles),
                               toText(input.goal.tiles));
          },
      .prefer = preferredForSlides};
}

}  // namespace backtrack::cli
