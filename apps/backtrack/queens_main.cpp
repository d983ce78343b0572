// The program with its first problem alone, and without the constraint solver. `./run queens`
// builds it in a fraction of the time, and turns to the whole program for any request that may need
// a model.
#include "commands.hpp"
#include "queens/models.hpp"

#include <stdexcept>

namespace backtrack::cli {

Method allDifferentMethod(const QueensInput& /*input*/, const Request& /*request*/) {
  throw std::invalid_argument("this program has no constraint solver; run `backtrack queens`");
}

Method pairsMethod(const QueensInput& input, const Request& request) {
  return allDifferentMethod(input, request);
}

}  // namespace backtrack::cli

int main(int argc, char** argv) {
  return backtrack::cli::main(argc, argv, {.name = "backtrack"}, {backtrack::cli::queensCommand()});
}
