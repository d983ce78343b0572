#ifndef _WIN32
#include "system/platform/platform.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <system_error>

namespace backtrack::cli::platform {
namespace {

std::array<int, 2> wakeUp{};  // a pipe: writing to it is all that a handler may safely do
std::atomic<bool> hasSignal = false;

void onSignal(int signal) {
  const int error = errno;
  const auto number = static_cast<char>(signal);
  if (!hasSignal.exchange(true)) {
    [[maybe_unused]] const auto written = write(wakeUp[1], &number, 1);
  }
  errno = error;
}

std::optional<FileNumber> numberIf(int result, const struct stat& file) {
  if (result != 0) return std::nullopt;
  return FileNumber{static_cast<std::uint64_t>(file.st_dev), file.st_ino, S_ISREG(file.st_mode)};
}

}  // namespace

const char* const nullDevice = "/dev/null";

bool mayPass(int /*error*/) { return false; }

void prepareProcess() {
  (void)std::signal(SIGPIPE, SIG_DFL);  // a closed pipe ends the program quietly
  (void)std::signal(SIGXFSZ, SIG_IGN);  // a file that may not grow is a failed write like any other
}

void endAtClosedPipe() {}  // SIGPIPE has done it

void trapSignals() {
  if (pipe(wakeUp.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  struct sigaction action{};
  action.sa_handler = onSignal;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGUSR1}) {
    struct sigaction before{};
    sigaction(signal, &action, &before);
    if (signal == SIGHUP && before.sa_handler == SIG_IGN)
      sigaction(signal, &before, nullptr);  // nohup
  }
}

int awaitSignal() {
  unsigned char number = 0;
  return read(wakeUp[0], &number, 1) == 1 ? number : 0;
}

bool isTerminal(std::FILE* stream) { return isatty(fileno(stream)) == 1; }

std::size_t terminalColumns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

std::uint64_t physicalMemory() {
  const long pages = sysconf(_SC_PHYS_PAGES);
  return pages > 0 ? static_cast<std::uint64_t>(pages) * sysconf(_SC_PAGESIZE) : UINT64_MAX;
}

std::uint64_t addressSpaceLimit() {
  std::uint64_t bytes = UINT64_MAX;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
      bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
  }
  return bytes;
}

std::optional<FileNumber> numberOf(const std::filesystem::path& path) {
  struct stat file{};
  return numberIf(stat(path.c_str(), &file), file);
}

std::optional<FileNumber> numberOf(std::FILE* stream) {
  struct stat file{};
  return numberIf(fstat(fileno(stream), &file), file);
}

std::string comparableName(const std::filesystem::path& name) { return name; }

bool mayWrite(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }
bool syncToDisk(std::FILE* file) { return fsync(fileno(file)) == 0; }

void replaceFile(const std::filesystem::path& fresh, const std::filesystem::path& target) {
  std::filesystem::rename(fresh, target);
  // The new name is on the disk only once its folder is.
  if (const int folder = open(target.parent_path().c_str(), O_RDONLY); folder >= 0) {
    fsync(folder);
    close(folder);
  }
}

/// On a file system without locks, creating the file is the lock.
std::optional<std::intptr_t> tryLock(const std::string& path, std::string& doubt) {
  while (true) {
    int file = open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    const bool isNew = file >= 0;
    if (!isNew && errno == EEXIST) file = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0) throw std::system_error(errno, std::generic_category(), "cannot write " + path);
    const int refusal = flock(file, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
    if (refusal == EWOULDBLOCK || (refusal != 0 && !isNew)) {
      close(file);
      if (refusal != EWOULDBLOCK) {
        doubt =
            ", or by one that was killed, which a file system without locks cannot tell; if none "
            "runs, delete " +
            path;
      }
      return std::nullopt;
    }
    // The last holder may have removed the file between our open and our lock.
    struct stat status{};
    if (fstat(file, &status) != 0 || status.st_nlink > 0) return file;
    close(file);
  }
}

void unlock(const std::string& path, std::intptr_t lock) {
  unlink(path.c_str());
  close(static_cast<int>(lock));
}

/// Found through the program's run path. Global, because MPI loads modules of its own.
void* loadFunction(const char* library, const char* name, std::string& reason) {
  void* module = dlopen(library, RTLD_NOW | RTLD_GLOBAL);
  void* function = module != nullptr ? dlsym(module, name) : nullptr;
  if (function == nullptr) reason = dlerror();
  return function;
}

}  // namespace backtrack::cli::platform
#endif
