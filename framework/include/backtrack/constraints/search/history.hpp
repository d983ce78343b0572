// What the Solver carries from one round to the next, and how a Lesson holds that.
#pragma once

#include <backtrack/constraints/search/decision.hpp>
#include <backtrack/values/lesson.hpp>
#include <backtrack/values/task.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace backtrack::csp {

struct SearchHistory {
  std::uint64_t budgetsSpent = 0;
  Weights weights{};
  std::vector<int> bestSolution{};      ///< so far; a free search tries its values first
  DecisionPath resumePath{};            ///< leads to where the last round ended
  std::vector<DecisionPath> nogoods{};  ///< the paths at which the latest restarts happened

  // The notes of a lesson, in their order. Checkpoints store them, so it must not change.
  static constexpr std::size_t budgetsNote = 0;
  static constexpr std::size_t solutionNote = 1;
  static constexpr std::size_t resumeNote = 2;
  static constexpr std::size_t firstNogoodNote = 3;

  Lesson toLesson() const {
    Lesson lesson{.weights = weights};
    lesson.notes.resize(firstNogoodNote);
    lesson.notes[budgetsNote].push_back(budgetsSpent);
    for (const int value : bestSolution)
      lesson.notes[solutionNote].push_back(static_cast<std::uint32_t>(value));
    lesson.notes[resumeNote] = pack(resumePath);
    for (const DecisionPath& path : nogoods) lesson.notes.push_back(pack(path));
    return lesson;
  }

  /// The lesson may come from a file, so this checks that it fits the model.
  static SearchHistory fromLesson(const Lesson& lesson, std::size_t variableCount) {
    const auto& notes = lesson.notes;
    detail::requireFit(notes.size() >= firstNogoodNote && notes[budgetsNote].size() == 1);
    detail::requireFit(notes[solutionNote].empty() || notes[solutionNote].size() == variableCount);
    SearchHistory history{notes[budgetsNote][0], lesson.weights};
    for (const std::uint64_t value : notes[solutionNote])
      history.bestSolution.push_back(static_cast<int>(value));
    history.resumePath = unpack(notes[resumeNote], variableCount);
    for (std::size_t i = firstNogoodNote; i < notes.size(); ++i)
      history.nogoods.push_back(unpack(notes[i], variableCount));
    return history;
  }

  /// The next round starts from the root, and keeps the path as nogoods instead of following it.
  void restart() {
    // Forgetting a nogood only costs time, and looking at each costs time at every node.
    constexpr std::size_t maxPaths = 8;
    constexpr std::size_t maxLength = 128;
    if (resumePath.size() > maxLength) resumePath.resize(maxLength);
    if (nogoods.size() == maxPaths) nogoods.erase(nogoods.begin());
    nogoods.push_back(resumePath);
    resumePath.clear();
  }

  /// Each weight loses a quarter, rounded up, so that recent failures count the most.
  void decayWeights() {
    for (Weight& weight : weights) weight.count -= (weight.count + 3) / 4;
    std::erase_if(weights, [](Weight weight) { return weight.count == 0; });
  }

  static std::vector<std::uint64_t> pack(const DecisionPath& path) {
    std::vector<std::uint64_t> note;
    for (const Decision& decision : path) note.push_back(decision.packed());
    return note;
  }

  static DecisionPath unpack(const std::vector<std::uint64_t>& note, std::size_t variableCount) {
    DecisionPath path;
    for (const std::uint64_t bits : note) {
      path.push_back(Decision::unpacked(bits));
      detail::requireFit(path.back().variable.index < variableCount);
    }
    return path;
  }
};

}  // namespace backtrack::csp
