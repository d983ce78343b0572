// Chooses each decision: by the model's branchings while they have an open variable, and then
// freely, by weighted degree.
#pragma once

#include <backtrack/constraints/branching/history.hpp>
#include <backtrack/constraints/branching/settings.hpp>
#include <backtrack/constraints/branching/value_orders.hpp>
#include <backtrack/constraints/branching/variable_orders.hpp>
#include <backtrack/constraints/model/model.hpp>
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

/// Its *stages* are the model's branchings, and then three free ones: the model's other variables,
/// the objective, and the auxiliary variables. It never changes within a round.
class Brancher {
 public:
  Brancher(const Model& model, const Domains& root, const SolverSettings& settings)
      : model_(&model), seed_(settings.seed), degrees_(root.variableCount()) {
    const auto isPostponed = [&](Variable x) {
      return settings.postponesAuxiliaries && model.isAuxiliary(x);
    };
    if (!settings.searchesFreely) stages_ = model.plan().branchings;
    firstFreeStage_ = stages_.size();
    std::vector<bool> hasStage(root.variableCount());
    for (Branching& stage : stages_) {
      std::erase_if(stage.variables, isPostponed);
      for (const Variable x : stage.variables) hasStage[x.index] = true;
    }
    const std::optional<Variable>& objective = model.plan().objective;
    const bool splitsObjective = objective && !isPostponed(*objective);
    if (splitsObjective) hasStage[objective->index] = true;

    Branching own{{}, VariableOrder::weightedDegree};
    Branching auxiliary = own;
    for (Variable x; x.index < root.variableCount(); ++x.index) {
      degrees_[x.index] = static_cast<float>(model.links(x).size() + 1);
      if (root.isFixed(x) || hasStage[x.index]) continue;
      Branching& stage = model.isAuxiliary(x) ? auxiliary : own;
      stage.variables.push_back(x);
    }
    stages_.push_back(std::move(own));
    if (splitsObjective) stages_.push_back({{*objective}, VariableOrder::input, betterHalfFirst()});
    stages_.push_back(std::move(auxiliary));
    weigh({});
    if (settings.takesHints) readHints();
  }

  bool isFree() const { return firstFreeStage_ == 0; }
  bool isAtAuxiliaries(StagePosition position) const {
    return position.stage + 1 == stages_.size();
  }

  bool isPastBranchings(StagePosition position) const { return position.stage >= firstFreeStage_; }

  const std::vector<Variable>& hintedVariables() const { return hinted_; }

  std::optional<Value> hintFor(Variable x) const {
    return x.index < hints_.size() ? hints_[x.index] : std::nullopt;
  }

  /// Returns about how much work `choose` has here, in steps of a few nanoseconds.
  std::uint64_t ticksOfChoice(StagePosition position) const {
    constexpr std::uint64_t leastTicks = 10;
    const Branching& stage = stages_[position.stage];
    if (stage.order == VariableOrder::input) return leastTicks;
    const std::size_t left = stage.variables.size() - position.first;
    return leastTicks + (isWeighted(stage) ? std::min(left, maxWeighed) : left) / 2;
  }

  /// Returns whether the model's own branchings, or the lack of any, call for weights.
  bool wantsWeights() const {
    return isFree() || std::ranges::any_of(std::span(stages_).first(firstFreeStage_), isWeighted);
  }

  /// A variable weighs 1, plus 1 for each of its constraints and for each of their failures.
  void weigh(const Weights& failures) {
    weights_ = degrees_;
    for (const auto& [number, count] : failures) {
      detail::requireFit(number < model_->constraintCount());
      for (const Variable x : model_->constraint(number).scope())
        weights_[x.index] += static_cast<float>(count);
    }
    const auto heaviestFirst = [&](Variable x) { return std::pair(-weights_[x.index], x.index); };
    for (Branching& stage : stages_) {
      if (isWeighted(stage)) std::ranges::sort(stage.variables, {}, heaviestFirst);
    }
  }

  /// Puts the model's branchings in their own order, or in the opposite one.
  void setReversed(bool reversed) {
    if (reversed == isReversed_) return;
    isReversed_ = reversed;
    std::reverse(stages_.begin(), stages_.begin() + static_cast<std::ptrdiff_t>(firstFreeStage_));
  }

  /// Moves the position to the first open variable, and returns whether there is one.
  bool findOpen(const Domains& domains, StagePosition& position) const {
    while (position.stage < stages_.size()) {
      const std::vector<Variable>& variables = stages_[position.stage].variables;
      for (; position.first < variables.size(); ++position.first) {
        if (!domains.isFixed(variables[position.first])) return true;
      }
      ++position.stage;
      position.first = 0;
    }
    return false;
  }

