#include "commands.hpp"

#include <backtrack/problems/input.hpp>
#include <backtrack/problems/knights_tour.hpp>

#include <fmt/format.h>

#include <iterator>
#include <stdexcept>

namespace backtrack::cli {
namespace {

struct WantedTour {
  int n = 0;
  std::optional<int> start{};
};

WantedTour readWantedTour(const Request& request) {
  const int n = request.size("N", 1, KnightBoard::maxSize);
  const auto from = request.value("from");
  if (!from) return {n};
  const std::vector<std::string_view> fields = splitFields(*from);
  if (fields.size() != 2) {
    throw std::invalid_argument("--from must be ROW,COLUMN, such as 1,1, not " + quote(*from));
  }
  const auto row = parseInteger(fields[0], "the row of --from", 1, n);
  const auto column = parseInteger(fields[1], "the column of --from", 1, n);
  return {n, static_cast<int>((row - 1) * n + column - 1)};
}

struct TourPrinter {
  int n;

  void operator()(std::string& out, const std::vector<int>& path, Format format) const {
    if (format == Format::text) return printNumberedBoard(out, path);
    const bool json = isJson(format);
    if (json) out += "[[";
    for (const int& square : path) {
      if (&square != path.data()) out += json ? "],[" : " ";
      fmt::format_to(std::back_inserter(out), "{},{}", square / n + 1, square % n + 1);
    }
    if (json) out += "]]";
  }

  void printNumberedBoard(std::string& out, const std::vector<int>& path) const {
    std::vector<std::size_t> steps(path.size());
    for (std::size_t step = 0; step < path.size(); ++step) steps[path[step]] = step + 1;
    const std::size_t width = std::to_string(path.size()).size();
    for (int square = 0; square < n * n; ++square) {
      if (square > 0) out += square % n == 0 ? '\n' : ' ';
      fmt::format_to(std::back_inserter(out), "{:{}}", steps[square], width);
    }
  }
};

auto searchTours(KnightsTour::Order order) {
  return [order](const WantedTour& tour, const Request&) {
    return search(KnightsTour(tour.n, tour.start, order), TourPrinter{tour.n}, {.blocks = true});
  };
}

}  // namespace

Command knightsTourCommand() {
  const std::string node = "a knight's path that visits no square twice";
  return Definition<WantedTour>{
      .about = {.name = "knights-tour",
                .arguments = "N",
                .summary = "Lead a knight once over every square of an N by N board",
                .examples = {"8 --first", "5 --from 1,1 --count", "100 --first --format compact"},
                .options = {{"from", "ROW,COLUMN", "Start here, instead of on every square"}},
                .takesSize = true},
      .read = readWantedTour,
      .strategies = {{{"warnsdorff", "Fewest onward jumps first, then farthest from the center",
                       node},
                      searchTours(KnightsTour::Order::warnsdorff)},
                     {{"plain", "Jumps in reading order", node},
                      searchTours(KnightsTour::Order::plain)}},
      .identify = [](const WantedTour& tour) {
        return toText(tour.n) + (tour.start ? " from " + toText(*tour.start) : "");
      }};
}

}  // namespace backtrack::cli
