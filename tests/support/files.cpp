#include "files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace support {

std::filesystem::path sourceDir() { return BACKTRACK_SOURCE_DIR; }
std::filesystem::path binaryDir() { return BACKTRACK_BINARY_DIR; }

std::optional<std::filesystem::path> dataDir() {
  const char* path = std::getenv("BACKTRACK_DATA");
  if (path == nullptr || *path == '\0') return std::nullopt;
  return std::filesystem::absolute(path);
}

std::string readFile(const std::filesystem::path& path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return contents.str();
}

}  // namespace support
