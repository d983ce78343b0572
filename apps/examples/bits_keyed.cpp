// The smallest whole program, as shown in the README.
#include <backtrack/cli.hpp>

struct Bits {  // strings of n bits with no two ones in a row
  std::size_t n;
  std::vector<int> bits{};

  std::vector<int> candidates() const {
    return !bits.empty() && bits.back() == 1 ? std::vector{0} : std::vector{0, 1};
  }
  void apply(int bit) { bits.push_back(bit); }
  void undo(int) { bits.pop_back(); }
  bool isComplete() const { return bits.size() == n; }
  auto stateKey() const { return std::pair(bits.size(), !bits.empty() && bits.back() == 1); }
};

int main(int argc, char** argv) {
  return backtrack::cli::main(argc, argv, [](std::size_t n) { return Bits{n}; });
}
