#include "options/options.hpp"

#include <algorithm>

namespace backtrack::cli {

std::vector<OptionGroup> sharedOptions(const About& command) {
  using enum Shared;
  std::vector<OptionGroup> groups{
      {"Common options",
       {{count, "count", "", "Print only the number of solutions"},
        {first, "first", "", "Print the first solution"},
        {limit, "limit", "K", "Print the first K solutions"},
        {strategy, "strategy", "NAME", "Choose the method; by default one that suits the input"},
        {threads, "threads", "T", "Search on T threads; the output is the same at any T"},
        {format, "format", "F",
         "text (the default), compact, json or jsonl; with --compare, csv or markdown"},
        {output, "output", "FILE", "Write the results to FILE"},
        {stats, "stats", "", "Show the counters and the nodes at each depth"}}},
      {"Other questions",
       {{shortest, "shortest", "", "Print the first solution with the fewest moves"},
        {nth, "nth", "K", "Print solution number K"},
        {sample, "sample", "K", "Print K solutions, each drawn uniformly; takes --seed"},
        {betterThan, "better-than", "X", "Seek only solutions better than this cost or value"},
        {ties, "ties", "", "Print every solution that ties for the best, or the shortest"}}},
      {"How to search",
       {{order, "order", "O",
         "depth-first, restarts, alternating, discrepancy, best-first, breadth-first or beam"},
        {backtracking, "backtracking", "B", "chronological (the default), backjump or conflict"},
        {memoryLimit, "memory-limit", "SIZE",
         "Cap the remembered states and queues; by default up to 1G"},
        {noMemo, "no-memo", "", "Remember no states; paths still avoid cycles"}}},
      {"Long searches",
       {{timeLimit, "time-limit", "D", "Stop after D: 90, 1.5s, 10m or 2h"},
        {nodeLimit, "node-limit", "K", "Stop after K nodes"},
        {estimate, "estimate", "", "Predict the nodes, solutions and run time"},
        {seed, "seed", "S", "Seed the random choices"},
        {progress, "progress", "", "Log progress and improvements, also without a terminal"},
        {checkpoint, "checkpoint", "FILE", "Save progress to FILE, and resume from it"},
        {checkpointEvery, "checkpoint-every", "D", "Save this often; by default each minute"},
        {shard, "shard", "I/N", "Count share I of N into the checkpoint, for `merge`"},
        {mpi, "mpi", "", "Spread the search over the ranks of mpirun"}}},
      {"Looking at the search",
       {{check, "check", "", "Test the problem against the laws of the contract"},
        {statsFile, "stats-file", "FILE", "Write the counters to FILE as JSON"},
        {trace, "trace", "", "Print each try, rejection, solution and undo"},
        {tree, "tree", "FILE", "Draw the search tree as .svg, .dot or .txt"},
        {treeNodes, "tree-nodes", "K", "Draw at most K nodes; by default 500"},
        {treeDepth, "tree-depth", "D", "Draw no deeper than D"},
        {hideRejected, "hide-rejected", "", "Leave rejected tries out of the drawing or the page"},
        {explore, "explore", "FILE", "Write a web page that steps through the search"},
        {compare, "compare", "", "Run the strategies side by side, at sizes such as 4..12"},
        {plot, "plot", "FILE", "Draw the comparison as .svg"},
        {seeds, "seeds", "K", "Compare a random method over K seeds; by default 10"}}},
      {"About the program",
       {{help, "help", "", "Show the help"},
        {helpAll, "help-all", "", "Show the help with every option explained"},
        {version, "version", "", "Show the version"}}},
  };
  for (OptionGroup& group : groups) {
    std::erase_if(group.options, [&](const SharedOption& option) {
      return std::ranges::count(command.options, option.name, &Option::name) > 0;
    });
  }
  return groups;
}

std::string nameOf(Shared option) {
  for (const OptionGroup& group : sharedOptions()) {
    const auto found = std::ranges::find(group.options, option, &SharedOption::id);
    if (found != group.options.end()) return found->name;
  }
  return "";
}

}  // namespace backtrack::cli
