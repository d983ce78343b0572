// Places the boxes of a tree side by side: none overlaps another, a parent is centered over its
// children, and a shallow subtree tucks in above the lower levels of its neighbor.
#pragma once

#include "tree/drawing.hpp"

#include <vector>

namespace backtrack::pictures {

/// The middle of each box. `widths` include the gaps, and no box reaches left of zero.
std::vector<double> placeBoxes(const std::vector<TreeBox>& boxes,
                               const std::vector<double>& widths);

}  // namespace backtrack::pictures
