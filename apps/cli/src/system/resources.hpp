// How many threads are worth starting, and how much memory their tables may take.
#pragma once

#include <cstddef>
#include <filesystem>

namespace backtrack::cli {

/// The cores that this process may use, within the CPU quotas of its cgroup and those above it.
unsigned usableCores(const std::filesystem::path& root = "/");

/// One for each core, unless they would fill a limited address space.
unsigned defaultThreads();

/// `defaultMemoryLimit`, or half of what the machine, the process's limits or its cgroups allow.
std::size_t defaultTableBytes(const std::filesystem::path& root = "/");

}  // namespace backtrack::cli
