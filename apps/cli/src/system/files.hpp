// Tells files apart by what they are, whatever they are called, and locks them.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>

namespace backtrack::cli {

/// From UTF-8, which a plain string is not taken to be on Windows.
inline std::filesystem::path pathOf(const std::string& text) {
  return std::u8string(text.begin(), text.end());
}

/// A regular file's inode or, for one that does not exist yet, its folder's and its name.
struct FileIdentity {
  std::uint64_t device;
  std::uint64_t inode;
  std::string name;

  bool operator==(const FileIdentity&) const = default;
};

/// None for a pipe, a terminal or the like, where one writer destroys nothing of another's.
std::optional<FileIdentity> identityOf(const std::string& path);
std::optional<FileIdentity> identityOf(std::FILE* stream);

/// The absolute path that writing to `path` would create or change, also through a dangling link.
std::string targetOf(const std::string& path);

/// Holds FILE.lock, since FILE itself is replaced at each save. The system frees the lock of a
/// process that is killed.
class FileLock {
 public:
  explicit FileLock(const std::string& guarded);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  std::string path_;
  std::intptr_t lock_ = 0;
};

}  // namespace backtrack::cli
