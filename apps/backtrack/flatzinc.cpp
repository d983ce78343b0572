#include "commands.hpp"
#include "shared/model_search.hpp"

#include <backtrack/cli/checkpoint.hpp>
#include <backtrack/constraints/search/solver.hpp>
#include <backtrack/constraints/textbook/satisfaction.hpp>
#include <backtrack/problems/flatzinc.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace backtrack::cli {
namespace {

struct FlatZincInput {
  FlatZinc file;
  csp::Heuristics heuristics;
};

struct AssignmentsPrinter {
  const FlatZinc* file;

  void operator()(std::string& out, const csp::Solution& solution, Format format) const {
    if (isJson(format)) return void(out += assignmentsJson(file->outputs, solution));
    std::string text = file->outputs.empty() ? "% no output variables\n"
                                             : assignmentsText(file->outputs, solution);
    text.pop_back();
    if (format == Format::compact) std::ranges::replace(text, '\n', ' ');
    out += text;
  }

  void operator()(std::string& out, const csp::Solution& solution, std::int64_t cost,
                  Format format) const {
    const std::int64_t objective = file->model.plan().maximizes ? -cost : cost;
    if (isJson(format)) out += fmt::format(R"({{"objective":{},"solution":)", objective);
    (*this)(out, solution, format);
    if (isJson(format)) out += '}';
    if (format == Format::text) out += fmt::format("\n% objective: {}", objective);
  }
};

bool asksForSeveral(const Request& request, bool hasObjective) {
  if (request.uses(Shared::ties)) return true;
  if (const auto limit = request.options.solutionLimit) return *limit > 1;
  return request.counts() || request.has("all") || request.k() != 0 ||
         (request.uses(Shared::compare) && !hasObjective);
}

bool asksForSeveral(const FlatZinc& file, const Request& request) {
  return asksForSeveral(request, file.model.plan().objective.has_value());
}

bool usesRevision1(const Request& request) {
  if (request.strategy() && request.strategy()->ends_with("@1")) return true;
  const auto path = request.value(Shared::checkpoint);
  return path && std::filesystem::exists(*path) && readCheckpoint(*path).search.revision == 1;
}

/// To count or list, it also reads the output model, if MiniZinc has left one beside the file.
FlatZinc readModel(const Request& request) {
  const std::string& path = request.onlyArgument("FILE");
  const InputFile file = request.open(path);
  LineReader lines(*file.stream, file.name);
  const std::filesystem::path beside = std::filesystem::path(path).replace_extension(".ozn");
  if (!asksForSeveral(request, false) || !exists(beside) || usesRevision1(request))
    return readFlatZinc(lines);
  const InputFile outputModel = request.open(beside.string());
  LineReader outputLines(*outputModel.stream, outputModel.name);
  return readFlatZinc(lines, &outputLines);
}

/// What would state a total, or rest on one, where no search is left to say that it is in doubt.
std::optional<std::string_view> optionThatNeedsBounds(const Request& request) {
  if (request.uses(Shared::sample)) return "--sample";
  if (request.uses(Shared::estimate)) return "--estimate";
  if (request.uses(Shared::compare) && request.options.solutionLimit != 1U) return "--compare";
  const auto checkpoint = request.value(Shared::checkpoint);
  if (request.counts() && checkpoint && !std::filesystem::exists(*checkpoint))
    return "a stored count";
  return std::nullopt;
}

FlatZincInput readModelArgument(const Request& request) {
  FlatZincInput input{readModel(request), readHeuristics(request)};
  for (const std::string& warning : input.file.warnings) note("Warning: " + warning);
  const bool asksForOther = request.counts() || request.options.solutionLimit || request.k() != 0 ||
                            request.uses(Shared::ties);
  if (request.has("all") && asksForOther)
    throw std::invalid_argument("--all lists every solution, so it goes with no other question");
  if (const auto option = optionThatNeedsBounds(request)) {
    if (const auto doubt = doubtAboutBounds(input.file))
      throw std::invalid_argument(
          fmt::format("{}, and {} needs all solutions; give it bounds", *doubt, *option));
  }
  return input;
}

/// As MiniZinc does, it finds one solution unless it is told otherwise.
Method withDefaults(Method method, const FlatZinc& file, const Request& request) {
  if (!file.model.plan().objective) method.defaultLimit = 1;
  if (request.has("all")) method.defaultLimit = unlimited;
  method.maximizes = file.model.plan().maximizes;
  method.doubt = [&file](const runtime::AnyValue& toBeat) -> std::optional<std::string> {
    const auto cost = toBeat ? std::optional(toBeat.as<std::int64_t>()) : std::nullopt;
    const auto doubt = doubtAboutBounds(file, cost);
    if (!doubt) return std::nullopt;
    return "Warning: " + *doubt + ", so solutions may be missing.";
  };
  return method;
}

template <bool Freely, int Revision>
Method searchKernel(const FlatZincInput& input, const Request& request) {
  const FlatZinc& file = input.file;
  const bool several = asksForSeveral(file, request);
  const csp::SolverSettings settings{
      .searchesFreely = Freely,
      .seed = request.options.seed,
      .hidesAuxiliaries = several,
      .postponesAuxiliaries = Revision > 1 && several && file.hasFreeAuxiliaries,
      .turnsAround = Revision == 1 && !Freely && file.turnsAroundInRevision1};
  return withDefaults(
      search(csp::Solver(file.model, settings), AssignmentsPrinter{&file}, {.blocks = true}), file,
      request);
}

Method searchTextbook(const FlatZincInput& input, const Request& request) {
  const FlatZinc& file = input.file;
  const csp::Heuristics heuristics = readHeuristics(request);
  const csp::SearchPlan& plan = file.model.plan();
  const AssignmentsPrinter printer{&file};
  if (!plan.objective)
    return withDefaults(searchModel(file.model, heuristics, printer, {.blocks = true}), file,
                        request);
  csp::Satisfaction problem(file.model, heuristics);
  return withDefaults(search(std::move(problem), printer, {.blocks = true}), file, request);
}

Objection objectToHeuristics(const FlatZincInput& /*input*/, const Request& request) {
  if (!hasConstraintOptions(request)) return std::nullopt;
  return "has its own inference and order; use --strategy csp";
}

Objection objectToRepeats(const FlatZincInput& input, const Request& request) {
  if (!input.file.hasFreeAuxiliaries || !asksForSeveral(input.file, request)) return std::nullopt;
  return "would repeat a solution for each choice that this model's auxiliary variables have; add "
         "--first";
}

/// Revision 1 serves stored searches.
template <bool Freely, int Revision>
Definition<FlatZincInput>::Strategy kernelStrategy() {
  return {{.name = Freely ? "free" : "solver",
           .summary =
               Freely ? "Weighted degree with restarts" : "Follow the model's search annotations",
           .node = "a root, or a decision such as x = 3 or x != 3, even if it empties a domain",
           .revision = Revision,
           .seeded = true},
          searchKernel<Freely, Revision>,
          objectToHeuristics};
}

}  // namespace

Command flatZincCommand() {
  return Definition<FlatZincInput>{
      .about = {.name = "flatzinc",
                .arguments = "FILE",
                .summary = "Solve a MiniZinc model that has been compiled to FlatZinc",
                .examples = {"map.fzn", "map.fzn --count", "map.fzn --inference forward --trace"},
                .options = withConstraintOptions({{"all", "", "List every solution"}})},
      .read = readModelArgument,
      .strategies = {kernelStrategy<false, 2>(),
                     kernelStrategy<false, 1>(),
                     kernelStrategy<true, 2>(),
                     kernelStrategy<true, 1>(),
                     {{"csp", "The textbook's search, a value at a time", constraintNode},
                      searchTextbook,
                      objectToRepeats}},
      .identify =
          [](const FlatZincInput& input) {
            return fmt::format("{:x} {}", input.file.fingerprint,
                               identifyHeuristics(input.heuristics));
          },
      .prefer =
          [](const FlatZincInput&, const Request& request) {
            const bool needsTextbook =
                hasConstraintOptions(request) || request.uses(Shared::backtracking);
            return Names{needsTextbook ? "csp" : "solver"};
          }};
}

}  // namespace backtrack::cli
