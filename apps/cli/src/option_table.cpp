#include "options.hpp"

namespace backtrack::cli {

const std::vector<OptionGroup>& sharedOptions() {
  static const std::vector<OptionGroup> groups{
      {"What to find",
       {{"count", "", "Print only the number of solutions"},
        {"first", "", "Print the first solution"},
        {"limit", "K", "Print the first K solutions"},
        {"strategy", "NAME", "Choose the method; by default the fastest that fits"},
        {"threads", "T", "Search on T threads; the output is the same at any T"},
        {"format", "F", "text (the default), compact, json or jsonl"},
        {"output", "FILE", "Write the results to FILE"},
        {"stats", "", "Show the counters and the nodes at each depth"},
        {"stats-file", "FILE", "Write the counters to FILE as JSON"}}},
      {"Long searches",
       {{"time-limit", "D", "Stop after D: 90, 1.5s, 10m or 2h"},
        {"node-limit", "K", "Stop after K nodes"},
        {"estimate", "", "Predict the nodes, solutions and run time"},
        {"seed", "S", "Seed the random choices"},
        {"progress", "", "Log progress each minute, also without a terminal"},
        {"checkpoint", "FILE", "Save progress to FILE, and resume from it"},
        {"checkpoint-every", "D", "Save this often; by default each minute"},
        {"shard", "I/N", "Count share I of N into the checkpoint, for `merge`"},
        {"mpi", "", "Spread the search over the ranks of mpirun"}}},
      {"Looking at the search",
       {{"check", "", "Test the problem against the laws of the contract"},
        {"trace", "", "Print each try, rejection, solution and undo"},
        {"tree", "FILE", "Draw the search tree as .svg, .dot or .txt"},
        {"tree-nodes", "K", "Draw at most K nodes; by default 500"},
        {"tree-depth", "D", "Draw no deeper than D"},
        {"hide-rejected", "", "Leave rejected tries out of the drawing"},
        {"explore", "FILE", "Write a web page that steps through the search"},
        {"compare", "", "Run the strategies side by side, at sizes such as 4..12"},
        {"plot", "FILE", "Draw the comparison as .svg"}}},
      {"About the program", {{"help", "", "Show this help"}, {"version", "", "Show the version"}}},
  };
  return groups;
}

}  // namespace backtrack::cli
