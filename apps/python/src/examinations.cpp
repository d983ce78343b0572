// The calls that look at a search: the checker, the estimator and the pictures.
#include "bindings.hpp"

#include <backtrack/checking/checker.hpp>
#include <backtrack/checking/estimator.hpp>
#include <backtrack/pictures.hpp>

#include <string>
#include <vector>

namespace backtrack::python {
namespace {

py::list toStrs(const std::vector<std::string>& texts) {
  py::list strs;
  for (const std::string& text : texts) strs.append(toStr(text));
  return strs;
}

py::tuple checkSubject(const Subject& subject, const py::dict& settings) {
  EngineCall engine(settings, subject.usesInterpreter());
  CheckReport report;
  engine.run([&] { report = checking::check(subject.root(), engine.options); });
  py::list faults;
  for (const auto& [kind, path, explanation] : report.faults)
    faults.append(py::make_tuple(static_cast<int>(kind), toStrs(path), toStr(explanation)));
  return py::make_tuple(faults, report.warnings, report.optionalMembers, report.nodes, report.depth,
                        report.coversWholeTree);
}

py::tuple estimateSubject(const Subject& subject, const py::dict& settings) {
  EngineCall engine(settings, subject.usesInterpreter());
  const runtime::Query query = subject.query(runtime::Goal::count);
  Estimate guess;
  engine.run([&] { guess = checking::estimate(query, engine.options).value; });
  return py::make_tuple(guess.nodes, guess.nodesError, guess.solutions, guess.solutionsError,
                        guess.seconds, guess.secondsError, guess.probes, guess.mayBeFarTooHigh);
}

pictures::Question questionOf(const Subject& subject, const py::dict& settings) {
  pictures::Question question{.mayShareState = !subject.isNative()};
  if (settings.contains("goal")) question.goal = toEnum<runtime::Goal>(settings["goal"]);
  if (settings.contains("k")) question.k = WideCount(settings["k"].cast<WideCount::Words>());
  if (settings.contains("better_than"))
    question.betterThan = costFromPython(subject, settings["better_than"]);
  readEntry(settings, "heading", question.heading);
  readEntry(settings, "max_boxes", question.maxBoxes);
  readEntry(settings, "max_depth", question.maxDepth);
  readEntry(settings, "hide_rejected", question.hidesRejected);

  const auto printer = [&subject](bool asJson) {
    return [&subject, asJson](const runtime::DescribedState& solved) {
      return subject.print(solved.solution(), asJson);
    };
  };
  if (!subject.root().members.multiplicity) {
    question.wording.solution = printer(false);
    question.wording.solutionJson = printer(true);
  }
  question.wording.maxBoxesOption = "max_boxes";
  return question;
}

pictures::Picture pictureOf(const runtime::DescribedState& root, const std::string& kind,
                            const pictures::Question& question, const Options& options) {
  using namespace pictures;
  if (kind == "trace.txt") return trace(root, TraceFormat::text, question, options);
  if (kind == "trace.jsonl") return trace(root, TraceFormat::jsonl, question, options);
  if (kind == "tree.txt") return tree(root, TreeFormat::text, question, options);
  if (kind == "tree.svg") return tree(root, TreeFormat::svg, question, options);
  if (kind == "tree.dot") return tree(root, TreeFormat::dot, question, options);
  return explore(root, question, options);
}

py::tuple drawSubject(const Subject& subject, const std::string& kind, const py::dict& settings) {
  EngineCall engine(settings, subject.usesInterpreter());
  const pictures::Question question = questionOf(subject, settings);
  pictures::Picture picture;
  engine.run([&] { picture = pictureOf(subject.root(), kind, question, engine.options); });
  return py::make_tuple(toStr(picture.text), toStrs(picture.notes));
}

}  // namespace

void bindExaminations(py::module_& module) {
  module.def("check", &checkSubject);
  module.def("estimate", &estimateSubject);
  module.def("draw", &drawSubject);
}

}  // namespace backtrack::python
