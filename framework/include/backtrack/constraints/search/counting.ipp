#pragma once

#include <backtrack/constraints/search/counting.hpp>
#include <backtrack/constraints/search/excess_minimizer.hpp>
#include <backtrack/constraints/search/point_system.hpp>
#include <backtrack/values/random.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <vector>

namespace backtrack::csp {
namespace counting {

inline constexpr std::size_t stepsPerCheck = 10;  // a check costs about as much as a step

inline constexpr std::size_t usualWork = 200'000'000;  // about a second

struct Budget {
  std::size_t work;
  const detail::Interrupter* interrupter = nullptr;

  /// A large system gets fewer steps.
  bool allows(std::size_t step, const PointSystem& system) const {
    if (interrupter != nullptr && interrupter->isDue()) return false;
    return step < work / (system.entryCount() + system.columnCount());
  }
};

/// A little noise breaks the ties between variables that are alike, such as nurses.
inline std::vector<double> firstMix(const PointSystem& system, const Solution& start) {
  constexpr std::uint64_t noiseLevels = 1000;
  constexpr double maxNoise = 0.2;
  Random random(1);
  std::vector<double> mix(system.columnCount());
  for (double& share : mix)
    share = maxNoise * static_cast<double>(random.below(noiseLevels)) / noiseLevels;
  for (std::size_t x = 0; x < start.size(); ++x) {
    const std::span<const Value> points = system.pointsOf(x);
    const std::span<double> shares = system.partOf(mix, x);
    const Value value = std::clamp(start[x], points.front(), points.back());
    const std::size_t above = std::ranges::lower_bound(points, value) - points.begin();
    std::ranges::fill(shares, 0);
    shares[above] = 1;
    if (points[above] == value) continue;
    shares[above - 1] = static_cast<double>(points[above] - value) /
                        static_cast<double>(points[above] - points[above - 1]);
    shares[above] -= shares[above - 1];
  }
  return mix;
}

inline bool refutes(ExcessMinimizer& minimizer, const PointSystem& system, Budget budget) {
  constexpr std::size_t maxSteps = 5000;
  // A count that is short by 1 leaves more than this, even if it spreads over the largest system.
  constexpr double negligibleSquares = 1e-7;
  for (std::size_t step = 0; step < maxSteps && budget.allows(step, system); ++step) {
    if (minimizer.step() < negligibleSquares) return false;
    if (step % stepsPerCheck == 0 && system.isRefutedBy(minimizer.multipliers())) return true;
  }
  return false;
}

/// Goes on until each of the variables has chosen one point.
inline void makeWhole(ExcessMinimizer& minimizer, const PointSystem& system,
                      const std::vector<Variable>& variables, Budget budget) {
  constexpr std::size_t maxSteps = 2000;
  constexpr double greed = 0.0005;  // with more, the mix no longer keeps to the inequalities
  constexpr double clearMajority = 0.6;
  const auto hasChosen = [&](Variable x) {
    return std::ranges::max(system.partOf(minimizer.mix(), x.index)) >= clearMajority;
  };
  for (std::size_t step = 0; step < maxSteps && budget.allows(step, system); ++step) {
    if (step % stepsPerCheck == 0 && std::ranges::all_of(variables, hasChosen)) return;
    minimizer.step(greed);
  }
}

inline std::vector<Assignment> choicesOf(const ExcessMinimizer& minimizer,
                                         const PointSystem& system,
                                         const std::vector<Variable>& variables) {
  std::multimap<double, Assignment, std::greater<>> byShare;
  for (const Variable x : variables) {
    const std::span<const double> shares = system.partOf(minimizer.mix(), x.index);
    const auto largest = std::ranges::max_element(shares);
    byShare.emplace(*largest, Assignment{x, system.pointsOf(x.index)[largest - shares.begin()]});
  }
  std::vector<Assignment> choices;
  choices.reserve(byShare.size());
  for (const auto& [share, choice] : byShare) choices.push_back(choice);
  return choices;
}

inline PointSystem systemOf(const Model& model, const Domains& domains) {
  Relaxation relaxation{domains};
  for (const auto& entry : model.network().entries()) entry.propagator->relax(relaxation);
  return PointSystem(relaxation);
}

}  // namespace counting

BACKTRACK_INLINE bool isSoonRefutedByCounting(const Model& model, const Domains& domains) {
  const counting::PointSystem system = counting::systemOf(model, domains);
  if (system.rows().empty()) return false;
  counting::ExcessMinimizer minimizer(system, counting::firstMix(system, {}));
  return counting::refutes(minimizer, system, {counting::usualWork / 10});
}

BACKTRACK_INLINE CountingResult reasonByCounting(const Model& model, const Domains& domains,
                                                 const Solution& start,
                                                 const detail::Interrupter* interrupter) {
  const counting::PointSystem system = counting::systemOf(model, domains);
  if (system.rows().empty()) return {};
  counting::ExcessMinimizer minimizer(system, counting::firstMix(system, start));
  const counting::Budget budget{counting::usualWork, interrupter};
  if (counting::refutes(minimizer, system, budget)) return {.isRefuted = true};

  // A variable whose points skip values need not end at a point.
  std::vector<Variable> listed;
  for (Variable x; x.index < domains.variableCount(); ++x.index) {
    const bool isListed = std::ssize(system.pointsOf(x.index)) == domains.size(x);
    if (isListed && minimizer.isInSomeRow(x.index) && !model.isAuxiliary(x)) listed.push_back(x);
  }
  counting::makeWhole(minimizer, system, listed, budget);
  return {.hints = counting::choicesOf(minimizer, system, listed)};
}

}  // namespace backtrack::csp
