// Exact counts of permutations and subsets, with no search.
//
//   backtrack::ItemGroups letters(std::vector{'a', 'a', 'b'});
//   backtrack::countPermutations(letters.counts);   // 3
#pragma once

#include <boost/multiprecision/cpp_int.hpp>

#include <cstddef>
#include <optional>
#include <vector>

namespace backtrack {

using BigCount = boost::multiprecision::cpp_int;

/// `counts` says how often each distinct item occurs. With `size`, exactly that many are chosen.
BigCount countPermutations(const std::vector<std::size_t>& counts,
                           std::optional<std::size_t> size = {});
BigCount countSubsets(const std::vector<std::size_t>& counts, std::optional<std::size_t> size = {});

}  // namespace backtrack
