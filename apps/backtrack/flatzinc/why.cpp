#include "why.hpp"

#include "core_report.hpp"
#include "minizinc.hpp"
#include "part_search.hpp"

#include <backtrack/cli/output.hpp>

#include <chrono>
#include <stdexcept>

namespace backtrack::cli {
namespace {

/// To prove that a constraint is needed can take far longer than to find the core.
constexpr std::chrono::seconds timeBetweenNotes(15);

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
  PartSearch searchParts(*model, name);
  auto nextNote = std::chrono::steady_clock::now() + timeBetweenNotes;
  const auto search = [&](const csp::Subset& subset, const Options& limits) {
    if (searchParts.coreSize() > 0 && std::chrono::steady_clock::now() >= nextNote) {
      note(withCommas(searchParts.coreSize()) +
           " constraints cannot hold together. Still seeking fewer; Ctrl-C prints these.");
      nextNote = std::chrono::steady_clock::now() + timeBetweenNotes;
    }
    return searchParts(subset, limits);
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
