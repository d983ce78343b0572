#include "constraint_options.hpp"

#include <backtrack/problems/input.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <stdexcept>
#include <utility>

namespace backtrack::cli {
namespace {

/// An option whose words stand for the values of an enumeration, in order.
template <class Enum, std::size_t Count>
struct HeuristicOption {
  std::string_view name;
  std::string_view purpose;
  std::array<std::string_view, Count> words;
  Enum byDefault;

  std::string_view word(Enum value) const { return words.at(static_cast<std::size_t>(value)); }

  Option option() const {
    return {std::string(name),
            "NAME",
            fmt::format("{}: {} (default: {})", purpose, fmt::join(words, ", "), word(byDefault)),
            false,
            {},
            true};
  }

  Enum read(const Request& request) const {
    const auto typed = request.value(name);
    if (!typed) return byDefault;
    const auto found = std::ranges::find(words, toLower(*typed));
    if (found != words.end()) return static_cast<Enum>(found - words.begin());
    throw std::invalid_argument(
        fmt::format("--{} must be one of {}, not {}", name, fmt::join(words, ", "), quote(*typed)));
  }
};

constexpr HeuristicOption<csp::Inference, 4> inferenceOption{"inference",
                                                             "What to infer from an assignment",
                                                             {"none", "forward", "arc", "ac3"},
                                                             csp::Heuristics{}.inference};
constexpr HeuristicOption<csp::VariableOrder, 3> variableOrderOption{
    "variable-order",
    "Which variable to assign next",
    {"input", "mrv", "mrv-degree"},
    csp::Heuristics{}.variableOrder};
constexpr HeuristicOption<csp::ValueOrder, 2> valueOrderOption{
    "value-order", "Which value to try first", {"ascending", "lcv"}, csp::Heuristics{}.valueOrder};

constexpr std::array heuristicNames{inferenceOption.name, variableOrderOption.name,
                                    valueOrderOption.name};

}  // namespace

std::vector<Option> withConstraintOptions(std::vector<Option> others) {
  others.insert(others.end(), {inferenceOption.option(), variableOrderOption.option(),
                               valueOrderOption.option()});
  return others;
}

bool hasConstraintOptions(const Request& request) {
  return std::ranges::any_of(heuristicNames, [&](auto name) { return request.has(name); });
}

Objection lackOfModel(const Request& request) {
  for (const std::string_view name : heuristicNames) {
    if (request.has(name))
      return fmt::format("has no constraint model, which --{} needs; use --strategy csp", name);
  }
  return std::nullopt;
}

csp::Heuristics readHeuristics(const Request& request) {
  return {inferenceOption.read(request), variableOrderOption.read(request),
          valueOrderOption.read(request)};
}

std::string identifyHeuristics(csp::Heuristics heuristics) {
  return fmt::format("{} {} {}", inferenceOption.word(heuristics.inference),
                     variableOrderOption.word(heuristics.variableOrder),
                     valueOrderOption.word(heuristics.valueOrder));
}

}  // namespace backtrack::cli
