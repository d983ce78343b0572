#include "heat_map.hpp"

#include "sheet.hpp"

#include <backtrack/pictures/grid_painter.hpp>
#include <backtrack/problems/queens/questions.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace backtrack::cli {
namespace {

std::uint64_t hottestSquare(const HeatMap& heat) {
  std::uint64_t most = 0;
  for (const auto& row : heat) {
    for (const std::uint64_t solutions : row) most = std::max(most, solutions);
  }
  return most;
}

std::string heatTable(const HeatMap& heat, bool isAligned) {
  const std::size_t width = isAligned ? std::to_string(hottestSquare(heat)).size() : 0;
  std::string text;
  for (const auto& row : heat) {
    text += fmt::format("{:{}}\n", fmt::join(row, " "), width);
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

/// A tint for each square, row by row.
std::vector<pictures::Tint> heatTints(const QueensBoard& board, const HeatMap& heat) {
  const Squares squares = board.variant().squares();
  const Squares forced = board.forcedQueens();
  const auto isGiven = [&forced](Square square) {
    return std::ranges::binary_search(forced, square);
  };
  // A given queen is in every solution, and would leave the other squares one shade.
  const auto isOpen = [&](Square square) { return board.permits(square) && !isGiven(square); };
  std::uint64_t least = UINT64_MAX;
  std::uint64_t most = 0;
  for (const Square square : squares) {
    if (!isOpen(square)) continue;
    least = std::min(least, heat[square.row][square.column]);
    most = std::max(most, heat[square.row][square.column]);
  }

  constexpr double darkShare = 0.65;  // past this, white is easier to read than black
  const auto range = static_cast<double>(std::max<std::uint64_t>(most - least, 1));
  std::vector<pictures::Tint> tints;
  for (const Square square : squares) {
    if (isOpen(square)) {
      const double share = static_cast<double>(heat[square.row][square.column] - least) / range;
      tints.push_back({heatColor(share), share > darkShare ? "#fff" : "#000"});
    } else {
      tints.push_back({isGiven(square) ? "#1d5fb4" : "#70757d", "#fff"});
    }
  }
  return tints;
}

std::string drawHeatMap(const QueensBoard& board, const HeatMap& heat, std::uint64_t total) {
  const QueensVariant& rules = board.variant();
  const auto longestNumber = static_cast<double>(withCommas(hottestSquare(heat)).size());
  Grid grid(rules.rows, rules.columns);
  pictures::GridStyle style{.cellSide = std::max(32.0, 12 + 7 * longestNumber),
                            .letterSize = 11,
                            .thinRule = "#fff",
                            .tints = heatTints(board, heat)};
  for (const Square square : rules.squares()) {
    grid.at(square.row, square.column).text = withCommas(heat[square.row][square.column]);
    style.tintOf.push_back(static_cast<int>(style.tintOf.size()));
    if (!rules.regions.empty()) style.regionOf.push_back(rules.regions.at(square));
  }

  const std::string title = titleOfShape(rules) + ": " + counted(total, "solution");
  std::string legend = "How many have a queen on each square.";
  if (!board.isEmpty() || rules.orbitSize() > 1)
    legend += " Blue is given; gray is blocked or attacked.";
  constexpr double widthOfLegend = 560;
  pictures::Svg svg;
  drawSheetHeading(svg, title, legend);
  const pictures::GridPainter painter(grid, style);
  painter.draw(svg, sheetMargin, sheetHeadingHeight);
  return svg.document(title, std::max(2 * sheetMargin + painter.width(), widthOfLegend),
                      sheetHeadingHeight + painter.height() + sheetMargin);
}

}  // namespace

void refuseRivalsOfHeatMap(const Request& request) {
  if (!request.has("heat-map")) return;
  for (const char* rival :
       {"count", "first", "limit", "nth", "sample", "verify", "seed", "compare"}) {
    if (request.has(rival)) {
      throw std::invalid_argument(fmt::format("--{} cannot be used with --heat-map", rival));
    }
  }
  if (request.has("unique")) {
    throw std::invalid_argument(
        "--unique cannot be used with --heat-map, since the solutions of a class use different "
        "squares");
  }
  if (request.strategy().value_or("tally") != "tally") {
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
