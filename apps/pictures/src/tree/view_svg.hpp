// A problem's grid or graph as a small picture, for the boxes of a tree.
#pragma once

#include "tree/drawing.hpp"

#include <backtrack/pictures/grid_painter.hpp>
#include <backtrack/pictures/svg.hpp>

#include <optional>
#include <vector>

namespace backtrack::pictures {

class ViewPicture {
 public:
  /// Of a box with a grid or a graph.
  explicit ViewPicture(const TreeBox& box);

  double width() const { return width_; }
  double height() const {
    return figureHeight_ + gaugeHeight * static_cast<double>(gauges_.size());
  }
  void draw(Svg& svg, double left, double top) const;

 private:
  static constexpr double gaugeHeight = 19;
  static constexpr double graphScale = 0.85;  // a name keeps 10 of its 12 points

  void drawGraph(Svg& svg) const;
  void drawGraphEdges(Svg& svg) const;
  void drawVertex(Svg& svg, std::size_t index) const;

  const TreeBox& box_;
  const std::vector<ViewGauge>& gauges_;
  std::optional<GridPainter> gridPainter_;
  double figureWidth_ = 0;
  double figureHeight_ = 0;
  double width_ = 0;
};

}  // namespace backtrack::pictures
