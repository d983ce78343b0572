// Arguments, and the paths that the C library takes, are UTF-8 because of utf8.manifest.
#ifdef _WIN32
#include "system/files.hpp"
#include "system/platform/platform.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

namespace backtrack::cli::platform {
namespace {

HANDLE signalArrived = nullptr;
int firstSignal = 0;

HANDLE handleOf(std::FILE* stream) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

/// Windows ends the process as soon as the handler of a closing console returns.
BOOL WINAPI onControl(DWORD event) {
  const bool isKey = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  if (firstSignal == 0) firstSignal = isKey ? SIGINT : SIGTERM;
  SetEvent(signalArrived);
  if (!isKey) Sleep(INFINITE);
  return TRUE;
}

std::optional<FileNumber> numberOfHandle(HANDLE file) {
  if (file == INVALID_HANDLE_VALUE) return std::nullopt;
  BY_HANDLE_FILE_INFORMATION facts{};
  const bool isOnDisk =
      GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &facts);
  return FileNumber{facts.dwVolumeSerialNumber,
                    std::uint64_t{facts.nFileIndexHigh} << 32 | facts.nFileIndexLow,
                    isOnDisk && (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0};
}

std::error_code lastError() { return {static_cast<int>(GetLastError()), std::system_category()}; }

}  // namespace

const char* const nullDevice = "NUL";

bool mayPass(int error) { return error == EACCES; }

void prepareProcess() {
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    DWORD mode = 0;
    if (!GetConsoleMode(handleOf(stream), &mode))
      _setmode(_fileno(stream), _O_BINARY);
    else if (stream != stdin)
      SetConsoleMode(handleOf(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  static const UINT pageBefore = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(pageBefore); });
}

void endAtClosedPipe() {
  constexpr int asAfterSigpipe = 141;
  // A write that the reader leaves halfway may give no error code.
  if (std::ferror(stdout) != 0 && GetFileType(handleOf(stdout)) == FILE_TYPE_PIPE)
    std::_Exit(asAfterSigpipe);
}

void trapSignals() {
  signalArrived = CreateEventW(nullptr, TRUE, FALSE, nullptr);
  if (signalArrived == nullptr || !SetConsoleCtrlHandler(onControl, TRUE))
    throw std::system_error(lastError(), "cannot catch Ctrl-C");
}

int awaitSignal() {
  return WaitForSingleObject(signalArrived, INFINITE) == WAIT_OBJECT_0 ? firstSignal : 0;
}

bool isTerminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handleOf(stream), &mode);
}

std::size_t terminalColumns() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!GetConsoleScreenBufferInfo(handleOf(stderr), &screen)) return 0;
  return static_cast<std::size_t>(screen.srWindow.Right - screen.srWindow.Left + 1);
}

std::uint64_t physicalMemory() {
  MEMORYSTATUSEX memory{};
  memory.dwLength = sizeof memory;
  return GlobalMemoryStatusEx(&memory) ? memory.ullTotalPhys : UINT64_MAX;
}

std::uint64_t addressSpaceLimit() { return UINT64_MAX; }

std::optional<FileNumber> numberOf(const std::filesystem::path& path) {
  const HANDLE file =
      CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                  OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  const std::optional<FileNumber> number = numberOfHandle(file);
  if (number) CloseHandle(file);
  return number;
}

std::optional<FileNumber> numberOf(std::FILE* stream) { return numberOfHandle(handleOf(stream)); }

std::string comparableName(const std::filesystem::path& name) {
  std::wstring letters = name.native();
  return std::filesystem::path(CharLowerW(letters.data())).string();
}

bool mayWrite(const std::filesystem::path& path) { return _waccess(path.c_str(), 2) == 0; }
bool syncToDisk(std::FILE* file) { return _commit(_fileno(file)) == 0; }

/// A file cannot be replaced while `status` or a virus scanner reads it.
void replaceFile(const std::filesystem::path& fresh, const std::filesystem::path& target) {
  for (int tries = 1; !MoveFileExW(fresh.c_str(), target.c_str(),
                                   MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
       ++tries) {
    if (tries == 50) throw std::system_error(lastError());
    Sleep(20);
  }
}

std::optional<std::intptr_t> tryLock(const std::string& path, std::string& /*doubt*/) {
  const HANDLE file = CreateFileW(pathOf(path).c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                                  FILE_FLAG_DELETE_ON_CLOSE, nullptr);
  if (file != INVALID_HANDLE_VALUE) return reinterpret_cast<std::intptr_t>(file);
  const std::error_code error = lastError();
  if (error.value() != ERROR_SHARING_VIOLATION)
    throw std::system_error(error, "cannot write " + path);
  return std::nullopt;
}

void unlock(const std::string& /*path*/, std::intptr_t lock) {
  CloseHandle(reinterpret_cast<HANDLE>(lock));
}

void* loadFunction(const char* /*library*/, const char* /*name*/, std::string& reason) {
  reason = "there is none for Windows";
  return nullptr;
}

}  // namespace backtrack::cli::platform
#endif
