// N-Queens as it is usually taught, with no framework: where the tutorial starts.
#include <cstdlib>
#include <iostream>
#include <vector>

constexpr int n = 8;
std::vector<int> queens;  // the column of the queen in each row so far
int total = 0;

bool isSafe(int column) {
  const int row = static_cast<int>(queens.size());
  for (int above = 0; above < row; ++above) {
    if (queens[above] == column || std::abs(queens[above] - column) == row - above) return false;
  }
  return true;
}

void solve() {
  if (queens.size() == n) {  // isComplete
    ++total;
    return;
  }
  for (int column = 0; column < n; ++column) {  // candidates
    if (!isSafe(column)) continue;              // allows
    queens.push_back(column);                   // apply
    solve();
    queens.pop_back();  // undo
  }
}

int main() {
  solve();
  std::cout << total << '\n';
}
