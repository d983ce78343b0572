// Each picture is made by a run of its own, which ends when the picture is full. So its file is
// there at once, however long the search that follows may take.
#include "watch/run_watched.hpp"

#include "options/options.hpp"
#include "options/picture_file.hpp"
#include "search/search.hpp"
#include "text/digits.hpp"
#include "watch/drawing.hpp"
#include "watch/recorder.hpp"
#include "watch/tracer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace backtrack::cli {
namespace {

constexpr Seconds maxRecordingTime{10};

/// Takes at most a third of the time limit, so that two pictures leave time for the search.
Status runForPicture(runtime::Watcher& watcher, const Plan& plan) {
  Options options = plan.request.options;
  options.timeLimit = maxRecordingTime;
  if (const auto limit = plan.request.options.timeLimit) {
    options.timeLimit = std::min(*limit / 3, maxRecordingTime);
  }
  const Status status = runtime::run(plan.watchedJob(watcher), options).status;
  return watcher.hasSeenEnough ? Status::exhausted : status;  // the watcher says why it stopped
}

void noteCuts(const PictureFile& file, const std::vector<std::string>& notes) {
  for (const std::string& text : notes) note(file.path() + ": " + text);
}

Outcome runTraced(const Plan& plan, Output& output) {
  Tracer tracer(plan, output);
  const auto run = runtime::run(plan.watchedJob(tracer), plan.request.options);
  output.flush();
  Outcome outcome{plan.statusOf(run), run.statistics};
  const Tally& tally = tracer.tally();
  note(fmt::format("{} tried: {} applied, {} rejected; {} undone; {}.", withCommas(tally.tried()),
                   withCommas(tally.applied), withCommas(tally.rejected), withCommas(tally.undone),
                   solutionsInWords(tally.solutions, plan.solver.divisor)));
  if (plan.request.counts) outcome.total = digitsOf(tally.solutions, plan.solver.divisor);
  return outcome;
}

}  // namespace

Outcome runWatched(const Plan& plan, Output& output) {
  const runtime::Stopwatch watch;
  const Request& request = plan.request;
  const std::string heading =
      fmt::format("{} ({})", titleOf(plan.command.about, request), plan.strategy.name);
  std::optional<PictureFile> page;
  if (request.uses(Shared::explore))
    page = PictureFile(request, Shared::explore, {".html", ".htm"});

  if (request.uses(Shared::tree)) {
    const PictureFile file(request, Shared::tree, {".txt", ".svg", ".dot"});
    DrawingBuilder builder(plan, heading);
    const Status status = runForPicture(builder, plan);
    const Drawing drawing = std::move(builder).finish(status);
    file.write(file.extension() == ".svg"   ? treeAsSvg(drawing)
               : file.extension() == ".dot" ? treeAsDot(drawing)
                                            : treeAsText(drawing));
    noteCuts(file, drawing.notes);
  }
  if (page) {
    Recorder recorder(plan, heading);
    recorder.finish(runForPicture(recorder, plan));
    page->write(recorder.page());
    noteCuts(*page, recorder.notes());
  }

  Plan rest = plan;
  if (auto& limit = rest.request.options.timeLimit) *limit -= watch.elapsed();
  return request.uses(Shared::trace) ? runTraced(rest, output) : runSearch(rest, output);
}

}  // namespace backtrack::cli
