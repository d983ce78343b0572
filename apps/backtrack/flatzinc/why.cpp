#include "why.hpp"

#include "minizinc.hpp"
#include "parts.hpp"

#include <backtrack/calls.hpp>
#include <backtrack/cli/escape.hpp>
#include <backtrack/constraints/search/solver.hpp>
#include <backtrack/problems/flatzinc.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>
#include <stdexcept>
#include <tuple>

namespace backtrack::cli {
namespace {

using FirstSolution = Result<std::optional<csp::Solution>>;

/// A search that proves nothing, since a variable lacks bounds, ends with `Status::valueLimit`.
FirstSolution searchFlatZinc(const std::string& text, const std::string& name,
                             const Options& limits) {
  std::istringstream stream(text);
  LineReader lines(stream, name);
  const FlatZinc file = readFlatZinc(lines);
  // The model's annotations were meant for all of its constraints.
  FirstSolution found = first(csp::Solver(file.model, {.searchesFreely = true}), limits);
  const bool seemsUnsolvable = !found.value && found.status == Status::exhausted;
  if (seemsUnsolvable && doubtAboutBounds(file)) found.status = Status::valueLimit;
  return found;
}

FirstSolution searchParts(const PartedModel& model, const csp::Subset& subset,
                          const std::string& name, Options limits) {
  const runtime::Deadline deadline(limits);
  const std::optional<std::string> text = model.flatten(subset);
  if (!text) return {.status = deadline.reached().value_or(Status::valueLimit)};
  limits.timeLimit = deadline.timeLeft();
  try {
    return searchFlatZinc(*text, name, limits);
  } catch (const std::invalid_argument&) {
    // What is refused only once constraints are left out has lost the bounds that they gave it.
    if (subset.size() == model.parts.size()) throw;
    return {.status = Status::valueLimit};
  }
}

std::string headingOfCore(std::size_t size, bool isMinimal) {
  if (size == 0) return "The declarations leave no solution, even without any constraint.\n";
  if (size == 1) return "This constraint cannot hold:\n";
  return fmt::format("These {} constraints cannot hold together, {}:\n", withCommas(size),
                     isMinimal ? "and none of them can be left out" : "but fewer may not either");
}

/// A constraint stands once, with a line below it for each turn of its loops that takes part.
std::string coreAsText(const std::vector<ModelPart>& core, bool isMinimal) {
  std::string text = headingOfCore(core.size(), isMinimal);
  std::string lastTitle;
  for (const ModelPart& part : core) {
    const std::string title =
        fmt::format("{}:{}: {}\n", part.file, part.line, part.name.empty() ? part.text : part.name);
    if (title != lastTitle || part.indices.empty()) text += title;
    lastTitle = title;
    std::vector<std::string> indices;
    indices.reserve(part.indices.size());
    for (const auto& [index, value] : part.indices)
      indices.push_back(fmt::format("{} = {}", index, value));
    if (!indices.empty()) text += fmt::format("    for {}\n", fmt::join(indices, ", "));
  }
  return text;
}

std::string coreAsJson(const std::vector<ModelPart>& core, bool isMinimal) {
  std::vector<std::string> objects;
  for (const ModelPart& part : core) {
    std::vector<std::string> indices;
    indices.reserve(part.indices.size());
    for (const auto& [index, value] : part.indices)
      indices.push_back(jsonString(index) + ':' + jsonString(value));
    objects.push_back(fmt::format(R"({{"file":{},"line":{},"text":{},"name":{},"indices":{{{}}}}})",
                                  jsonString(part.file), part.line, jsonString(part.text),
                                  part.name.empty() ? "null" : jsonString(part.name),
                                  fmt::join(indices, ",")));
  }
  return fmt::format("{{\"solvable\":false,\"minimal\":{},\"constraints\":[{}]}}\n", isMinimal,
                     fmt::join(objects, ","));
}

Outcome endWithoutCore(Status status, const Request& request, Output& output) {
  const bool asJson = isJson(request.format);
  if (!isPartial(status)) {
    output.write(asJson ? "{\"solvable\":true}\n" : "The model has a solution.\n");
  } else if (asJson) {
    output.writeNoResult("null\n");
  }
  return {status};
}

Outcome explainWhy(const Request& request, Output& output) {
  for (const auto& [name, given] : request.given) {
    if (!given.shared && name != "why")
      throw std::invalid_argument("--" + name + " cannot be used with --why");
  }
  const runtime::Deadline deadline(request.options);
  const bool isMiniZinc = namesMiniZincModel(request);
  const std::optional<PartedModel> model =
      isMiniZinc ? partsOfMiniZinc(request, deadline) : partsOfFlatZinc(request);
  if (!model) return endWithoutCore(deadline.reached().value(), request, output);

  const std::string name = (isMiniZinc ? "the FlatZinc of " : "") + request.arguments.front();
  const auto search = [&](const csp::Subset& subset, const Options& limits) {
    return searchParts(*model, subset, name, limits);
  };
  Options options = request.options;
  options.timeLimit = deadline.timeLeft();
  const auto [members, status, statistics] = csp::findCore(model->parts.size(), search, options);
  if (status == Status::valueLimit)
    note("Warning: a variable lacks the bounds that a proof needs; declare it with bounds.");
  if (!members) return endWithoutCore(status, request, output);

  std::vector<ModelPart> core;
  for (const std::size_t member : *members) core.push_back(model->parts[member]);
  const bool isMinimal = status == Status::exhausted;
  output.write(isJson(request.format) ? coreAsJson(core, isMinimal) : coreAsText(core, isMinimal));
  output.flush();
  if (!isMiniZinc) note("For the lines of a MiniZinc model, give --why its .mzn file.");
  return {status, statistics};
}

}  // namespace

Option whyOption() {
  return {.name = "why",
          .help = "Name constraints that cannot hold together, if there is no solution",
          .inquiry = explainWhy};
}

}  // namespace backtrack::cli
