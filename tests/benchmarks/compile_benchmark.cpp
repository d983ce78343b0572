// How long someone who writes a problem waits for the compiler.
#include "suite.hpp"

#include <fmt/format.h>
#include <fmt/os.h>

#include <fstream>
#include <string>

namespace {

/// Compiles the manual's prime ring, with another header and `main`.
void compileRing(const std::string& header, const std::string& main, const std::string& flags) {
  std::ifstream example(BACKTRACK_SOURCE_DIR "/apps/examples/prime_ring.cpp");
  const std::string path = suite::scratchFile().string();
  auto source = fmt::output_file(path);
  source.print("#include <backtrack/{}>\n", header);
  for (std::string line; std::getline(example, line) && !line.starts_with("int main");) {
    if (!line.starts_with("#include <backtrack")) source.print("{}\n", line);
  }
  source.print("int main(int argc, char** argv) {{ {}; }}\n", main);
  source.close();
  suite::process(
      fmt::format("'{0}' -std=c++20 {1} -I '{2}/framework/include' -I '{2}/problems/include' "
                  "-I '{2}/apps/pictures/include' "
                  "-I '{2}/apps/cli/include' -x c++ -c '{3}' -o /dev/null",
                  BACKTRACK_COMPILER, flags, BACKTRACK_SOURCE_DIR, path))();
}

bool addRing(const std::string& name, const std::string& header, const std::string& main) {
  for (const std::string flags : {"-O2", "-O2 -DBACKTRACK_COMPILED"}) {
    suite::add(
        fmt::format("compile the prime ring: {}, {}", name, flags),
        [=] { compileRing(header, main, flags); }, suite::yardstick(), 3);
  }
  return true;
}

bool addCore() {
  const std::string library = fmt::format(
      "'{}' -std=c++20 -O2 -include algorithm -include optional -include ranges -include vector "
      "-x c++ -c /dev/null -o /dev/null",
      BACKTRACK_COMPILER);
  return suite::add(
      "compile the prime ring: core.hpp, -O2",
      [] { compileRing("core.hpp", "return backtrack::count(PrimeRing{10}).value != 96", "-O2"); },
      {"four standard headers", suite::process(library)}, 5);
}

[[maybe_unused]] const bool added =
    addCore() &&
    addRing("count", "backtrack.hpp", "return backtrack::count(PrimeRing{10}).value != 96") &&
    addRing("count with options", "backtrack.hpp",
            "return backtrack::count(PrimeRing{10}, {.threads = 2}).value != 96") &&
    addRing("cli::main", "cli.hpp",
            "return backtrack::cli::main(argc, argv, [](int n) { return PrimeRing{n}; })");

}  // namespace