  /// The path leads to this node. A free stage prefers the values of the best solution so far, and
  /// after those every stage prefers the hints.
  Decision choose(Domains& domains, StagePosition& position, const DecisionPath& path,
                  const SearchHistory& history) const {
    if (findOpenHint(domains, position, path, history)) {
      const Variable hinted = hinted_[position.nextHint];
      return {hinted, *hints_[hinted.index]};
    }
    const std::uint64_t chance = chanceAt(domains, history);
    const Branching& stage = stages_[position.stage];
    const bool staysWithLast = stage.values == ValueOrder::inTurn && !path.empty() &&
                               path.back().relation == Decision::Relation::notEqual &&
                               !domains.isFixed(path.back().variable);
    Variable x;
    if (staysWithLast) {
      x = path.back().variable;
    } else {
      const auto open = std::span(stage.variables).subspan(position.first);
      x = chooseAmong(*model_, domains, open, stage.order, weights_, chance);
    }
    const std::vector<Value>& best = history.bestSolution;
    const bool isFreeStage = position.stage >= firstFreeStage_;
    if (isFreeStage && !best.empty() && domains.contains(x, best[x.index]))
      return {x, best[x.index]};
    if (allowsHint(domains, x)) return {x, *hints_[x.index]};
    const bool hasManyValues = domains.size(x) > maxStepped;
    if (isFreeStage && (hasManyValues || isVast(x))) {
      // A step at a time, the search would neither cross this domain nor reach the optimum.
      const std::optional<Variable>& objective = model_->plan().objective;
      if (objective && !best.empty() && isVast(*objective) && !domains.isFixed(*objective))
        return decide(*model_, domains, *objective, betterHalfFirst(), chance);
      if (hasManyValues && isVast(x) && stage.values == ValueOrder::ascending)
        return decide(*model_, domains, x, ValueOrder::split, chance);
    }
    return decide(*model_, domains, x, stage.values, chance);
  }

 private:
  /// A free stage tries the values of a vast variable one by one only once so few are left.
  static constexpr Value maxStepped = 64;

  /// Stored searches depend on the tree of models within this limit, so only others are bisected.
  bool isVast(Variable x) const {
    constexpr Value limit = 1'000'000'000;
    return model_->least(x) < -limit || model_->most(x) > limit;
  }

  ValueOrder betterHalfFirst() const {
    return model_->plan().maximizes ? ValueOrder::reverseSplit : ValueOrder::split;
  }

  static bool isWeighted(const Branching& stage) {
    return stage.order == VariableOrder::weightedDegree;
  }

  void readHints() {
    if (model_->plan().hints.empty()) return;
    hints_.resize(degrees_.size());
    for (const auto& [x, value] : model_->plan().hints) {
      // An auxiliary variable must wait for its stage, in which its other values can be hidden.
      if (!hints_[x.index] && !model_->isAuxiliary(x)) hinted_.push_back(x);
      hints_[x.index] = value;
    }
  }

  bool allowsHint(const Domains& domains, Variable x) const {
    return !hints_.empty() && hints_[x.index] && domains.contains(x, *hints_[x.index]);
  }

  /// The first descent takes the hints ahead of the stages, so that no other decision can rule them
  /// out. This moves the position to the next such hint, and returns whether there is one.
  bool findOpenHint(const Domains& domains, StagePosition& position, const DecisionPath& path,
                    const SearchHistory& history) const {
    if (position.nextHint == hinted_.size()) return false;
    const bool isFirstRound = history.budgetsSpent == 0 && history.resumePath.empty();
    const bool hasBacktracked = !path.empty() && path.back().isRightBranch;
    if (!isFirstRound || hasBacktracked)
      position.nextHint = static_cast<std::uint32_t>(hinted_.size());
    for (; position.nextHint < hinted_.size(); ++position.nextHint) {
      const Variable x = hinted_[position.nextHint];
      if (!domains.isFixed(x) && allowsHint(domains, x)) return true;
    }
    return false;
  }

  /// A replayed path must choose as it did before, so the random number depends only on the seed,
  /// the round and the length of the trail.
  std::uint64_t chanceAt(const Domains& domains, const SearchHistory& history) const {
    const std::uint64_t ofRound = Random(seed_ + (history.budgetsSpent << 32)).next();
    return Random(ofRound + domains.mark()).next();
  }

  const Model* model_;
  std::uint64_t seed_;
  std::vector<Branching> stages_;
  std::size_t firstFreeStage_ = 0;
  bool isReversed_ = false;
  std::vector<float> degrees_;
  std::vector<float> weights_;
  std::vector<std::optional<Value>> hints_;  // by variable, or empty if the model has none
  std::vector<Variable> hinted_;
};

}  // namespace backtrack::csp
