// From `main` to a command: the first argument, --help and --version, and errors to exit codes.
#include "checkpoints/tools.hpp"
#include "options/options.hpp"
#include "program/help.hpp"
#include "program/run_command.hpp"
#include "system/exit_code.hpp"
#include "system/platform/platform.hpp"
#include "system/resources.hpp"

#include <backtrack/cli/command.hpp>
#include <backtrack/problems/input.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <new>
#include <stdexcept>

namespace backtrack::cli {
namespace {

using Words = std::vector<std::string>;

int print(const std::string& text) {
  Output output("-");
  output.write(text);
  output.flush();
  return success;
}

int printVersion() { return print("backtrack " BACKTRACK_VERSION "\n"); }

Tool statusTool() {
  return {
      "status", "FILE", "Show how far a checkpoint has come", showStatus,
      "FILE was made by --checkpoint, and may be in use. The report names the search and its\n"
      "strategy, and gives the share that is done, the solutions, the nodes, and the time that\n"
      "is spent and left. For an optimum, it adds the best cost, the bound and the gap."};
}

Tool mergeTool() {
  return {"merge", "FILE...", "Add up the counts of finished shards", mergeShards,
          "Each FILE was made by --count --shard I/N --checkpoint FILE. The total is printed only\n"
          "if all N shards are there, are finished, and belong to one search. Otherwise each file\n"
          "that is at fault is named."};
}

/// The one place where an error becomes a message and an exit code.
int reportingErrors(const std::string& program, const std::function<int()>& run) {
  platform::prepareProcess();
  try {
    return run();
  } catch (const std::invalid_argument& error) {
    note(fmt::format("{}: {}", program, error.what()));
    return badUsage;
  } catch (const std::bad_alloc&) {
    note(program + ": out of memory");
  } catch (const std::exception& error) {
    note(fmt::format("{}: {}", program, error.what()));
  }
  return failure;
}

int runWords(const std::string& invocation, const Command& command, const Words& words,
             bool usesEveryCore) {
  Request request = parseRequest(words, command.about, usesEveryCore ? defaultThreads() : 1);
  if (!request.uses(Shared::memoryLimit)) request.options.memoryLimit = defaultTableBytes();
  request.mayShareState = !usesEveryCore;
  if (request.uses(Shared::help) || request.uses(Shared::helpAll))
    return print(commandHelp(invocation, command, request.uses(Shared::helpAll)));
  if (request.uses(Shared::version)) return printVersion();
  return runCommand(command, request);
}

}  // namespace

int main(int argc, char** argv, const Command& command) {
  return reportingErrors(command.about.name, [&] {
    return runWords(command.about.name, command, {argv + 1, argv + argc}, false);
  });
}

int main(int argc, char** argv, const About& program, const std::vector<Command>& commands,
         std::vector<Tool> tools) {
  tools.insert(tools.begin(), {statusTool(), mergeTool()});
  return reportingErrors(program.name, [&]() -> int {
    if (argc < 2) {
      note(trim(programHelp(program, commands, tools)));
      return badUsage;
    }
    const std::string name = argv[1];
    const Words words(argv + 2, argv + argc);
    const auto tool = std::ranges::find(tools, name, &Tool::name);
    const bool isTool = tool != tools.end();
    if (name == "--help" || name == "-h" || name == "help")
      return print(programHelp(program, commands, tools));
    if (name == "--version") return printVersion();
    if (name == "--manual-page") return print(manualPage(program, commands, tools));
    if (name == "--bash-completion") return print(bashCompletion(program, commands, tools));
    if (isTool && (words == Words{"--help"} || words == Words{"-h"}))
      return print(toolHelp(program, *tool));
    if (isTool) return print(tool->run(words));

    Words names{"--help", "--version"};
    for (const Tool& other : tools) names.push_back(other.name);
    for (const Command& command : commands) {
      if (command.about.name == name) {
        return runWords(program.name + ' ' + name, command, words, true);
      }
      names.push_back(command.about.name);
    }
    const std::string hint = didYouMean(name, names);
    throw std::invalid_argument(fmt::format("unknown problem {}{}", quote(name),
                                            hint.empty() ? "; --help lists them" : hint));
  });
}

}  // namespace backtrack::cli
