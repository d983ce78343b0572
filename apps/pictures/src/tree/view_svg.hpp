// A problem's grid or graph as a small picture, for the boxes of a tree.
#pragma once

#include "tree/drawing.hpp"

#include <backtrack/pictures/svg.hpp>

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
  static constexpr double cellHeight = 14;
  static constexpr double gaugeHeight = 19;
  static constexpr double graphScale = 0.7;

  void drawGrid(Svg& svg, double left, double top) const;
  void drawCell(Svg& svg, std::size_t row, std::size_t column, double x, double y) const;
  void drawGraph(Svg& svg) const;
  bool hasLost(std::size_t row, std::size_t column) const;

  const TreeBox& box_;
  const std::vector<ViewGauge>& gauges_;
  double nameWidth_ = 0;
  double cellWidth_ = cellHeight;
  double figureWidth_ = 0;
  double figureHeight_ = 0;
  double width_ = 0;
};

}  // namespace backtrack::pictures
