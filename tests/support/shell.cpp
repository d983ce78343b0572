#include "shell.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace support {

namespace fs = std::filesystem;

Shell::Shell() {
  std::string pattern = fs::temp_directory_path() / "backtrack-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  folder = fs::path(pattern) / "work";
  fs::create_directory(folder);
}

Shell::~Shell() { fs::remove_all(folder.parent_path()); }

Ran Shell::run(const std::string& command) const {
  write("../script", "SOURCE='" BACKTRACK_SOURCE_DIR "' BUILD='" BACKTRACK_BINARY_DIR
                     "'\n"
                     "export CXX='" BACKTRACK_COMPILER
                     "' PATH=${BACKTRACK_STAND_INS:+$BACKTRACK_STAND_INS:}$BUILD/bin:$PATH\n" +
                         command + "\nexit $?\n");
  const std::string line =
      "cd '" + folder.string() + "' && bash ../script </dev/null >../out 2>../err";
  const int status = std::system(line.c_str());
  return {WEXITSTATUS(status), read("../out"), read("../err")};
}

std::string Shell::out(const std::string& command) const {
  const Ran ran = run(command);
  EXPECT_EQ(ran.exitCode, 0) << command << '\n' << ran.err;
  return ran.out;
}

void Shell::expectRefusal(const std::string& command, const std::string& cause) const {
  SCOPED_TRACE(command);
  const Ran ran = run(command);
  EXPECT_EQ(ran.exitCode, 2);
  EXPECT_EQ(ran.out, "");
  EXPECT_THAT(ran.err, testing::HasSubstr(cause));
  EXPECT_EQ(std::ranges::count(ran.err, '\n'), 1) << ran.err;
}

void Shell::write(const std::string& name, const std::string& contents) const {
  std::ofstream(folder / name, std::ios::binary) << contents;
}

}  // namespace support
