#include "tree/tree_layout.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <utility>

namespace backtrack::pictures {
namespace {

/// The left and right edge of each level of a subtree, the deepest level first.
struct Outline {
  struct Edges {
    double left;
    double right;
  };

  std::vector<Edges> levels;
  double shift = 0;  // added to every edge, so that an outline moves in constant time

  Edges& level(std::size_t fromTop) { return levels[levels.size() - 1 - fromTop]; }
};

/// Puts `next` as close to the right of `all` as it fits, and returns how far it has moved. The
/// time is that of the shallower one, which makes the whole layout linear.
double joinOutlines(Outline& all, Outline next) {
  const std::size_t shared = std::min(all.levels.size(), next.levels.size());
  double move = shared == 0 ? 0 : std::numeric_limits<double>::lowest();
  for (std::size_t i = 0; i < shared; ++i) {
    move = std::max(move, all.level(i).right + all.shift - next.level(i).left - next.shift);
  }
  next.shift += move;
  const double gap = next.shift - all.shift;
  if (next.levels.size() > shared) {
    for (std::size_t i = 0; i < shared; ++i) next.level(i).left = all.level(i).left - gap;
    all = std::move(next);
  } else {
    for (std::size_t i = 0; i < shared; ++i) all.level(i).right = next.level(i).right + gap;
  }
  return move;
}

}  // namespace

std::vector<double> placeBoxes(const std::vector<TreeBox>& boxes,
                               const std::vector<double>& widths) {
  std::vector<std::vector<std::size_t>> children(boxes.size());
  for (std::size_t i = 1; i < boxes.size(); ++i) children[boxes[i].parent].push_back(i);

  // From the leaves up, each middle is first measured from the parent's.
  std::vector<double> middles(boxes.size());
  std::vector<Outline> outlines(boxes.size());
  for (std::size_t i = boxes.size(); i-- > 0;) {
    Outline& outline = outlines[i];
    for (const std::size_t child : children[i]) {
      middles[child] = joinOutlines(outline, std::move(outlines[child]));
    }
    const double middle = children[i].empty() ? 0 : middles[children[i].back()] / 2;
    for (const std::size_t child : children[i]) middles[child] -= middle;
    outline.shift -= middle;
    outline.levels.push_back({-widths[i] / 2 - outline.shift, widths[i] / 2 - outline.shift});
  }
  for (const Outline::Edges& edges : outlines[0].levels) {
    middles[0] = std::max(middles[0], -edges.left - outlines[0].shift);
  }
  for (std::size_t i = 1; i < boxes.size(); ++i) middles[i] += middles[boxes[i].parent];
  return middles;
}

}  // namespace backtrack::pictures
