// The problems of the `backtrack` program. Each is defined in the file of its name.
#pragma once

#include <backtrack/cli/command.hpp>

#include <vector>

namespace backtrack::cli {

Command queensCommand();
Command permutationsCommand();
Command subsetsCommand();
Command combinationSumCommand();
Command parenthesesCommand();
Command knightsTourCommand();
Command knapsackCommand();
Command slidingPuzzleCommand();
Command sudokuCommand();
Command exactCoverCommand();
Command cryptarithmCommand();
Command coloringCommand();
Command hamiltonianCommand();
Command cliqueCommand();
Command tspCommand();
Command flatZincCommand();

inline std::vector<Command> allCommands() {
  return {
      queensCommand(),      permutationsCommand(), subsetsCommand(),     combinationSumCommand(),
      parenthesesCommand(), knightsTourCommand(),  knapsackCommand(),    slidingPuzzleCommand(),
      sudokuCommand(),      exactCoverCommand(),   cryptarithmCommand(), coloringCommand(),
      hamiltonianCommand(), cliqueCommand(),       tspCommand(),         flatZincCommand()};
}

}  // namespace backtrack::cli
