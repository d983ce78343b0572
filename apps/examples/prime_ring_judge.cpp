// Reads sizes until the input ends, and prints the number of prime rings of each.
#include <backtrack/core.hpp>

#include <iostream>
#include <utility>
#include <vector>

bool isPrime(int n) {
  for (int d = 2; d * d <= n; ++d)
    if (n % d == 0) return false;
  return true;
}

struct PrimeRing {
  int n;
  std::vector<int> ring{1};
  unsigned used = 1U << 1;

  auto candidates() const { return std::views::iota(2, n + 1); }
  bool allows(int next) const {
    const bool closes = std::ssize(ring) + 1 < n || isPrime(next + 1);
    return (used >> next & 1) == 0 && isPrime(ring.back() + next) && closes;
  }
  void apply(int next) {
    ring.push_back(next);
    used ^= 1U << next;
  }
  void undo(int next) {
    ring.pop_back();
    used ^= 1U << next;
  }
  bool isComplete() const { return std::ssize(ring) == n; }
  auto stateKey() const { return std::pair(used, ring.back()); }
};

int main() {
  for (int n = 0; std::cin >> n;) std::cout << backtrack::count(PrimeRing{n}).value << '\n';
}
