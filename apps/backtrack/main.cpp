#include "bundle/bundle.hpp"
#include "commands.hpp"

int main(int argc, char** argv) {
  const backtrack::cli::About program{
      .name = "backtrack",
      .arguments = "PROBLEM [ARGUMENTS]",
      .summary = "Solve, count and watch backtracking problems",
      .examples = {"queens 8 --first", "queens 18 --count", "permutations 1 2 3",
                   "queens 6 --explore search.html"}};
  const backtrack::cli::Tool bundle{
      "bundle", "FILE.cpp", "Print a program and the framework as one file, for a judge",
      backtrack::cli::bundleFile,
      "The framework's headers take the place of their #include lines, without their comments and\n"
      "with shorter names. The result goes to standard output, and needs only the standard "
      "library."};
  return backtrack::cli::main(argc, argv, program, backtrack::cli::allCommands(), {bundle});
}
