// Hand-written recursions to compare with. They are compiled apart from the engine, which would
// otherwise change what the compiler inlines in them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace textbook {

using Items = std::vector<int>;

Items upTo(std::size_t n);
std::uint64_t countQueens(int n);

/// These add up the last item of each result: the least that a visitor can do.
std::uint64_t sumOverPermutations(const Items& items);
std::uint64_t sumOverSubsets(const Items& items);

}  // namespace textbook
