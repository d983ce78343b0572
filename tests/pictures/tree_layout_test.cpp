#include "tree/tree_layout.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>

namespace backtrack::pictures {
namespace {

TEST(TreeLayout, NoBoxOverlapsAnotherAndParentsAreCentered) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::vector<TreeBox> boxes(60);
    std::vector<double> widths(boxes.size());
    std::vector<std::size_t> path{0};
    std::map<std::size_t, std::vector<std::size_t>> children;
    for (double& width : widths) width = static_cast<double>(10 + random() % 90);
    for (std::size_t i = 1; i < boxes.size(); ++i) {
      path.resize(path.size() - std::min<std::size_t>(random() % 3, path.size() - 1));
      boxes[i].depth = path.size();
      boxes[i].parent = path.back();
      children[path.back()].push_back(i);
      path.push_back(i);
    }
    const std::vector<double> middles = placeBoxes(boxes, widths);
    std::vector<double> rightEdges(boxes.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      ASSERT_GE(middles[i] - widths[i] / 2, rightEdges[boxes[i].depth] - 1e-6);
      rightEdges[boxes[i].depth] = middles[i] + widths[i] / 2;
    }
    for (const auto& [parent, own] : children) {
      ASSERT_NEAR(middles[parent], (middles[own.front()] + middles[own.back()]) / 2, 1e-6);
    }
  }
}

}  // namespace
}  // namespace backtrack::pictures
