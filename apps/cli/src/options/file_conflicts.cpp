// No two of a run's files may be one, or a result would destroy an input or garble another result.
#include "options/options.hpp"
#include "system/files.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace backtrack::cli {
namespace {

struct WrittenFile {
  std::string role;
  std::optional<FileIdentity> identity;
};

/// A standard stream counts once, however many results go to it.
std::vector<WrittenFile> writtenFiles(const Request& request) {
  std::vector<WrittenFile> files;
  bool usesStandardOutput = !request.uses(Shared::output);
  for (const auto& [option, path] : writtenPaths(request)) {
    if (standardStreamOf(path) == stdout) usesStandardOutput = true;
    if (standardStreamOf(path) == nullptr)
      files.push_back({"--" + nameOf(option), identityOf(path)});
  }
  if (const auto checkpoint = request.value(Shared::checkpoint)) {
    for (const char* ending : {".tmp", ".lock"}) {
      files.push_back({fmt::format("the {} file of --checkpoint", ending),
                       identityOf(targetOf(*checkpoint) + ending)});
    }
  }
  if (usesStandardOutput) files.push_back({"standard output", identityOf(stdout)});
  if (!usesStandardOutput || files.back().identity != identityOf(stderr)) {
    files.push_back({"standard error", identityOf(stderr)});
  }
  return files;
}

}  // namespace

std::map<Shared, std::string> writtenPaths(const Request& request) {
  std::map<Shared, std::string> paths;
  for (const OptionGroup& group : sharedOptions()) {
    for (const SharedOption& option : group.options) {
      if (option.value == "FILE" && request.uses(option.id))
        paths[option.id] = request.value(option.id).value();
    }
  }
  return paths;
}

void refuseSharedFiles(const Request& request) {
  std::vector<std::string> dashes;
  for (const auto& [option, path] : writtenPaths(request)) {
    if (option == Shared::checkpoint && standardStreamOf(path) != nullptr) {
      throw std::invalid_argument("--checkpoint needs a file, not " + path);
    }
    if (path == "-") dashes.push_back(nameOf(option));
  }
  if (dashes.size() > 1) {
    throw std::invalid_argument(
        fmt::format("--{} and --{} name the same file", dashes[0], dashes[1]));
  }
  const std::vector<WrittenFile> files = writtenFiles(request);
  for (auto one = files.begin(); one != files.end(); ++one) {
    for (auto other = one + 1; other != files.end(); ++other) {
      if (!one->identity || one->identity != other->identity) continue;
      throw std::invalid_argument(one->role + " and " + other->role + " name the same file");
    }
  }
}

void refuseOverwriting(const Request& request, const std::string& input) {
  const auto identity = input == "-" ? identityOf(stdin) : identityOf(input);
  for (const WrittenFile& file : writtenFiles(request)) {
    if (!identity || file.identity != identity) continue;
    throw std::invalid_argument(fmt::format("{} would overwrite the input {}", file.role, input));
  }
}

}  // namespace backtrack::cli
