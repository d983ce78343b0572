// The one way to draw a Grid as SVG: the boards in a tree, on a sheet of solutions, or in a heat
// map.
//
//   const backtrack::pictures::GridPainter painter(grid, {.cellSide = 32});
//   painter.draw(svg, 0, 0);
//   const std::string file = svg.document("A board", painter.width(), painter.height());
#pragma once

#include <backtrack/grid.hpp>
#include <backtrack/pictures/svg.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::pictures {

/// A color that cells have whatever their mark, such as that of a region.
struct Tint {
  static constexpr int none = -1;

  std::string fill;
  std::string_view ink = inkColor;
  std::string title{};  ///< shown on pointing at the cells
};

struct GridStyle {
  double cellSide = 14;  ///< the cells of a table with names grow wider to hold their text
  double letterSize = 9;
  double leastLetterSize = 0;  ///< so do those of a board whose text would be smaller than this
  std::string_view ground = "#fff";
  std::string_view thinRule = "#c5ccd6";  ///< between cells that are not checkered, or empty

  std::vector<Tint> tints{};
  std::vector<int> tintOf{};    ///< empty, or for each cell an index of `tints` or `Tint::none`
  std::vector<int> regionOf{};  ///< empty, or a number for each cell; borders run where it changes
  std::vector<CellPosition> framed{};  ///< what inference has just removed
  std::vector<CellPosition> blamed{};  ///< the conflict set of a jump
};

class GridPainter {
 public:
  /// The grid must outlive the painter.
  explicit GridPainter(const Grid& grid, GridStyle style = {});

  double width() const { return xOf(grid_.columns, 0); }
  double height() const { return yOf(grid_.rows, 0); }
  void draw(Svg& svg, double left, double top) const;

 private:
  struct Canvas {
    Svg& svg;
    double left;
    double top;
  };

  // The left edge of a column and the upper edge of a row, past the names.
  double xOf(std::size_t column, double left) const;
  double yOf(std::size_t row, double top) const;
  int tintOf(std::size_t row, std::size_t column) const;

  void drawTints(const Canvas& canvas) const;
  void drawRow(const Canvas& canvas, std::size_t row) const;
  void drawCell(const Canvas& canvas, std::size_t row, std::size_t column) const;
  void drawCellText(Svg& svg, const Cell& cell, std::string_view ink, double x, double y) const;
  void drawRules(const Canvas& canvas) const;
  void drawRegionBorders(const Canvas& canvas) const;
  void drawEdges(const Canvas& canvas) const;

  const Grid& grid_;
  GridStyle style_;
  double nameWidth_ = 0;
  double cellWidth_;
};

}  // namespace backtrack::pictures
