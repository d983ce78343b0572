// What the Solver carries from one round to the next.
#pragma once

#include <backtrack/constraints/search/decision.hpp>
#include <backtrack/constraints/search/plan.hpp>
#include <backtrack/rounds/luby.hpp>
#include <backtrack/values/lesson.hpp>
#include <backtrack/values/task.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// The decisions from the root to where a round ended. Everything to the left of them is refuted.
using Guide = std::vector<Decision>;

struct Experience {
  std::uint64_t budgetsSpent = 0;
  Weights weights{};
  std::vector<int> best{};       ///< the values of the best solution so far, for a free search
  Guide guide{};                 ///< to follow, and so go on where the last round ended
  std::vector<Guide> nogoods{};  ///< of the latest restarts

  Lesson lesson() const {
    Lesson lesson{.notes = {{budgetsSpent}, {}}, .weights = weights};
    for (const int value : best) lesson.notes[1].push_back(static_cast<std::uint32_t>(value));
    const auto note = [&](const Guide& decisions) {
      std::vector<std::uint64_t>& numbers = lesson.notes.emplace_back(decisions.size());
      std::ranges::transform(decisions, numbers.begin(), &Decision::packed);
    };
    note(guide);
    std::ranges::for_each(nogoods, note);
    return lesson;
  }

  /// The lesson may come from a file.
  static Experience from(const Lesson& lesson, std::size_t variables) {
    const auto& notes = lesson.notes;
    detail::requireFit(notes.size() >= 3 && notes[0].size() == 1 &&
                       (notes[1].empty() || notes[1].size() == variables));
    Experience experience{notes[0][0], lesson.weights};
    for (const std::uint64_t value : notes[1]) experience.best.push_back(static_cast<int>(value));
    for (std::size_t i = 2; i < notes.size(); ++i) {
      Guide& decisions = i == 2 ? experience.guide : experience.nogoods.emplace_back();
      for (const std::uint64_t bits : notes[i]) {
        decisions.push_back(Decision::unpacked(bits));
        detail::requireFit(decisions.back().variable.index < variables);
      }
    }
    return experience;
  }

  /// Forgetting a nogood only costs time, and looking at each costs time at every node.
  void restartAfter(Guide path) {
    constexpr std::size_t mostKept = 8;
    constexpr std::size_t longest = 128;
    path.resize(std::min(path.size(), longest));
    if (nogoods.size() == mostKept) nogoods.erase(nogoods.begin());
    nogoods.push_back(std::move(path));
  }
};

/// Each second branch of a guide must hold wherever the first branches above it do. Returns false
/// if the domains contradict that.
inline bool enforceNogoods(Domains& domains, const Guide& guide) {
  const Decision* open = nullptr;
  for (const Decision& decision : guide) {
    const bool isRefuted = decision.negation().holds(domains);
    if (decision.isSecond) {
      if (open == nullptr && !decision.impose(domains)) return false;
      if (open != nullptr && isRefuted) return open->negation().impose(domains);
    } else if (isRefuted ||
               (!decision.holds(domains) && std::exchange(open, &decision) != nullptr)) {
      break;
    }
  }
  return true;
}

/// The nodes of a round, at two for each failure, once so many budgets have been spent.
inline std::uint64_t budgetOf(const Restarts& restarts, std::uint64_t spent) {
  constexpr double most = 1e15;
  double factor = 1;
  if (restarts.growth == Restarts::Growth::linear) factor = static_cast<double>(spent + 1);
  if (restarts.growth == Restarts::Growth::luby)
    factor = static_cast<double>(detail::luby(spent + 1));
  if (restarts.growth == Restarts::Growth::geometric) {
    for (double power = restarts.base; spent > 0; spent /= 2, power = std::min(power * power, most))
      factor =
          std::min(spent % 2 == 1 ? factor * power : factor, most);  // std::pow varies by library
  }
  return static_cast<std::uint64_t>(
      std::min(2 * factor * static_cast<double>(restarts.scale), most));
}

}  // namespace backtrack::csp
