// Where the vertices of a graph go and what they look like, for the drawing and the page alike.
#pragma once

#include <backtrack/graph_view.hpp>
#include <backtrack/pictures/svg.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace backtrack::pictures {

inline constexpr std::size_t maxLaidOutVertices = 300;

/// In points, for names of 12 points.
struct GraphLayout {
  static constexpr double cornerRadius = 11;
  static constexpr double lineHeight = 14;

  struct Spot {
    std::string name;                  ///< plain
    std::vector<std::string> lines{};  ///< of the name
    double halfWidth = cornerRadius;
    double halfHeight = cornerRadius;
    double x = 0;
    double y = 0;
  };

  std::vector<Spot> spots;
  double width = 0;
  double height = 0;
};

/// Lays a graph out anew only when its names change.
class GraphLayouts {
 public:
  const std::shared_ptr<const GraphLayout>& of(const GraphView& graph);

 private:
  std::vector<std::string> names_;
  std::shared_ptr<const GraphLayout> layout_;
};

/// For a color from 1. The first ones differ in lightness, and a picture prints the number too.
Paint paintOf(int color);

}  // namespace backtrack::pictures
