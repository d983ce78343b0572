#include "commands.hpp"

#include <backtrack/problems/input.hpp>
#include <backtrack/problems/knights_tour.hpp>
#include <backtrack/problems/knights_tour/blocks.hpp>
#include <backtrack/problems/knights_tour/pruned.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <stdexcept>

namespace backtrack::cli {
namespace {

struct WantedTour {
  KnightBoard board;
  TourRules rules;
};

WantedTour readWantedTour(const Request& request) {
  const auto [rows, columns] = request.sides(1, KnightBoard::maxSize);
  WantedTour tour{KnightBoard(rows, columns), {.isClosed = request.has("closed")}};
  const auto from = request.value("from");
  if (!from) return tour;
  const std::vector<std::string_view> fields = splitFields(*from);
  if (fields.size() != 2) {
    throw std::invalid_argument("--from must be ROW,COLUMN, such as 1,1, not " + quote(*from));
  }
  const auto row = parseInteger(fields[0], "the row of --from", 1, rows);
  const auto column = parseInteger(fields[1], "the column of --from", 1, columns);
  tour.rules.start = static_cast<int>((row - 1) * columns + column - 1);
  return tour;
}

std::string identifyTour(const WantedTour& tour) {
  const auto& [board, rules] = tour;
  return toText(board.rows()) +
         (board.rows() == board.columns() ? "" : 'x' + toText(board.columns())) +
         (rules.start ? " from " + toText(*rules.start) : "") + (rules.isClosed ? " closed" : "");
}

struct TourPrinter {
  int columns;

  void operator()(std::string& out, const std::vector<int>& path, Format format) const {
    if (format == Format::text) return printNumberedBoard(out, path);
    const bool json = isJson(format);
    if (json) out += "[[";
    for (const int& square : path) {
      if (&square != path.data()) out += json ? "],[" : " ";
      out += fmt::format("{},{}", square / columns + 1, square % columns + 1);
    }
    if (json) out += "]]";
  }

  void printNumberedBoard(std::string& out, const std::vector<int>& path) const {
    std::vector<std::size_t> steps(path.size());
    for (std::size_t step = 0; step < path.size(); ++step) steps[path[step]] = step + 1;
    const std::size_t width = std::to_string(path.size()).size();
    for (int square = 0; square < std::ssize(path); ++square) {
      if (square > 0) out += square % columns == 0 ? '\n' : ' ';
      out += fmt::format("{:{}}", steps[square], width);
    }
  }
};

auto searchTours(KnightsTour::Order order) {
  return [order](const WantedTour& tour, const Request&) {
    return search(KnightsTour(tour.board, tour.rules, order), TourPrinter{tour.board.columns()},
                  {.blocks = true});
  };
}

void noteObstacle(const WantedTour& tour) {
  if (const auto obstacle = tour.board.obstacle(tour.rules.isClosed))
    note("No search is needed: " + *obstacle + '.');
}

Method searchPrunedTours(const WantedTour& tour, const Request& request) {
  if (!request.uses(Shared::compare)) noteObstacle(tour);
  return search(PrunedKnightsTour(tour.board, tour.rules), TourPrinter{tour.board.columns()},
                {.blocks = true});
}

Method joinBlocks(const WantedTour& tour, const Request& /*request*/) {
  return direct([&tour](const Request& request, Output& output) {
    Listing listing(output, request.format);
    const auto path = joinedTour(tour.board, tour.rules);
    std::string text;
    if (path) TourPrinter{tour.board.columns()}(text, *path, request.format);
    path ? listing.add(text) : noteObstacle(tour);
    listing.close();
    if (!path) note("No solution.");
    return path ? Outcome{Status::solutionLimit, {.solutions = 1}} : Outcome{};
  });
}

Names preferTours(const WantedTour& tour, const Request& /*request*/) {
  const auto& [board, rules] = tour;
  if (board.rows() == board.columns() && !rules.isClosed) return {"warnsdorff"};
  constexpr int longestSearched = 8;
  return std::max(board.rows(), board.columns()) > longestSearched ? Names{"blocks", "pruned"}
                                                                   : Names{"pruned"};
}

}  // namespace

Command knightsTourCommand() {
  const std::string node = "a knight's path that visits no square twice";
  return Definition<WantedTour>{
      .about = {.name = "knights-tour",
                .arguments = "N|RxC",
                .summary = "Lead a knight once over every square of a board",
                .examples = {"8 --first", "5 --from 1,1 --count", "100 --first --format compact",
                             "5x6 --closed --count"},
                .options = {{"from", "ROW,COLUMN", "Start here, instead of on every square"},
                            {"closed", "",
                             "End a jump from the start; a tour and its reverse count once"}},
                .takesSize = true},
      .read = readWantedTour,
      .strategies = {{{"warnsdorff", "Fewest onward jumps first, then farthest from the center",
                       node},
                      searchTours(KnightsTour::Order::warnsdorff)},
                     {{"plain", "Jumps in reading order", node},
                      searchTours(KnightsTour::Order::plain)},
                     {{"pruned", "Fewest onward jumps first; stop once a square is cut off", node},
                      searchPrunedTours},
                     {{.name = "blocks",
                       .summary = "One tour, joined from those of small blocks",
                       .node = "",
                       .finds = Finds::onlyOne},
                      joinBlocks}},
      .identify = identifyTour,
      .prefer = preferTours};
}

}  // namespace backtrack::cli
