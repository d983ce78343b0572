// The prime ring with the classic bug, for the tutorial: undo() forgets to free the number.
#include <backtrack/cli.hpp>

#include <ranges>
#include <vector>

bool isPrime(int number) {
  for (int divisor = 2; divisor * divisor <= number; ++divisor) {
    if (number % divisor == 0) return false;
  }
  return true;
}

struct PrimeRing {
  int n;
  std::vector<int> ring{1};
  std::vector<bool> used = std::vector<bool>(n + 1);

  auto candidates() const { return std::views::iota(2, n + 1); }
  bool allows(int number) const { return !used[number] && isPrime(ring.back() + number); }
  void apply(int number) {
    ring.push_back(number);
    used[number] = true;
  }
  void undo(int) { ring.pop_back(); }
  bool isComplete() const { return std::ssize(ring) == n && isPrime(ring.back() + 1); }
  const std::vector<int>& solution() const { return ring; }
};

int main(int argc, char** argv) {
  return backtrack::cli::main(argc, argv, [](int n) { return PrimeRing{n}; });
}
