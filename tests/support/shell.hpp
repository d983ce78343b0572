// Runs the built programs as a user would: from a shell, in a folder of the test's own.
#pragma once

#include "files.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>

namespace support {

struct Ran {
  int exitCode;
  std::string out;
  std::string err;
};

/// A fixture with an empty folder, in which commands run with the built programs on the PATH.
/// They also see $SOURCE, $BUILD and $CXX. The programs of the folder $BACKTRACK_STAND_INS come
/// first.
class Shell : public testing::Test {
 protected:
  Shell();
  ~Shell() override;

  /// A command that a signal ends has the exit code 128 + signal.
  Ran run(const std::string& command) const;

  /// The standard output of a command that is expected to succeed.
  std::string out(const std::string& command) const;

  /// Expects exit code 2, no output, and one line of error that contains `cause`.
  void expectRefusal(const std::string& command, const std::string& cause) const;

  void write(const std::string& name, const std::string& contents) const;
  std::string read(const std::string& name) const { return readFile(folder / name); }

  std::filesystem::path folder;
};

}  // namespace support
