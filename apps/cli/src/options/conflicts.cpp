// An option that cannot apply is refused, never ignored.
#include "options/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <stdexcept>

namespace backtrack::cli {
namespace {

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  throw std::invalid_argument(fmt::format(format, std::forward<Arguments>(arguments)...));
}

/// What goes with an option that asks for something else than a plain search.
struct Compatible {
  std::set<Shared> options;
  std::vector<Format> formats;
};

std::vector<std::pair<Shared, Compatible>> activities() {
  using enum Shared;
  using enum Format;
  const std::set watching{count,  first,       limit,     strategy,     threads,     format,
                          output, stats,       statsFile, timeLimit,    nodeLimit,   trace,
                          tree,   treeNodes,   treeDepth, hideRejected, explore,     shortest,
                          nth,    sample,      order,     betterThan,   memoryLimit, noMemo,
                          seed,   backtracking};
  return {
      {compare,
       {{compare, count, first, limit, strategy, threads, format, output, timeLimit, plot, shortest,
         order, betterThan, memoryLimit, noMemo, backtracking, seed, seeds},
        {text, csv, markdown, json}}},
      {check, {{check, count, strategy, output, timeLimit, nodeLimit, seed}, {text}}},
      {estimate,
       {{estimate, count, strategy, threads, format, output, timeLimit, seed, memoryLimit, noMemo},
        {text, json, jsonl}}},
      {trace, {watching, {text, jsonl}}},
      {tree, {watching, {text, compact, json, jsonl, svg}}},
      {explore, {watching, {text, compact, json, jsonl, svg}}},
      {shard,
       {{shard, count, strategy, threads, stats, statsFile, timeLimit, nodeLimit, progress,
         checkpoint, checkpointEvery, mpi, memoryLimit, noMemo, backtracking},
        {text}}}};
}

void refuseOthers(const Request& request, const std::string& option, const Compatible& compatible) {
  std::set<Shared> strangers;
  for (const auto& [name, typed] : request.given) {
    if (typed.shared && !compatible.options.contains(*typed.shared))
      strangers.insert(*typed.shared);
  }
  if (!strangers.empty())
    refuse("--{} cannot be used with --{}", nameOf(*strangers.begin()), option);
  if (std::ranges::count(compatible.formats, request.format) > 0) return;
  std::vector<std::string_view> names;
  names.reserve(compatible.formats.size());
  for (const Format format : compatible.formats) names.push_back(nameOf(format));
  refuse("--{} has no --format {}; it has {}", option, nameOf(request.format),
         fmt::join(names, ", "));
}

void refuseTwoOf(const Request& request, const std::vector<Shared>& options) {
  std::vector<std::string> given;
  for (const Shared option : options) {
    if (request.uses(option)) given.push_back(nameOf(option));
  }
  if (given.size() > 1) refuse("choose either --{} or --{}", given[0], given[1]);
}

}  // namespace

void refuseConflicts(const Request& request, const About& command) {
  using enum Shared;
  if (request.uses(ties)) {  // the ties can be counted or limited, like any listing
    refuseTwoOf(request, {count, first, limit});
    refuseTwoOf(request, {shortest, betterThan});
    refuseTwoOf(request, {ties, nth, sample, mpi});
  } else {
    refuseTwoOf(request, {count, first, limit, shortest, nth, sample, betterThan});
  }
  for (const auto& [option, needed] : {std::pair{checkpointEvery, checkpoint},
                                       {shard, count},
                                       {shard, checkpoint},
                                       {treeNodes, tree},
                                       {treeDepth, tree},
                                       {seeds, compare},
                                       {plot, compare}}) {
    if (request.uses(option) && !request.uses(needed))
      refuse("--{} needs --{}", nameOf(option), nameOf(needed));
  }
  if (request.uses(hideRejected) && !request.uses(tree) && !request.uses(explore))
    refuse("--hide-rejected needs --tree or --explore");
  for (const Option& option : command.options) {
    if (option.action && request.has(option.name))
      refuseOthers(request, option.name, {{output}, {Format::text}});
    if (option.inquiry && request.has(option.name)) {
      refuseOthers(request, option.name,
                   {{output, format, timeLimit, nodeLimit}, {Format::text, Format::json}});
    }
  }
  for (const auto& [option, compatible] : activities()) {
    if (request.uses(option)) refuseOthers(request, nameOf(option), compatible);
  }
  if (request.watches() && request.options.threads > 1) {
    refuse("--trace, --tree and --explore run on one thread; leave out --threads");
  }
  if (request.uses(mpi) && usesQueue(request.options.order)) {
    refuse("--order {} keeps its open nodes in one process; leave out --mpi",
           nameOf(request.options.order));
  }
  if ((request.format == Format::csv || request.format == Format::markdown) &&
      !request.uses(compare)) {
    refuse("--format {} needs --compare", nameOf(request.format));
  }
  if (request.format == Format::svg && (request.counts() || request.uses(checkpoint))) {
    refuse("--format svg cannot be used with --{}", nameOf(request.counts() ? count : checkpoint));
  }
}

}  // namespace backtrack::cli
