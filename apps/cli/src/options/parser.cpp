// Sorts the words of a command line into arguments and options.
#include "options/options.hpp"

#include <backtrack/problems/input.hpp>

#include <fmt/format.h>
#include <boost/program_options.hpp>

#include <algorithm>
#include <stdexcept>

namespace backtrack::cli {
namespace {

namespace po = boost::program_options;

[[noreturn]] void refuseValue(const Option& option) {
  if (option.value.empty()) throw std::invalid_argument("--" + option.name + " takes no value");
  throw std::invalid_argument(fmt::format("--{} needs its {}", option.name, option.value));
}

/// An option that the command takes, whether its own or a shared one.
struct KnownOption : Option {
  std::optional<Shared> shared{};
};

std::vector<KnownOption> knownOptions(const About& command) {
  std::vector<KnownOption> known;
  known.reserve(command.options.size());
  for (const Option& own : command.options) known.push_back({own});
  for (const OptionGroup& group : sharedOptions(command)) {
    for (const SharedOption& option : group.options)
      known.push_back({{option.name, option.value}, option.id});
  }
  return known;
}

std::vector<std::string> spellingsOf(const std::vector<KnownOption>& known) {
  std::vector<std::string> names;
  names.reserve(known.size());
  for (const KnownOption& option : known) names.push_back("--" + option.name);
  return names;
}

/// Joins each option with its value. An argument comes back as an option without a name.
std::vector<po::option> splitWords(const std::vector<std::string>& words,
                                   const std::vector<KnownOption>& known) {
  po::options_description description;
  for (const KnownOption& option : known) {
    if (option.value.empty()) {
      description.add_options()(option.name.c_str(), "");
    } else {
      description.add_options()(option.name.c_str(), po::value<std::string>());
    }
  }
  try {
    // Without short options, a negative number is an argument like any other.
    namespace style = po::command_line_style;
    return po::command_line_parser(words)
        .options(description)
        .style(style::allow_long | style::long_allow_adjacent | style::long_allow_next)
        .run()
        .options;
  } catch (const po::error_with_option_name& error) {
    // Not what(): it expands placeholders such as %prefix% in the user's own text, some forever.
    const std::string name = error.get_option_name().substr(0, error.get_option_name().find('='));
    const std::vector<std::string> names = spellingsOf(known);
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) refuseValue(known[found - names.begin()]);
    throw std::invalid_argument("unknown option " + quote(name) + didYouMean(name, names));
  }
}

void addOption(Request& request, const KnownOption& option,
               const std::vector<std::string>& values) {
  if (request.has(option.name) && !option.repeats)
    throw std::invalid_argument(fmt::format("--{} is given twice", option.name));
  GivenOption& given = request.given[option.name];
  given.shared = option.shared;
  if (values.empty()) return;
  const std::string& value = values.front();
  if (value.empty() || value.starts_with("--")) refuseValue(option);
  given.values.push_back(value);
}

/// The only option with one dash is -h. Any other name with one dash is a slip, and no argument.
void readSingleDashes(Request& request, const std::vector<KnownOption>& known) {
  const std::vector<std::string> names = spellingsOf(known);
  for (const std::string& argument : request.arguments) {
    if (argument == "-h") request.given["help"].shared = Shared::help;
    if (std::ranges::count(names, '-' + argument) > 0) {
      throw std::invalid_argument(
          fmt::format("unknown option '{0}'; did you mean -{0}?", argument));
    }
  }
}

bool defaultsToOneThread(const Request& request) {
  // Threads that run ahead would add to the counters of a search that stops at a solution.
  const bool stopsEarly = request.options.solutionLimit || request.uses(Shared::shortest) ||
                          request.uses(Shared::order) || request.k() != 0;
  return request.watches() || request.uses(Shared::compare) ||
         (request.uses(Shared::stats) && stopsEarly) ||
         request.options.backtracking != BacktrackingRule::chronological;
}

}  // namespace

Request parseRequest(const std::vector<std::string>& words, const About& command,
                     unsigned defaultThreads) {
  const std::vector<KnownOption> known = knownOptions(command);
  Request request;
  for (const po::option& word : splitWords(words, known)) {
    const auto option = std::ranges::find(known, word.string_key, &Option::name);
    if (option == known.end()) {
      request.arguments.push_back(word.value.front());
    } else {
      addOption(request, *option, word.value);
    }
  }
  readSingleDashes(request, known);
  applySharedOptions(request);
  if (!request.uses(Shared::threads) && !defaultsToOneThread(request))
    request.options.threads = defaultThreads;
  return request;
}

std::vector<std::string> variableOptions(const About& command) {
  std::vector<std::string> names;
  for (const Option& option : command.options) {
    if (option.varies) names.push_back(option.name);
  }
  for (const Shared option : {Shared::backtracking, Shared::order}) {
    if (std::ranges::count(command.options, nameOf(option), &Option::name) == 0)
      names.push_back(nameOf(option));
  }
  return names;
}

}  // namespace backtrack::cli
