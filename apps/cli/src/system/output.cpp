#include "system/files.hpp"
#include "system/platform/platform.hpp"
#include "system/terminal.hpp"

#include <backtrack/cli/output.hpp>

#include <cerrno>
#include <filesystem>
#include <system_error>

namespace backtrack::cli {

Output::~Output() {
  if (file_ != nullptr && file_ != stdout && file_ != stderr)
    (void)std::fclose(file_);  // `flush` reports failures
}

void Output::write(std::string_view text) {
  std::FILE* to = file();
  if (text.empty()) return;
  if (isTerminal_) clearStatusLine();
  require(std::fwrite(text.data(), 1, text.size(), to) == text.size());
  bytes_ += text.size();
}

void Output::writeNoResult(std::string_view text) {
  write(text);
  bytesOfNoResult_ += text.size();
}

void Output::flush() { require(std::fflush(file()) == 0); }

void Output::sync() {
  flush();
  require(platform::syncToDisk(file_));
}

void Output::resumeAt(std::uint64_t bytes) {
  file_ = std::fopen(path_.c_str(), "ab");
  require(file_ != nullptr);
  std::filesystem::resize_file(pathOf(path_), bytes);
  bytes_ = bytes;
}

void Output::discard() { path_ = platform::nullDevice; }

std::FILE* Output::file() {
  if (file_ == nullptr) {
    file_ = standardStreamOf(path_);
    if (file_ == nullptr) file_ = std::fopen(path_.c_str(), "wb");
    require(file_ != nullptr);
    isTerminal_ = platform::isTerminal(file_);
  }
  return file_;
}

void Output::require(bool succeeded) const {
  if (succeeded) return;
  const int cause = errno;
  platform::endAtClosedPipe();
  throw std::system_error(cause, std::generic_category(),
                          "cannot write " + (path_ == "-" ? "to standard output" : path_));
}

std::FILE* standardStreamOf(std::string_view path) {
  return path == "-" || path == "/dev/stdout" ? stdout : path == "/dev/stderr" ? stderr : nullptr;
}

void requireWritable(const std::string& path) {
  if (standardStreamOf(path) != nullptr) return;
  if (std::filesystem::is_directory(pathOf(path))) {
    throw std::system_error(std::make_error_code(std::errc::is_a_directory),
                            "cannot write " + path);
  }
  const auto folder = std::filesystem::absolute(pathOf(path)).parent_path();
  if (!platform::mayWrite(std::filesystem::exists(pathOf(path)) ? pathOf(path) : folder)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path);
  }
}

}  // namespace backtrack::cli
