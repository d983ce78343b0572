// What a strategy makes of its input: a problem for the engine, or a direct method.
//
//   return backtrack::cli::search(PrimeRing(n));
//   return backtrack::cli::direct([n](const Request&, Output& output) { ...; return Outcome{}; });
#pragma once

#include <backtrack/cli/listing.hpp>
#include <backtrack/cli/output.hpp>
#include <backtrack/cli/printer.hpp>
#include <backtrack/cli/request.hpp>
#include <backtrack/cli/standing.hpp>
#include <backtrack/cli/tree.hpp>
#include <backtrack/values/snapshot.hpp>
#include <backtrack/values/statistics.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace backtrack::cli {

struct Outcome {
  Status status = Status::exhausted;
  Statistics statistics{};

  /// For `--count`, in digits. The library prints it, or "at least" if the status is partial.
  std::optional<std::string> total{};

  /// Of a search for an optimum. The library shows it on stopping, and with the statistics.
  std::optional<Standing> standing{};
};

/// What a method knows of its optimum beyond the search.
struct StoppedOptimum {
  std::string text;  ///< of the solution, as printed
  runtime::AnyValue cost;
  runtime::AnyValue bound;
};

/// Prints its own solutions, through a Listing. It should heed the time limit and the stop token of
/// `request.options`, and throws std::invalid_argument for a request that it cannot serve.
using DirectMethod = std::function<Outcome(const Request& request, Output& output)>;

struct Method {
  std::shared_ptr<const Tree> tree{};
  DirectMethod direct{};  ///< if there is no tree
  Layout layout{};

  /// The tree counts each solution this many times, as when Burnside's lemma is applied.
  std::uint64_t divisor = 1;

  /// How many solutions to list if the user does not say.
  std::optional<std::uint64_t> defaultLimit{};

  /// What to print when a search for an optimum is stopped, in place of its best solution so far.
  std::function<StoppedOptimum(const Snapshot& stopped, Format format)> bestWhenStopped{};

  /// Asked when the whole tree has been searched, with the cost to beat if there is one: why a
  /// solution may still exist outside it. Then the result is partial, with `Status::valueLimit`.
  std::function<std::optional<std::string>(const runtime::AnyValue& costToBeat)> doubt{};

  /// Takes the place of the usual `--check`, for a problem in another language. It prints its
  /// report, and returns whether no law is broken.
  std::function<bool(const Options& options, Output& output)> check{};

  /// For a job that puts costs into its progress: one of them as the user sees it.
  std::function<std::string(const runtime::AnyValue& cost)> amount{};

  /// A check before the search has proved that the tree holds no solution, so the search ends
  /// before it begins. One that is watched, checked, estimated or compared still walks the tree.
  bool isRefuted = false;

  bool seeksShortest = false;    ///< if the user asks for nothing else
  std::size_t costDecimals = 0;  ///< with 2, a cost of 150 stands for 1.5
  bool maximizes = false;        ///< a cost is a value, negated
};

template <class P, class Printer = DefaultPrinter>
Method search(P problem, Printer printer = {}, const Layout& layout = {}) {
  if constexpr (runtime::diagnose<P>()) {
    const Tree* tree = new ProblemTree<P, Printer>(std::move(problem), std::move(printer));
    return {.tree = std::shared_ptr<const Tree>(tree),
            .layout = layout,
            .maximizes = MaximizesValue<P>};
  } else {
    return {};
  }
}

inline Method direct(DirectMethod run) { return {.direct = std::move(run)}; }

}  // namespace backtrack::cli
