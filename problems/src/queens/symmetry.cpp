#include <backtrack/problems/queens/symmetry.hpp>

#include <algorithm>
#include <ranges>

namespace backtrack {
namespace {

/// Calls `visit` with a lazy view of each image: the solution or its transpose, flipped top to
/// bottom or not, and left to right or not.
void forEachImage(const Placement& queens, const auto& visit) {
  const auto n = static_cast<int>(queens.size());
  Placement transposed(n);
  for (int row = 0; row < n; ++row) transposed[queens[row]] = row;
  for (const Placement* source : {&queens, &std::as_const(transposed)}) {
    for (const bool flipsRows : {false, true}) {
      for (const bool flipsColumns : {false, true}) {
        visit(std::views::iota(0, n) | std::views::transform([=](int row) {
                const int column = (*source)[flipsRows ? n - 1 - row : row];
                return flipsColumns ? n - 1 - column : column;
              }));
      }
    }
  }
}

}  // namespace

bool isLeastOfClass(const Placement& queens) {
  bool isLeast = true;
  forEachImage(queens, [&](const auto& image) {
    isLeast = isLeast && !std::ranges::lexicographical_compare(image, queens);
  });
  return isLeast;
}

}  // namespace backtrack
