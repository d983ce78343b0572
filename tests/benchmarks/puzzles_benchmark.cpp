// The puzzle commands as whole processes, reading and printing included.
#include "suite.hpp"

namespace {

bool addPuzzleFile(const std::string& command, const std::string& file,
                   const std::string& options) {
  return suite::add(command + ' ' + file + options, [=] {
    const std::string path = suite::dataFile(command + '/' + file).string();
    suite::program(command + " '" + path + '\'' + options + " --threads 1")();
  });
}

bool addHardInput(const std::string& command, const std::string& file,
                  const std::string& options = "") {
  const std::string path = BACKTRACK_SOURCE_DIR "/tests/fixtures/inputs/" + file;
  return suite::add(command + ' ' + file + options,
                    suite::program(command + " '" + path + '\'' + options + " --threads 1"));
}

const bool added =
    addHardInput("hamiltonian", "hamiltonian-sparse-200.txt", " --first") &&
    addHardInput("sudoku", "sudoku-25x25.txt") &&
    addHardInput("knapsack", "knapsack-doubling.txt") &&
    addHardInput("sliding-puzzle", "sliding-68.txt") &&
    addPuzzleFile("sudoku", "top1465.txt", "") &&
    addPuzzleFile("exact-cover", "pentominoes_6x10.dlx", " --count") &&
    addPuzzleFile("knapsack", "f8_l-d_kp_23_10000", "") &&
    addPuzzleFile("clique", "C125.9.clq", "") && addPuzzleFile("tsp", "att48.tsp", "") &&
    suite::add("knights-tour 50 --closed", suite::program("knights-tour 50 --closed --first")) &&
    suite::add("knights-tour 100 --first", suite::program("knights-tour 100 --first --threads 1"));

}  // namespace
