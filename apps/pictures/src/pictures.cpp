// Each picture is made by a search of its own, which ends as soon as the picture is full.
#include <backtrack/pictures.hpp>

#include "following/watched_search.hpp"
#include "page/recorder.hpp"
#include "trace/tracer.hpp"
#include "tree/drawing.hpp"

#include <backtrack/pictures/numbers.hpp>

#include <fmt/format.h>

#include <utility>

namespace backtrack::pictures {
namespace {

Options withTimeLimit(Options options) {
  if (!options.timeLimit) options.timeLimit = defaultTimeLimit;
  return options;
}

/// A follower that stops the search gives its own reason, so the search then counts as finished.
Ending fillPicture(const WatchedSearch& search, Follower& follower) {
  const Result<runtime::Answer> result = search.run(follower);
  if (follower.hasSeenEnough) return {};
  return {result.status, search.provesOptimum(result)};
}

std::string textOf(const Drawing& drawing, TreeFormat format) {
  if (format == TreeFormat::svg) return treeAsSvg(drawing);
  if (format == TreeFormat::dot) return treeAsDot(drawing);
  return treeAsText(drawing);
}

}  // namespace

TracedSearch traceTo(const LineSink& sink, const runtime::DescribedState& root, TraceFormat format,
                     const Question& question, const Options& options) {
  const WatchedSearch search(root, question, options);
  Tracer tracer(search, format, sink);
  Result<runtime::Answer> result = search.run(tracer);
  return {std::move(result), tracer.tally()};
}

Picture trace(const runtime::DescribedState& root, TraceFormat format, const Question& question,
              const Options& options) {
  const WatchedSearch search(root, question, withTimeLimit(options));
  Picture picture;
  const auto append = [&picture](std::string_view line) { picture.text += line; };
  Tracer tracer(search, format, append, maxTriesInTrace);
  const Status status = fillPicture(search, tracer).status;
  if (tracer.hasSeenEnough) {
    picture.notes.push_back(
        fmt::format("Cut: the trace holds the first {} tries.", withCommas(maxTriesInTrace)));
  }
  if (isPartial(status)) picture.notes.push_back(earlyEndWords(status));
  return picture;
}

Picture tree(const runtime::DescribedState& root, TreeFormat format, const Question& question,
             const Options& options) {
  const WatchedSearch search(root, question, withTimeLimit(options));
  DrawingBuilder builder(search);
  const Ending ending = fillPicture(search, builder);
  const Drawing drawing = std::move(builder).finish(ending);
  return {textOf(drawing, format), drawing.notes};
}

Picture explore(const runtime::DescribedState& root, const Question& question,
                const Options& options) {
  const WatchedSearch search(root, question, withTimeLimit(options));
  Recorder recorder(search);
  recorder.finish(fillPicture(search, recorder));
  return {recorder.page(), recorder.notes()};
}

}  // namespace backtrack::pictures
