#include "system/cores.hpp"

#ifdef __linux__
#include <sched.h>
#endif

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>
#include <thread>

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

}  // namespace

unsigned usableCores(const std::filesystem::path& root) {
  std::int64_t cores = allowedCores();
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string number, controllers, path; std::getline(memberships, number, ':') &&
                                              std::getline(memberships, controllers, ':') &&
                                              std::getline(memberships, path);) {
    if (!controllers.empty() && (',' + controllers + ',').find(",cpu,") == std::string::npos)
      continue;
    for (auto group = std::filesystem::path(path).relative_path();; group = group.parent_path()) {
      cores = std::min(cores, quotaOf(root / "sys/fs/cgroup", group));
      if (group.empty()) break;
    }
  }
  return static_cast<unsigned>(cores);
}

}  // namespace backtrack::cli
