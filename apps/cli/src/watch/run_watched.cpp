// Each picture is made by a run of its own, which ends when the picture is full. So its file is
// there at once, however long the search that follows may take.
#include "watch/run_watched.hpp"

#include "options/options.hpp"
#include "options/picture_file.hpp"
#include "search/search.hpp"
#include "text/digits.hpp"

#include <backtrack/pictures.hpp>
#include <backtrack/runtime/clock.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace backtrack::cli {
namespace {

pictures::Wording wordingOf(const Plan& plan) {
  const Tree& tree = *plan.method.tree;
  const auto printAs = [&tree](Format format) {
    return [&tree, format](const runtime::DescribedState& solved) {
      return tree.print(solved.solution(), {}, format);
    };
  };
  pictures::Wording wording{
      .solution = printAs(Format::compact),
      .solutionJson = printAs(Format::jsonl),
      .measure = std::string(plan.measure()),
      .amount = [&plan](const runtime::AnyValue& cost) { return plan.amount(cost); },
      .costJson = [&tree](const runtime::AnyValue& cost) { return tree.costJson(cost); },
      .maxBoxesOption = "--" + nameOf(Shared::treeNodes)};
  if (plan.method.maximizes)
    wording.valueJson = [&plan](const runtime::AnyValue& cost) { return *plan.valueJson(cost); };
  return wording;
}

pictures::Question questionOf(const Plan& plan) {
  const Request& request = plan.request;
  const runtime::Query query = plan.job();
  pictures::Question question{
      .goal = query.goal,
      .k = query.k,
      .betterThan = query.betterThan,
      .heading = fmt::format("{} ({})", titleOf(plan.command.about, request), plan.strategy.name),
      .node = plan.strategy.node,
      .hidesRejected = request.uses(Shared::hideRejected),
      .wording = wordingOf(plan),
      .mayShareState = query.mayShareState};
  if (plan.method.doubt) {
    question.doubtsOptimum = [&plan](const runtime::AnyValue& cost) {
      return plan.method.doubt(plan.goal == runtime::Goal::best ? cost : runtime::AnyValue())
          .has_value();
    };
  }
  question.maxBoxes = request.treeNodes();
  question.maxDepth = request.treeDepth();
  return question;
}

/// A picture takes at most a third of the time limit, so that two leave time for the search.
Options optionsForPicture(Options options) {
  if (options.timeLimit)
    options.timeLimit = std::min(*options.timeLimit / 3, pictures::defaultTimeLimit);
  return options;
}

pictures::TreeFormat treeFormatOf(const PictureFile& file) {
  if (file.extension() == ".svg") return pictures::TreeFormat::svg;
  if (file.extension() == ".dot") return pictures::TreeFormat::dot;
  return pictures::TreeFormat::text;
}

void savePicture(const PictureFile& file, const pictures::Picture& picture) {
  file.write(picture.text);
  for (const std::string& text : picture.notes) note(file.path() + ": " + text);
}

void savePictures(const Plan& plan) {
  const Request& request = plan.request;
  // Both names are checked first, so that a run that is refused writes nothing.
  std::optional<PictureFile> page;
  std::optional<PictureFile> drawing;
  if (request.uses(Shared::explore))
    page = PictureFile(request, Shared::explore, {".html", ".htm"});
  if (request.uses(Shared::tree))
    drawing = PictureFile(request, Shared::tree, {".txt", ".svg", ".dot"});

  const runtime::DescribedState& root = plan.method.tree->root();
  const pictures::Question question = questionOf(plan);
  const Options options = optionsForPicture(request.options);
  if (drawing)
    savePicture(*drawing, pictures::tree(root, treeFormatOf(*drawing), question, options));
  if (page) savePicture(*page, pictures::explore(root, question, options));
}

Outcome runTraced(const Plan& plan, Output& output) {
  const Request& request = plan.request;
  const auto write = [&output](std::string_view line) { output.write(line); };
  const auto format =
      isJson(request.format) ? pictures::TraceFormat::jsonl : pictures::TraceFormat::text;
  const auto [result, tally] =
      pictures::traceTo(write, plan.method.tree->root(), format, questionOf(plan), request.options);
  output.flush();

  Outcome outcome{plan.statusOf(result), result.statistics};
  const std::string undone =
      usesQueue(request.options.order) ? "" : withCommas(tally.undone) + " undone; ";
  note(fmt::format("{} tried: {} applied, {} rejected; {}{}.", withCommas(tally.tried()),
                   withCommas(tally.applied), withCommas(tally.rejected), undone,
                   solutionsInWords(tally.solutions, plan.method.divisor)));
  outcome.standing = plan.standing(result.value);
  if (request.counts()) outcome.total = digitsOf(tally.solutions, plan.method.divisor);
  return outcome;
}

}  // namespace

Outcome runWatched(const Plan& plan, Output& output) {
  const runtime::Stopwatch watch;
  savePictures(plan);
  Plan rest = plan;
  std::optional<Seconds>& timeLimit = rest.request.options.timeLimit;
  if (timeLimit) *timeLimit -= watch.elapsed();
  return plan.request.uses(Shared::trace) ? runTraced(rest, output) : runSearch(rest, output);
}

}  // namespace backtrack::cli
