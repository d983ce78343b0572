#include "watch/follower.hpp"

#include <backtrack/cli/escape.hpp>
#include <backtrack/cli/output.hpp>

#include <algorithm>
#include <sstream>

namespace backtrack::cli {

Fate fateOf(Event event) {
  if (event == Event::solution) return Fate::solution;
  return event == Event::deadEnd ? Fate::deadEnd : Fate::pruned;
}

void Follower::see(Event event, const Scene& scene) {
  if (event == Event::reject || event == Event::apply) {
    ++(event == Event::reject ? tally_.rejected : tally_.applied);
    ++triesAt_.back();
    triesAt_.push_back(0);
  }
  if (event == Event::undo) ++tally_.undone;
  if (event == Event::solution) detail::addSolutions(tally_.solutions, scene.multiplicity());
  follow(event, scene);
  if (event == Event::reject || event == Event::undo) triesAt_.pop_back();
}

std::string Follower::label(const Scene& scene) const {
  if (auto text = scene.label()) return std::move(*text);
  return "move " + std::to_string(triesAt_[depth() - 1]);
}

std::string_view moveNameIn(std::string_view label) {
  const std::size_t equals = label.find(" = ");
  return label.substr(0, std::min(label.find(" leaves ", equals), label.find("; ", equals)));
}

std::string solutionWords(const Scene& scene, std::size_t maxBytes) {
  const auto text = scene.solution(Format::compact);
  if (!text) return "counts as " + withCommas(scene.multiplicity());
  std::string words = text->empty() ? "(empty)" : plainLine(*text, maxBytes);
  if (!scene.cost) return words;
  return words + " (cost " + plainLine(scene.cost->text, maxBytes) +
         (scene.isBestSoFar ? ", the best so far)" : ")");
}

std::string remarkOn(Event event, const Scene& scene) {
  if (event == Event::solution) return solutionWords(scene, maxPictureLineBytes);
  return event == Event::deadEnd ? "" : plainLine(scene.reason(), maxPictureLineBytes);
}

std::vector<std::string> viewLines(const std::string& text, std::size_t maxLines,
                                   std::size_t maxBytes) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    if (lines.size() == maxLines) {
      lines.back() = "…";
      break;
    }
    lines.push_back(plainLine(line, maxBytes));
  }
  return lines;
}

std::string earlyEndWords(Status status) {
  if (!isPartial(status)) return "";
  if (status == Status::canceled) return "Cut: a signal stopped the search here.";
  return status == Status::nodeLimit ? "Cut: the node limit stopped the search here."
                                     : "Cut: the time for recording ran out here.";
}

}  // namespace backtrack::cli
