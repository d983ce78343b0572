// N-Queens as a Problem. It needs the framework alone: g++ -std=c++20 -I framework/include
#include <backtrack/backtrack.hpp>

#include <iostream>

struct Queens {
  int n;
  std::vector<int> queens{};  // the column of the queen in each row so far

  auto candidates() const { return std::views::iota(0, n); }
  void apply(int column) { queens.push_back(column); }
  void undo(int) { queens.pop_back(); }
  bool isComplete() const { return std::ssize(queens) == n; }

  bool allows(int column) const {  // optional: rejects a candidate before it is applied
    for (auto gap = std::ssize(queens); const int other : queens) {
      if (other == column || std::abs(other - column) == gap) return false;
      --gap;
    }
    return true;
  }
};

int main() { std::cout << backtrack::count(Queens{8}, {.threads = 2}).value << '\n'; }
