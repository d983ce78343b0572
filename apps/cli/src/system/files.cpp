#include "system/files.hpp"

#include "system/platform/platform.hpp"

#include <filesystem>
#include <stdexcept>
#include <system_error>

namespace backtrack::cli {
namespace {

std::optional<FileIdentity> identityIfRegular(const std::optional<platform::FileNumber>& file) {
  if (!file || !file->isRegular) return std::nullopt;
  return FileIdentity{file->device, file->inode, ""};
}

}  // namespace

std::optional<FileIdentity> identityOf(std::FILE* stream) {
  return identityIfRegular(platform::numberOf(stream));
}

std::optional<FileIdentity> identityOf(const std::string& path) {
  if (const auto file = platform::numberOf(pathOf(path))) return identityIfRegular(file);
  const std::filesystem::path target = pathOf(targetOf(path));
  const auto folder = platform::numberOf(target.parent_path());
  if (!folder)
    return std::nullopt;  // a path that cannot be examined fails later, where it is opened
  return FileIdentity{folder->device, folder->inode, platform::comparableName(target.filename())};
}

std::string targetOf(const std::string& path) {
  constexpr int mostLinks = 40;
  std::filesystem::path target = std::filesystem::absolute(pathOf(path));
  std::error_code ignored;
  for (int links = 0; links < mostLinks && is_symlink(target, ignored); ++links) {
    target = target.parent_path() / read_symlink(target);
  }
  return target.string();
}

FileLock::FileLock(const std::string& guarded) : path_(targetOf(guarded) + ".lock") {
  std::string doubt;
  const auto lock = platform::tryLock(path_, doubt);
  if (!lock) throw std::invalid_argument(guarded + " is in use by another process" + doubt);
  lock_ = *lock;
}

FileLock::~FileLock() { platform::unlock(path_, lock_); }

}  // namespace backtrack::cli
