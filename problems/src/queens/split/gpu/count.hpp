// Counts the solutions of a term on a GPU. The host lists the quarters, and the GPU joins them.
#pragma once

#include <cstdint>

#include "queens/split/lists.hpp"
#include "queens/split/plan/term.hpp"

namespace backtrack::detail::split::gpu {

/// As `Counter::count`, for lists that were made for a device.
std::uint64_t count(const Term& term, Lists& lists);

}  // namespace backtrack::detail::split::gpu
