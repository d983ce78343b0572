// Each picture is made by a run of its own, which ends when the picture is full. So its file is
// there at once, however long the search that follows may take.
#include "picture_file.hpp"
#include "run.hpp"
#include "watch/drawing.hpp"
#include "watch/recorder.hpp"
#include "watch/tracer.hpp"

#include <backtrack/cli/escape.hpp>
#include <backtrack/detail/runner.hpp>
#include <backtrack/problems/input.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace backtrack::cli {
namespace {

constexpr Seconds maxRecordingTime{10};
constexpr std::size_t maxTitleBytes = 70;

Outcome runUnder(Watcher& watcher, const Solver& solver, const Request& request,
                 const Options& options) {
  const auto job = solver.tree->watching(watcher, optimizes(solver, request));
  auto result = detail::Runner(*job, options).run();
  return {result.status, std::move(result.statistics)};
}

/// Takes at most a third of the time limit, so that two pictures leave time for the search.
Status runForPicture(Watcher& watcher, const Solver& solver, const Request& request) {
  Options options = request.options;
  options.timeLimit = maxRecordingTime;
  if (const auto limit = request.options.timeLimit) {
    options.timeLimit = std::min(*limit / 3, maxRecordingTime);
  }
  const Status status = runUnder(watcher, solver, request, options).status;
  return watcher.hasSeenEnough ? Status::exhausted : status;  // the watcher says why it stopped
}

void noteCuts(const Request& request, std::string_view option,
              const std::vector<std::string>& notes) {
  for (const std::string& text : notes) note(request.value(option).value() + ": " + text);
}

Outcome runTraced(const Solver& solver, const Request& request, Output& output) {
  Tracer tracer(output, request.format);
  Outcome outcome = runUnder(tracer, solver, request, request.options);
  output.flush();
  const Tally& tally = tracer.tally();
  note(fmt::format("{} tried: {} applied, {} rejected; {} undone; {}.", withCommas(tally.tried()),
                   withCommas(tally.applied), withCommas(tally.rejected), withCommas(tally.undone),
                   counted(tally.solutions / solver.divisor, "solution")));
  if (request.counts) outcome.total = std::to_string(tally.solutions / solver.divisor);
  return outcome;
}

}  // namespace

Outcome runWatched(const std::string& title, const StrategyInfo& strategy, const Solver& solver,
                   const Request& request, Output& output) {
  const detail::Stopwatch watch;
  const std::string heading =
      fmt::format("{} ({})", plainLine(trim(title), maxTitleBytes), strategy.name);
  std::optional<PictureFile> page;
  if (request.has("explore")) page = PictureFile(request, "explore", {".html", ".htm"});

  if (request.has("tree")) {
    const PictureFile file(request, "tree", {".txt", ".svg", ".dot"});
    Draftsman draftsman(heading, request, optimizes(solver, request));
    const Status status = runForPicture(draftsman, solver, request);
    const Drawing drawing = std::move(draftsman).finish(status);
    file.write(file.extension() == ".svg"   ? treeAsSvg(drawing)
               : file.extension() == ".dot" ? treeAsDot(drawing)
                                            : treeAsText(drawing));
    noteCuts(request, "tree", drawing.notes);
  }
  if (page) {
    Recorder recorder(heading, strategy.node);
    recorder.finish(runForPicture(recorder, solver, request));
    page->write(recorder.page());
    noteCuts(request, "explore", recorder.notes());
  }

  Request rest = request;
  if (rest.options.timeLimit) *rest.options.timeLimit -= watch.elapsed();
  return rest.has("trace") ? runTraced(solver, rest, output) : runSearch(solver, rest, output);
}

}  // namespace backtrack::cli
