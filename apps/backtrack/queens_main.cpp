// The program with its first problem alone, which `./run queens` builds in less than half the time.
#include "commands.hpp"

int main(int argc, char** argv) {
  return backtrack::cli::main(argc, argv, {.name = "backtrack"}, {backtrack::cli::queensCommand()});
}
