// The libFuzzer target for the parser that BACKTRACK_FUZZ names.
#include "parsers.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <stdexcept>

namespace {

const fuzzing::Parser* chosen = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer looks for these names

/// Puts the parser's samples in a corpus folder beside the program, and adds that to the arguments.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const char* name = std::getenv("BACKTRACK_FUZZ");
  const auto& parsers = fuzzing::parsers();
  const auto found =
      std::ranges::find(parsers, name != nullptr ? name : "", &fuzzing::Parser::name);
  if (found == parsers.end()) {
    std::cerr << "Set BACKTRACK_FUZZ to one of:\n";
    for (const fuzzing::Parser& parser : parsers) std::cerr << parser.name << '\n';
    std::exit(2);
  }
  chosen = &*found;

  static std::vector<char*> arguments(*argv, *argv + *argc);
  if (std::any_of(arguments.begin() + 1, arguments.end(),
                  [](char* word) { return *word != '-'; })) {
    return 0;  // the caller has given inputs
  }
  static std::string corpus = arguments[0] + ("-corpus/" + chosen->name);
  std::filesystem::create_directories(corpus);
  for (std::size_t i = 0; i < chosen->samples.size(); ++i) {
    std::ofstream(corpus + "/sample-" + std::to_string(i)) << chosen->samples[i];
  }
  arguments.insert(arguments.end(), {corpus.data(), nullptr});
  ++*argc;
  *argv = arguments.data();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    chosen->parse({data, data + size});
  } catch (const std::invalid_argument&) {  // NOLINT(bugprone-empty-catch): a refusal is right
  }
  return 0;
}

// NOLINTEND(readability-identifier-naming)
