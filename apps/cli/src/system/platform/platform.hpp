// All that differs between POSIX systems and Windows. Paths and arguments are UTF-8 on both.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>

namespace backtrack::cli::platform {

/// Call first. Standard streams then pass bytes as they are.
void prepareProcess();

/// Call after a failed write. If the reader has gone, as `head` does, the program ends quietly.
void endAtClosedPipe();

/// From now on Ctrl-C and its like do not end the process. Another thread awaits the first one, and
/// gets its number.
void trapSignals();
int awaitSignal();

bool isTerminal(std::FILE* stream);

/// Of standard error; 0 if it is not known.
std::size_t terminalColumns();

/// In bytes, or UINT64_MAX if there is no telling or no limit.
std::uint64_t physicalMemory();
std::uint64_t addressSpaceLimit();

extern const char* const nullDevice;

/// Whether opening a file may fail with this errno just because it is being replaced.
bool mayPass(int error);

struct FileNumber {
  std::uint64_t device;
  std::uint64_t inode;
  bool isRegular;
};

std::optional<FileNumber> numberOf(const std::filesystem::path& path);
std::optional<FileNumber> numberOf(std::FILE* stream);

/// The same for two names of one file that does not exist yet.
std::string comparableName(const std::filesystem::path& name);

/// These two set errno if they return false.
bool mayWrite(const std::filesystem::path& path);
bool syncToDisk(std::FILE* file);

/// After a crash, `target` is the old file or the new one. Throws std::system_error.
void replaceFile(const std::filesystem::path& fresh, const std::filesystem::path& target);

/// Creates the file and holds it, until `unlock` removes it or the process ends. None if another
/// process has it, with any `doubt` about that. Throws std::system_error if it cannot be written.
std::optional<std::intptr_t> tryLock(const std::string& path, std::string& doubt);
void unlock(const std::string& path, std::intptr_t lock);

/// A function of a shared library; or null, with the `reason`.
void* loadFunction(const char* library, const char* name, std::string& reason);

}  // namespace backtrack::cli::platform
