// A command reads its input and lists its strategies. The library does the rest.
//
//   backtrack::cli::Definition<int> ring{
//       .about = {.name = "ring", .arguments = "N", .summary = "Neighbors that sum to primes"},
//       .read = [](const Request& request) { return request.size("N", 2, 100); },
//       .strategies = {{{"plain"}, [](int n, const Request&) { return search(Ring(n)); }}}};
//   return backtrack::cli::main(argc, argv, ring);
#pragma once

#include <backtrack/cli/method.hpp>
#include <backtrack/cli/output.hpp>
#include <backtrack/cli/request.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::cli {

struct Option {
  std::string name;
  std::string value{};  ///< its name in the help; empty for a flag
  std::string help{};
  bool repeats = false;

  /// Runs instead of any search, and returns the exit code. No shared option but --output goes with
  /// it.
  std::function<int(const Request&, Output&)> action{};

  /// `--compare` takes a list of its values, and makes a method for each. The strategies must read
  /// it from their request, since the input is read only once.
  bool varies = false;

  /// Like an action, but it heeds Ctrl-C and the limits on time and nodes, and can print JSON.
  DirectMethod inquiry{};
};

struct About {
  std::string name;
  std::string arguments{};
  std::string summary{};
  std::vector<std::string> examples{};  ///< each is what follows the command's name
  std::vector<Option> options{};
  bool takesSize = false;  ///< the first argument is a size, and `--compare` takes a range
};

using Names = std::vector<std::string>;

enum class Finds : std::uint8_t { anything, onlyCounts, onlyOne };

/// Why a strategy cannot serve a request, as words that follow its name: "takes N up to 32".
using Objection = std::optional<std::string>;

/// The objection of a strategy that is meant for other inputs, which `--compare` does not mention.
inline constexpr const char* notForThisInput = "is not meant for this input; leave out --strategy";

/// What a strategy declares here decides the refusals, the default and the help.
struct StrategyInfo {
  std::string name;
  std::string summary{};

  /// Completes "A node is ...". Empty for a direct method, which searches nothing.
  std::string node = "the root, or the state after a move";

  /// Raise it with any change to the tree or its multiplicities, and keep the older revision in
  /// the list, after this one, so that its checkpoints still resume.
  int revision = 1;
  bool seeded = false;  ///< takes --seed
  Finds finds = Finds::anything;
  bool picks = false;  ///< a direct method that serves --nth and --sample itself

  /// A direct method that passes `request.options` to the runner, and so takes --node-limit,
  /// --progress and --checkpoint.
  bool isJob = false;

  /// False for a former name, which `--strategy` and checkpoints still take, but nothing lists.
  bool isListed = true;

  /// The order of a search for one solution, unless the user names another.
  Order orderForFirst = Order::depthFirst;

  Order orderFor(const Request& request) const {
    const bool isOpen = request.options.order == Order::depthFirst && !request.uses(Shared::order);
    const bool seeksOne = request.options.solutionLimit == 1U && !request.examines();
    return isOpen && seeksOne ? orderForFirst : request.options.order;
  }
};

/// A command's input once it is read. The functions keep it alive.
struct Instance {
  std::function<std::string()> identity;
  std::function<Method(std::size_t strategy, const Request&)> method;
  std::function<Objection(std::size_t strategy, const Request&)> objection{};
  std::function<Names(const Request&)> preferred{};
};

struct Command {
  About about;
  std::vector<StrategyInfo> strategies;
  std::function<Instance(const Request&)> read;
};

template <class Input>
struct Definition {
  struct Strategy {
    StrategyInfo info;
    std::function<Method(const Input&, const Request&)> make;  ///< the input outlives the method
    std::function<Objection(const Input&, const Request&)> objection{};
  };

  About about;
  std::function<Input(const Request&)> read;
  std::vector<Strategy> strategies;

  /// All of the input and own options that shape the search, as text that is the same however they
  /// were typed. Checkpoints store its hash, so it must never change. Without this, what was typed.
  std::function<std::string(const Input&)> identify{};

  /// The default is the first of these strategies that can serve the request. Without this, it is
  /// the first of all.
  std::function<Names(const Input&, const Request&)> prefer{};

  operator Command() const {  // NOLINT(google-explicit-constructor)
    const auto self = std::make_shared<const Definition>(*this);
    Command command{about, {}, [self](const Request& request) {
                      return instance(self, std::make_shared<const Input>(self->read(request)));
                    }};
    for (const Strategy& strategy : strategies) command.strategies.push_back(strategy.info);
    return command;
  }

 private:
  static Instance instance(const std::shared_ptr<const Definition>& self,
                           const std::shared_ptr<const Input>& input) {
    Instance result;
    result.method = [=](std::size_t strategy, const Request& request) {
      return self->strategies[strategy].make(*input, request);
    };
    if (self->identify) result.identity = [=] { return self->identify(*input); };
    result.objection = [=](std::size_t strategy, const Request& request) {
      const auto& objection = self->strategies[strategy].objection;
      return objection ? objection(*input, request) : std::nullopt;
    };
    if (self->prefer)
      result.preferred = [=](const Request& request) { return self->prefer(*input, request); };
    return result;
  }
};

/// A whole program around one command. It defaults to one thread. Returns the exit code.
int main(int argc, char** argv, const Command& command);

/// What a program offers beside its problems. It returns the text to print.
struct Tool {
  std::string name;
  std::string arguments;
  std::string summary;
  std::function<std::string(const std::vector<std::string>& arguments)> run;
  std::string details{};  ///< whole sentences, for its own --help and the man page
};

/// A program whose first argument names one of several commands. It defaults to every core.
int main(int argc, char** argv, const About& program, const std::vector<Command>& commands,
         std::vector<Tool> tools = {});

}  // namespace backtrack::cli
