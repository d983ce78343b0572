// How many threads are worth starting.
#pragma once

#include <filesystem>

namespace backtrack::cli {

/// The cores that this process may use, within the CPU quotas of its cgroup and those above it.
unsigned usableCores(const std::filesystem::path& root = "/");

}  // namespace backtrack::cli
