// What the Solver carries from one round to the next, and how a Lesson holds that.
#pragma once

#include <backtrack/constraints/search/decision.hpp>
#include <backtrack/values/lesson.hpp>
#include <backtrack/values/task.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace backtrack::csp {

struct SearchHistory {
  std::uint64_t budgetsSpent = 0;
  Weights weights{};
  std::vector<Value> bestSolution{};    ///< so far; a free search tries its values first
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
    for (const Value value : bestSolution) lesson.notes[solutionNote].push_back(packValue(value));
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
      history.bestSolution.push_back(unpackValue(value));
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

  // Checkpoints store the numbers that the rest makes, so their layout must not change.

  /// A value that fits in 32 bits is stored as those, so the larger ones move up to make room.
  static constexpr Value shortValueCount = Value{1} << 32;

  static std::uint64_t packValue(Value value) {
    if (std::in_range<std::int32_t>(value)) return static_cast<std::uint32_t>(value);
    return value > 0 ? value + shortValueCount : value;
  }

  static Value unpackValue(std::uint64_t bits) {
    if (bits < shortValueCount) return static_cast<std::int32_t>(bits);
    const auto number = static_cast<Value>(bits);
    const Value value = number > 0 ? number - shortValueCount : number;
    detail::requireFit(-maxValue <= value && value <= maxValue);
    return value;
  }

  // A decision is one number, whose lowest 32 bits are the value. A longer value follows it.
  static constexpr int branchShift = 32;
  static constexpr int relationShift = 33;
  static constexpr int variableShift = 35;
  static constexpr std::uint64_t valueFollows = std::uint64_t{1} << 62;

  static std::vector<std::uint64_t> pack(const DecisionPath& path) {
    std::vector<std::uint64_t> note;
    for (const Decision& decision : path) {
      std::uint64_t bits = std::uint64_t{decision.isRightBranch} << branchShift;
      bits |= static_cast<std::uint64_t>(decision.relation) << relationShift;
      bits |= std::uint64_t{decision.variable.index} << variableShift;
      const std::uint64_t value = packValue(decision.value);
      if (value < shortValueCount) {
        note.push_back(bits | value);
      } else {
        note.push_back(bits | valueFollows);
        note.push_back(value);
      }
    }
    return note;
  }

  static DecisionPath unpack(const std::vector<std::uint64_t>& note, std::size_t variableCount) {
    DecisionPath path;
    for (std::size_t i = 0; i < note.size(); ++i) {
      const std::uint64_t bits = note[i];
      std::uint64_t value = bits % shortValueCount;
      if ((bits & valueFollows) != 0) {
        ++i;
        detail::requireFit(i < note.size());
        value = note[i];
      }
      const std::uint64_t index = (bits & ~valueFollows) >> variableShift;
      detail::requireFit(index < variableCount);
      path.push_back({.variable = {static_cast<std::uint32_t>(index)},
                      .value = unpackValue(value),
                      .relation = static_cast<Decision::Relation>(bits >> relationShift & 0b11),
                      .isRightBranch = (bits >> branchShift & 1) != 0});
    }
    return path;
  }
};

}  // namespace backtrack::csp
