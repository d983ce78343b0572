#include "heat_map.hpp"

#include <backtrack/problems/queens/questions.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace backtrack::cli {
namespace {

std::uint64_t hottestSquare(const HeatMap& heat) {
  std::uint64_t most = 0;
  for (const auto& row : heat) most = std::max(most, std::ranges::max(row));
  return most;
}

std::string heatTable(const HeatMap& heat, bool isAligned) {
  const std::size_t width = isAligned ? std::to_string(hottestSquare(heat)).size() : 0;
  std::string text;
  for (const auto& row : heat) {
    for (const std::uint64_t solutions : row) text += fmt::format("{:{}} ", solutions, width);
    text.back() = '\n';
  }
  return text;
}

/// From pale yellow at 0 to dark red at 1.
std::string heatColor(double share) {
  const auto mix = [share](int pale, int dark) {
    return std::lround(pale + share * (dark - pale));
  };
  return fmt::format("#{:02x}{:02x}{:02x}", mix(255, 150), mix(244, 20), mix(200, 20));
}

std::string drawHeatMap(const QueensBoard& board, const HeatMap& heat, std::uint64_t total) {
  const int n = board.size();
  // A given queen is in every solution, and would leave the other squares one shade.
  std::uint64_t least = total;
  std::uint64_t most = 0;
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      if (!board.permits({row, column}) || board.givens().contains({row, column})) continue;
      least = std::min(least, heat[row][column]);
      most = std::max(most, heat[row][column]);
    }
  }
  constexpr int margin = 24;
  constexpr int top = 64;
  const int side = std::max(32, 12 + 7 * static_cast<int>(withCommas(hottestSquare(heat)).size()));
  const int width = std::max(2 * margin + n * side, 520);
  const int height = top + n * side + margin;
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="11">
<title>N = {2}: {3}</title>
<rect width="{0}" height="{1}" fill="#fff"/>
<text x="{4}" y="28" font-size="16">N = {2}: {3}</text>
<text x="{4}" y="48" font-size="12">How many have a queen on each square.{5}</text>
<g text-anchor="middle">
)",
      width, height, n, counted(total, "solution"), margin,
      board.isEmpty() ? "" : " Blue is given; gray is blocked or attacked.");
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      const std::uint64_t solutions = heat[row][column];
      std::string fill = board.givens().contains({row, column}) ? "#1d5fb4" : "#70757d";
      double share = 1;
      if (board.permits({row, column}) && !board.givens().contains({row, column})) {
        share = static_cast<double>(solutions - least) /
                static_cast<double>(std::max<std::uint64_t>(most - least, 1));
        fill = heatColor(share);
      }
      const int x = margin + column * side;
      const int y = top + row * side;
      svg += fmt::format(
          R"(<rect x="{0}" y="{1}" width="{2}" height="{2}" fill="{3}" stroke="#fff"/><text x="{4}" y="{5}" fill="{6}">{7}</text>
)",
          x, y, side, fill, x + side / 2, y + side / 2 + 4, share > 0.65 ? "#fff" : "#000",
          withCommas(solutions));
    }
  }
  return svg + "</g>\n</svg>\n";
}

}  // namespace

void refuseRivalsOfHeatMap(const Request& request) {
  if (!request.has("heat-map")) return;
  for (const char* rival :
       {"count", "first", "limit", "nth", "sample", "verify", "unique", "seed", "compare"}) {
    if (request.has(rival)) {
      throw std::invalid_argument(fmt::format("--{} cannot be used with --heat-map", rival));
    }
  }
  if (request.strategy.value_or("tally") != "tally") {
    throw std::invalid_argument("only the strategy tally has --heat-map; leave out --strategy");
  }
}

Outcome printHeatMap(const QueensBoard& board, const Request& request, Output& output) {
  const auto [heat, status, statistics] = queensHeatMap(board, request.options);
  if (isPartial(status)) {
    output.writeNoResult(isJson(request.format) ? "null\n" : "");
  } else if (isJson(request.format)) {
    output.write(nlohmann::json(heat).dump() + '\n');
  } else {
    output.write(request.format == Format::svg ? drawHeatMap(board, heat, statistics.solutions)
                                               : heatTable(heat, request.format == Format::text));
  }
  return {status, statistics};
}

}  // namespace backtrack::cli
