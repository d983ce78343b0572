#include "system/resources.hpp"

#include "system/platform/platform.hpp"

#include <backtrack/options.hpp>

#ifdef __linux__
#include <sched.h>
#endif

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

namespace backtrack::cli {
namespace {

std::int64_t allowedCores() {
#ifdef __linux__
  // Slurm, mpirun and taskset narrow this set.
  if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(std::thread::hardware_concurrency(), 1U);
}

/// Version 2 of cgroups has both numbers in one file. "max" or -1 means that there is no quota.
std::int64_t quotaOf(const std::filesystem::path& groups, const std::filesystem::path& group) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  std::ifstream(groups / group / "cpu.max") >> quota >> period;
  std::ifstream(groups / "cpu" / group / "cpu.cfs_quota_us") >> quota;
  std::ifstream(groups / "cpu" / group / "cpu.cfs_period_us") >> period;
  return quota > 0 && period > 0 ? (quota + period - 1) / period : INT64_MAX;
}

/// Version 1 of cgroups has the last of these files. "max" means that there is no limit.
std::uint64_t memoryOf(const std::filesystem::path& groups, const std::filesystem::path& group) {
  std::uint64_t least = UINT64_MAX;
  for (const auto& file : {groups / group / "memory.max", groups / group / "memory.high",
                           groups / "memory" / group / "memory.limit_in_bytes"}) {
    std::uint64_t bytes = 0;
    if (std::ifstream(file) >> bytes) least = std::min(least, bytes);
  }
  return least;
}

/// The process's cgroups that may have this controller, and all those above them.
std::vector<std::filesystem::path> cgroupsWith(const std::string& controller,
                                               const std::filesystem::path& root) {
  std::vector<std::filesystem::path> groups;
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string number, controllers, path; std::getline(memberships, number, ':') &&
                                              std::getline(memberships, controllers, ':') &&
                                              std::getline(memberships, path);) {
    const bool isListed =
        (',' + controllers + ',').find(',' + controller + ',') != std::string::npos;
    if (!controllers.empty() && !isListed) continue;
    groups.push_back(std::filesystem::path(path).relative_path());
    while (!groups.back().empty()) groups.push_back(groups.back().parent_path());
  }
  return groups;
}

}  // namespace

unsigned usableCores(const std::filesystem::path& root) {
  std::int64_t cores = allowedCores();
  for (const std::filesystem::path& group : cgroupsWith("cpu", root))
    cores = std::min(cores, quotaOf(root / "sys/fs/cgroup", group));
  return static_cast<unsigned>(cores);
}

unsigned defaultThreads() {
  // For each thread, the GNU C library sets aside a stack of 8 MiB and a heap of 64 MiB.
  constexpr std::uint64_t bytesPerThread = std::uint64_t{72} << 20;
  const std::uint64_t fitting = platform::addressSpaceLimit() / 2 / bytesPerThread;
  return static_cast<unsigned>(
      std::clamp<std::uint64_t>(fitting, 1, std::min(usableCores(), maxThreads)));
}

std::size_t defaultTableBytes(const std::filesystem::path& root) {
  std::uint64_t bytes = std::min(platform::physicalMemory(), platform::addressSpaceLimit());
  for (const std::filesystem::path& group : cgroupsWith("memory", root))
    bytes = std::min(bytes, memoryOf(root / "sys/fs/cgroup", group));
  return static_cast<std::size_t>(std::min<std::uint64_t>(bytes / 2, defaultMemoryLimit));
}

}  // namespace backtrack::cli
