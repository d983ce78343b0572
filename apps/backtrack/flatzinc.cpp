#include "commands.hpp"
#include "shared/constraint_options.hpp"

#include <backtrack/constraints/minimization.hpp>
#include <backtrack/constraints/solver.hpp>
#include <backtrack/problems/flatzinc.hpp>

#include <fmt/format.h>

#include <algorithm>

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

FlatZincInput readModelArgument(const Request& request) {
  const InputFile file = request.open(request.onlyArgument("FILE"));
  LineReader lines(*file.stream, file.name);
  FlatZincInput input{readFlatZinc(lines), readHeuristics(request)};
  for (const std::string& warning : input.file.warnings) note("Warning: " + warning);
  if (request.has("all") && (request.counts || request.options.solutionLimit || request.k != 0))
    throw std::invalid_argument("--all lists every solution, so it goes with no other question");
  return input;
}

bool asksForSeveral(const FlatZinc& file, const Request& request) {
  if (const auto limit = request.options.solutionLimit) return *limit > 1;
  return request.counts || request.has("all") || request.k != 0 ||
         (request.uses(Shared::compare) && !file.model.plan().objective);
}

/// As MiniZinc does, it finds one solution unless it is told otherwise.
Solver withDefaults(Solver solver, const FlatZinc& file, const Request& request) {
  if (!file.model.plan().objective) solver.defaultLimit = 1;
  if (request.has("all")) solver.defaultLimit = unlimited;
  solver.maximizes = file.model.plan().maximizes;
  return solver;
}

template <bool Freely>
Solver searchKernel(const FlatZincInput& input, const Request& request) {
  csp::Solver problem(input.file.model,
                      {Freely, request.options.seed, asksForSeveral(input.file, request)});
  if (const auto warning = unboundedWarning(problem.model(), problem.domains()))
    note("Warning: " + *warning);
  return withDefaults(search(std::move(problem), AssignmentsPrinter{&input.file}, {.blocks = true}),
                      input.file, request);
}

Solver searchTextbook(const FlatZincInput& input, const Request& request) {
  const FlatZinc& file = input.file;
  const csp::Heuristics heuristics = readHeuristics(request);
  const csp::SearchPlan& plan = file.model.plan();
  const AssignmentsPrinter printer{&file};
  if (!plan.objective)
    return withDefaults(searchModel(file.model, heuristics, printer, {.blocks = true}), file,
                        request);
  csp::Minimization problem(file.model, (plan.maximizes ? -1 : 1) * *plan.objective, heuristics);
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

}  // namespace

Command flatZincCommand() {
  constexpr const char* node =
      "a root, or a decision such as x = 3 or x != 3, even if it empties a domain";
  return Definition<FlatZincInput>{
      .about = {.name = "flatzinc",
                .arguments = "FILE",
                .summary = "Solve a MiniZinc model that has been compiled to FlatZinc",
                .examples = {"map.fzn", "map.fzn --count", "map.fzn --inference forward --trace"},
                .options = withConstraintOptions({{"all", "", "List every solution"}})},
      .read = readModelArgument,
      .strategies = {{{.name = "solver",
                       .summary = "Follow the model's search annotations",
                       .node = node,
                       .seeded = true},
                      searchKernel<false>,
                      objectToHeuristics},
                     {{.name = "free",
                       .summary = "Weighted degree with restarts",
                       .node = node,
                       .seeded = true},
                      searchKernel<true>,
                      objectToHeuristics},
                     {{"csp", "The textbook's search, a value at a time", constraintNode},
                      searchTextbook,
                      objectToRepeats}},
      .choose = [](const FlatZincInput&, const Request& request) -> std::string {
        return hasConstraintOptions(request) || request.uses(Shared::backtracking) ? "csp"
                                                                                   : "solver";
      },
      .identify =
          [](const FlatZincInput& input) {
            return fmt::format("{:x} {}", input.file.fingerprint,
                               identifyHeuristics(input.heuristics));
          }};
}

}  // namespace backtrack::cli
