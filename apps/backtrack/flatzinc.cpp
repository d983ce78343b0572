#include "commands.hpp"
#include "flatzinc/input.hpp"
#include "flatzinc/why.hpp"
#include "shared/model_search.hpp"

#include <backtrack/cli/checkpoint.hpp>
#include <backtrack/constraints/search/solver.hpp>
#include <backtrack/constraints/textbook/satisfaction.hpp>
#include <backtrack/problems/flatzinc.hpp>

#include <fmt/format.h>

#include <filesystem>

namespace backtrack::cli {
namespace {

struct FlatZincInput {
  FlatZinc file;
  ModelWords words;
  csp::Heuristics heuristics;
  std::string identity{};
  mutable std::optional<FlatZinc> shortFile{};

  /// The revisions from before values had 64 bits search the model that they had then.
  const FlatZinc& fileFor(bool hasShortValues) const {
    if (!hasShortValues || !file.unbounded) return file;
    if (!shortFile) shortFile = withShortValues(file);
    return *shortFile;
  }
};

struct AssignmentsPrinter {
  const FlatZinc* file;
  const ModelWords* words;

  void operator()(std::string& out, const csp::Solution& solution, Format format) const {
    out += words->print(*file, solution, format);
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

FlatZincInput readModel(const Request& request, bool usesOwnWords) {
  const bool several = asksForSeveral(request, false);
  auto [file, words] =
      readCompiledModel(request, {several && !usesRevision1(request), usesOwnWords});
  FlatZincInput input{std::move(file), std::move(words), readHeuristics(request)};
  input.identity =
      fmt::format("{:x} {}", input.file.fingerprint, identifyHeuristics(input.heuristics));
  // A stored listing must go on in the words in which it began.
  if (several && input.words.variables)
    input.identity += input.words.outputItem ? " by its output item" : " in its own words";
  return input;
}

/// Returns whether there is a checkpoint that this input does not resume.
bool missesCheckpoint(const FlatZincInput& input, const Request& request) {
  const auto path = request.value(Shared::checkpoint);
  if (!path || !std::filesystem::exists(*path)) return false;
  const std::string stored = readCheckpoint(*path).search.input;
  return stored != checksumOfInput(input.identity) &&
         stored != checksumOfInput(input.identity, request.options.seed);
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
  FlatZincInput input = readModel(request, /*usesOwnWords=*/true);
  // A search that was stored in the words of the FlatZinc goes on in them, and without what an
  // output item adds to the FlatZinc.
  if (input.words.variables && missesCheckpoint(input, request))
    input = readModel(request, /*usesOwnWords=*/false);
  for (const std::string& warning : input.file.warnings) note("Warning: " + warning);
  const bool asksForOther = request.counts() || request.options.solutionLimit || request.k() != 0 ||
                            request.uses(Shared::ties);
  if (request.has("all") && asksForOther)
    throw std::invalid_argument("--all lists every solution, so it goes with no other question");
  return input;
}

/// As MiniZinc does, it finds one solution unless it is told otherwise.
Method withDefaults(Method method, const FlatZinc& file, const Request& request) {
  if (const auto option = optionThatNeedsBounds(request)) {
    if (const auto doubt = doubtAboutBounds(file))
      throw std::invalid_argument(
          fmt::format("{}, and {} needs all solutions; give it bounds", *doubt, *option));
  }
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

template <bool Freely, int Revision,
          csp::Searchers Who = Revision < 3 ? csp::Searchers::tree : csp::Searchers::both>
Method searchKernel(const FlatZincInput& input, const Request& request) {
  const FlatZinc& file = input.fileFor(Revision < 3);
  const bool several = asksForSeveral(file, request);
  const csp::SolverSettings settings{
      .searchesFreely = Freely,
      .seed = request.options.seed,
      .searchers = Who,
      .hidesAuxiliaries = several,
      .postponesAuxiliaries = Revision > 1 && several && file.hasFreeAuxiliaries,
      .takesHints = Revision >= 3,
      .turnsAround = Revision == 1 && !Freely && file.turnsAroundInRevision1};
  return withDefaults(search(csp::Solver(file.model, settings),
                             AssignmentsPrinter{&file, &input.words}, {.blocks = true}),
                      file, request);
}

template <int Revision>
Method searchTextbook(const FlatZincInput& input, const Request& request) {
  const FlatZinc& file = input.fileFor(Revision < 2);
  const csp::Heuristics heuristics = readHeuristics(request);
  const csp::SearchPlan& plan = file.model.plan();
  const AssignmentsPrinter printer{&file, &input.words};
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

Objection objectToLearning(const FlatZincInput& input, const Request& request) {
  const bool needsTree = request.watches() || request.examines() || request.uses(Shared::ties) ||
                         request.uses(Shared::mpi) || request.options.order != Order::depthFirst ||
                         asksForSeveral(input.file, request);
  if (needsTree)
    return "has no tree to show or share, and finds only the first or the best solution; use "
           "--strategy solver";
  return objectToHeuristics(input, request);
}

constexpr const char* kernelNode =
    "a root, or a decision such as x = 3 or x != 3, even if it empties a domain";

/// The earlier revisions serve stored searches.
template <bool Freely, int Revision>
Definition<FlatZincInput>::Strategy kernelStrategy() {
  return {
      {.name = Freely ? "free" : "solver",
       .summary = Freely ? "Search freely, with restarts" : "Follow the model's search annotations",
       .node = kernelNode,
       .revision = Revision,
       .seeded = true},
      searchKernel<Freely, Revision>,
      objectToHeuristics};
}

Definition<FlatZincInput>::Strategy learningStrategy() {
  return {{.name = "learn",
           .summary = "As solver, with the clause learner alone",
           .node = kernelNode,
           .seeded = true},
          searchKernel<false, 3, csp::Searchers::learner>,
          objectToLearning};
}

Definition<FlatZincInput>::Strategy treeStrategy() {
  return {{.name = "tree",
           .summary = "As solver, without the clause learner",
           .node = kernelNode,
           .seeded = true},
          searchKernel<false, 3, csp::Searchers::tree>,
          objectToHeuristics};
}

template <int Revision>
Definition<FlatZincInput>::Strategy textbookStrategy() {
  return {{.name = "csp",
           .summary = "The textbook's search, a value at a time",
           .node = constraintNode,
           .revision = Revision},
          searchTextbook<Revision>,
          objectToRepeats};
}

}  // namespace

Command flatZincCommand() {
  return Definition<FlatZincInput>{
      .about = {.name = "flatzinc",
                .arguments = "FILE [DATA...]",
                .summary = "Solve a MiniZinc model with its data, or its FlatZinc",
                .examples = {"map.fzn", "map.fzn --count", "map.fzn --inference forward --trace"},
                .options =
                    withConstraintOptions({{"all", "", "List every solution"}, whyOption()})},
      .read = readModelArgument,
      .strategies = {kernelStrategy<false, 3>(), kernelStrategy<false, 2>(),
                     kernelStrategy<false, 1>(), kernelStrategy<true, 3>(),
                     kernelStrategy<true, 2>(), kernelStrategy<true, 1>(), learningStrategy(),
                     treeStrategy(), textbookStrategy<2>(), textbookStrategy<1>()},
      .identify = [](const FlatZincInput& input) { return input.identity; },
      .prefer =
          [](const FlatZincInput&, const Request& request) {
            const bool needsTextbook =
                hasConstraintOptions(request) || request.uses(Shared::backtracking);
            return Names{needsTextbook ? "csp" : "solver"};
          }};
}

}  // namespace backtrack::cli
