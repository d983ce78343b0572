// A search as text: its trace, a drawing of its tree, or a web page that steps through it. The
// library writes to no file or terminal, and catches no signal.
//
//   namespace pictures = backtrack::pictures;
//   const std::string svg = pictures::tree(Queens(4), pictures::TreeFormat::svg).text;
//   const std::string html = pictures::explore(Queens(6), {.heading = "Six queens"}).text;
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/problem.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/runtime/state/described_state.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::pictures {

using runtime::Goal;

/// How solutions and costs are put into words. Whatever is left empty comes from the problem.
struct Wording {
  using OfSolution = std::function<std::string(const runtime::DescribedState& solved)>;
  using OfCost = std::function<std::string(const runtime::AnyValue& cost)>;

  OfSolution solution{};      ///< on one line
  OfSolution solutionJson{};  ///< by default, that line as a JSON string

  std::string measure{};  ///< what a search for the best compares: "cost" or "value"
  OfCost amount{};        ///< how much of that measure a cost stands for
  OfCost costJson{};
  OfCost valueJson{};  ///< by default, only a problem that maximizes has a value

  /// How the reader sets `Question::maxBoxes`, for the note on a tree that is cut.
  std::string maxBoxesOption = "maxBoxes";
};

/// Which search to show, and how much of it. Write the fields that you need, in this order.
struct Question {
  /// By default the best solution of a problem with a cost, and otherwise all solutions.
  std::optional<Goal> goal{};
  WideCount k{};                   ///< of `Goal::nth` or `Goal::sample`
  runtime::AnyValue betterThan{};  ///< for `Goal::best`: a cost to beat, of the type of `cost()`

  std::string heading = "A backtracking search";
  std::string node = "the root, or the state after a move";  ///< completes "A node is ..."

  std::size_t maxBoxes = 500;      ///< in a tree
  std::size_t maxDepth = 100'000;  ///< of a tree, which counts what lies deeper
  bool hidesRejected = false;      ///< in a tree, and in the page when it opens

  Wording wording{};

  /// False promises that the problem has no globals, so its last moves need not be undone.
  bool mayShareState = true;

  /// Whether a better solution than the tree's best may lie outside the tree. By default none does.
  std::function<bool(const runtime::AnyValue& bestCost)> doubtsOptimum{};
};

/// A picture ends after this time, unless the options have a time limit of their own.
inline constexpr Seconds defaultTimeLimit{10};

/// A trace that is returned as a string ends after this many tries.
inline constexpr std::uint64_t maxTriesInTrace = 100'000;

struct Picture {
  std::string text;
  std::vector<std::string> notes;  ///< a sentence for each thing that the picture leaves out
};

enum class TraceFormat : std::uint8_t { text, jsonl };
enum class TreeFormat : std::uint8_t { text, svg, dot };

/// Each call searches a copy of `root` on the calling thread. It throws std::invalid_argument for a
/// question that the problem cannot answer, and for more threads, a shard or a snapshot to resume.
Picture trace(const runtime::DescribedState& root, TraceFormat format = TraceFormat::text,
              const Question& question = {}, const Options& options = {});
Picture tree(const runtime::DescribedState& root, TreeFormat format = TreeFormat::text,
             const Question& question = {}, const Options& options = {});
Picture explore(const runtime::DescribedState& root, const Question& question = {},
                const Options& options = {});

/// How often each kind of event has occurred.
struct Tally {
  std::uint64_t applied = 0;
  std::uint64_t rejected = 0;
  std::uint64_t undone = 0;
  WideCount solutions;

  std::uint64_t tried() const { return applied + rejected; }
};

struct TracedSearch {
  Result<runtime::Answer> result;
  Tally tally;
};

using LineSink = std::function<void(std::string_view line)>;

/// Traces the whole search, with no limits but those of `options`. The sink gets each line at once,
/// with its line feed.
TracedSearch traceTo(const LineSink& sink, const runtime::DescribedState& root,
                     TraceFormat format = TraceFormat::text, const Question& question = {},
                     const Options& options = {});

// The same calls for a problem of any type.

template <Problem P>
Picture trace(const P& problem, TraceFormat format = TraceFormat::text,
              const Question& question = {}, const Options& options = {}) {
  return pictures::trace(runtime::DescribedStateOf<P>(problem), format, question, options);
}

template <Problem P>
Picture tree(const P& problem, TreeFormat format = TreeFormat::text, const Question& question = {},
             const Options& options = {}) {
  return pictures::tree(runtime::DescribedStateOf<P>(problem), format, question, options);
}

template <Problem P>
Picture explore(const P& problem, const Question& question = {}, const Options& options = {}) {
  return pictures::explore(runtime::DescribedStateOf<P>(problem), question, options);
}

template <Problem P>
TracedSearch traceTo(const LineSink& sink, const P& problem, TraceFormat format = TraceFormat::text,
                     const Question& question = {}, const Options& options = {}) {
  return pictures::traceTo(sink, runtime::DescribedStateOf<P>(problem), format, question, options);
}

}  // namespace backtrack::pictures
