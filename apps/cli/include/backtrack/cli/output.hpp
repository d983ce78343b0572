// Where results and messages go. Results go to standard output or a file, and a failure to write
// throws std::system_error. Messages go to standard error.
//
//   backtrack::cli::Output output("boards.txt");
//   output.write("...");
//   output.flush();
#pragma once

#include <backtrack/pictures/numbers.hpp>

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <utility>

namespace backtrack::cli {

/// The file is created at the first write or flush, so a run that is refused leaves it alone.
class Output {
 public:
  /// "-" is standard output.
  explicit Output(std::string path) : path_(std::move(path)) {}
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  void write(std::string_view text);
  void flush();

  /// Writes what a format has in place of a result, such as JSON's `null`.
  void writeNoResult(std::string_view text);
  bool hasResult() const { return bytes_ > bytesOfNoResult_; }

  /// Flushes, and waits until the disk has it.
  void sync();

  /// Goes on writing an existing file after its first `bytes`, and drops what follows them.
  void resumeAt(std::uint64_t bytes);

  /// Leaves the file alone: whatever is written from now on goes nowhere.
  void discard();

  const std::string& path() const { return path_; }
  std::uint64_t bytes() const { return bytes_; }

 private:
  std::FILE* file();
  void require(bool succeeded) const;

  std::string path_;
  std::FILE* file_ = nullptr;
  std::uint64_t bytes_ = 0;
  std::uint64_t bytesOfNoResult_ = 0;
  bool isTerminal_ = false;
};

/// The stream that "-", "/dev/stdout" or "/dev/stderr" names; otherwise null.
std::FILE* standardStreamOf(std::string_view path);

/// Throws now if `path` could not be written later, after a long search. Changes no file.
void requireWritable(const std::string& path);

/// Writes one line to standard error. Thread-safe.
void note(std::string_view message);

using pictures::counted;
using pictures::withCommas;

}  // namespace backtrack::cli
