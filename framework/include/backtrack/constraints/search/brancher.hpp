// Chooses each decision: by the model's branchings while they have an open variable, and then
// freely, by weighted degree.
#pragma once

#include <backtrack/constraints/search/experience.hpp>
#include <backtrack/constraints/search/values.hpp>
#include <backtrack/constraints/search/variables.hpp>
#include <backtrack/values/lesson.hpp>
#include <backtrack/values/random.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace backtrack::csp {

struct SolverSettings {
  bool searchesFreely = false;  ///< ignore the model's branchings and restarts
  std::uint64_t seed = 0;

  /// Other values for the auxiliary variables make no other solution. This matters only where the
  /// rest leave them a choice, as FlatZinc can, and only for counting and listing.
  bool hidesAuxiliaries = false;

  /// They come last even where a branching or the objective names them, so that none is exposed.
  bool postponesAuxiliaries = false;

  /// Restart, and every other time take the branchings from the last to the first. Only revision 1
  /// of `flatzinc --strategy solver` does, so that its stored searches keep their tree.
  bool turnsAround = false;
};

/// It never changes within a round.
class Brancher {
 public:
  /// All variables before this one of this stage are fixed.
  struct Position {
    std::uint32_t stage = 0;
    std::uint32_t first = 0;
  };

  Brancher(const Model& model, const Domains& root, const SolverSettings& settings)
      : model_(&model), degrees_(root.variableCount()) {
    if (!settings.searchesFreely) stages_ = model.plan().branchings;
    firstFree_ = stages_.size();
    const auto isPostponed = [&](Variable x) {
      return settings.postponesAuxiliaries && model.isAuxiliary(x);
    };
    const std::optional<Variable>& objective = model.plan().objective;
    const bool splitsObjective = objective && !isPostponed(*objective);
    std::vector<bool> isTaken(root.variableCount());
    for (Branching& stage : stages_) {
      std::erase_if(stage.variables, isPostponed);
      for (const Variable x : stage.variables) isTaken[x.index] = true;
    }
    Branching own{{}, VariableOrder::weightedDegree};
    Branching auxiliary = own;
    for (Variable x; x.index < root.variableCount(); ++x.index) {
      degrees_[x.index] = static_cast<float>(model.links(x).size() + 1);
      if (root.isFixed(x) || isTaken[x.index] || (splitsObjective && x.index == objective->index))
        continue;
      const bool goesLast = model.isAuxiliary(x);
      (goesLast ? auxiliary : own).variables.push_back(x);
    }
    stages_.push_back(std::move(own));
    if (splitsObjective) {
      stages_.push_back({{*objective},
                         VariableOrder::input,
                         model.plan().maximizes ? ValueOrder::reverseSplit : ValueOrder::split});
    }
    stages_.push_back(std::move(auxiliary));
    weigh({});
  }

  bool isFree() const { return firstFree_ == 0; }
  bool isAtAuxiliaries(Position position) const { return position.stage + 1 == stages_.size(); }

  /// Whether the model's own branchings, or the lack of any, call for weights.
  bool wantsWeights() const {
    return isFree() ||
           std::any_of(stages_.begin(), stages_.begin() + std::ptrdiff_t(firstFree_), isWeighted);
  }

  /// A variable weighs 1 for each of its constraints, and 1 more for each of their failures.
  void weigh(const Weights& failures) {
    weights_ = degrees_;
    for (const auto& [number, count] : failures) {
      detail::requireFit(number < model_->posted().size());
      for (const Variable x : model_->constraint(number).scope())
        weights_[x.index] += static_cast<float>(count);
    }
    for (Branching& stage : stages_) {
      if (!isWeighted(stage)) continue;
      std::ranges::sort(stage.variables, {},
                        [&](Variable x) { return std::pair(-weights_[x.index], x.index); });
    }
  }

  /// Puts the model's branchings in their own order, or in the opposite one.
  void turn(bool backwards) {
    if (std::exchange(isBackwards_, backwards) != backwards)
      std::reverse(stages_.begin(), stages_.begin() + std::ptrdiff_t(firstFree_));
  }

  /// Moves the position to the first open variable, and returns whether there is one.
  bool findOpen(const Domains& domains, Position& position) const {
    for (; position.stage < stages_.size(); position = {position.stage + 1, 0}) {
      const std::vector<Variable>& variables = stages_[position.stage].variables;
      for (; position.first < variables.size(); ++position.first) {
        if (!domains.isFixed(variables[position.first])) return true;
      }
    }
    return false;
  }

  /// `last` led to this node. A free stage prefers the values of the best solution so far.
  Decision choose(Domains& domains, Position position, const Decision* last, std::uint64_t seed,
                  const Experience& experience) const {
    const std::uint64_t chance =
        Random(Random(seed + (experience.budgetsSpent << 32)).next() + domains.mark()).next();
    const std::vector<int>& best = experience.best;
    const Branching& stage = stages_[position.stage];
    const bool staysWithLast = stage.values == ValueOrder::inTurn && last != nullptr &&
                               last->relation == Decision::Relation::notEqual &&
                               !domains.isFixed(last->variable);
    const Variable x =
        staysWithLast
            ? last->variable
            : chooseAmong(*model_, domains, std::span(stage.variables).subspan(position.first),
                          stage.order, weights_, chance);
    if (position.stage >= firstFree_ && !best.empty() && domains.contains(x, best[x.index]))
      return {x, best[x.index]};
    return decide(*model_, domains, x, stage.values, chance);
  }

 private:
  static bool isWeighted(const Branching& stage) {
    return stage.order == VariableOrder::weightedDegree;
  }

  const Model* model_;
  std::vector<Branching> stages_;
  std::size_t firstFree_;
  bool isBackwards_ = false;
  std::vector<float> degrees_;
  std::vector<float> weights_;
};

}  // namespace backtrack::csp
