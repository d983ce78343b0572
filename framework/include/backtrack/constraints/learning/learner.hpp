// The search that learns a clause from each conflict. The clause changes the tree at once, and the
// jump back makes an atom true that is no sibling of any decision. So this is the one search that
// is not a Problem, and has a loop of its own.
#pragma once

#include <backtrack/constraints/branching/brancher.hpp>
#include <backtrack/constraints/branching/restarts.hpp>
#include <backtrack/constraints/learning/activity.hpp>
#include <backtrack/constraints/learning/analysis.hpp>
#include <backtrack/constraints/learning/hint_order.hpp>
#include <backtrack/constraints/learning/knowledge.hpp>
#include <backtrack/constraints/learning/recall.hpp>
#include <backtrack/constraints/learning/searcher.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace backtrack::csp {

class Learner final : public Searcher {
 public:
  static constexpr bool byActivityAlone = true;

  /// The model and its domains after propagation at the root must outlive it.
  Learner(const Model& model, const Domains& root, SolverSettings settings,
          bool ignoresBranchings = false)
      : model_(model),
        root_(root),
        settings_(settings),
        isFree_(ignoresBranchings || settings.searchesFreely || model.plan().branchings.empty()) {
    settings_.searchesFreely = ignoresBranchings;  // which is for the Brancher
  }

  void beginEpoch(const std::optional<Incumbent>& best,
                  const detail::Interrupter& interrupter) override {
    if (!parts_) parts_ = std::make_unique<Parts>(model_, root_, settings_);
    Propagation& state = parts_->state;
    state.interruptBy(&interrupter);
    state.reset();
    parts_->analysis.resetTicks();
    parts_->hints.reset();
    activities_.clear();
    recall(known_, parts_->encoding, state, activities_);
    pace_ = known_.pace;
    guide_ = known_.guide;
    if (best && !best->values.empty() && (guide_.values.empty() || best->cost < guide_.cost))
      guide_ = *best;
    history_ = {.budgetsSpent = pace_.restarts, .bestSolution = guide_.values};
    if (best) requireBetterThan(best->cost);
    statistics_ = {};
    choiceTicks_ = 0;
    setupTicks_.reset();
    path_.clear();
    positions_.assign(1, {});
    hasEnteredRoot_ = false;
  }

  Outcome step() override {
    Propagation& state = parts_->state;
    try {
      state.propagate();
    } catch (const LogIsFull&) {
      return Outcome::gaveUp;
    }
    if (!hasEnteredRoot_) {
      enterRoot();
    } else if (state.conflict()) {
      return learnFromConflict();
    } else if (isRestartDue()) {
      restart();
    } else if (const std::optional<Decision> decision = choose()) {
      decide(*decision);
    } else {
      acceptSolution();
      return Outcome::foundSolution;
    }
    return Outcome::goesOn;
  }

  const Incumbent& solution() const override { return found_; }

  Value leastCost() const override {
    const SearchPlan& plan = model_.plan();
    if (!plan.objective) return 0;
    const Range bounds = parts_->state.log().rootBounds(*plan.objective);
    return plan.maximizes ? -bounds.most : bounds.least;
  }

  Statistics statistics() const override { return statistics_; }
  std::uint64_t nodes() const override { return statistics_.nodes; }
  std::uint64_t ticks() const override {
    return rebuildTicks() + parts_->state.ticks() + parts_->analysis.ticks() + choiceTicks_;
  }

  /// Until its first conflict or solution, an epoch has gained nothing.
  std::uint64_t setupTicks() const override { return setupTicks_.value_or(ticks()); }

  void endEpoch() override {
    parts_->state.renewReasons(static_cast<std::uint32_t>(pace_.conflicts));
    backjump(0);
    next_ = {.pace = pace_, .encoding = parts_->encoding.fingerprint(), .guide = guide_};
    memorize(parts_->state, activities_, next_);
  }

  void commit() override { known_ = std::move(next_); }

  /// If hardly any jump skips a level, the learner only takes the tree's steps at a greater cost.
  /// It gains the most where its activities may choose the decisions.
  std::uint64_t share() const override {
    constexpr std::uint64_t rarely = Pace::always / 20;
    if (known_.pace.skipRate < rarely) return 1;
    return isFree_ ? 3 * usualShare : usualShare;
  }

  void save(WordWriter& writer) const override { known_.save(writer); }
  void restore(WordReader& reader) override {
    known_ = Knowledge::restored(reader);
    detail::requireFit(known_.guide.values.empty() ||
                       known_.guide.values.size() >= root_.variableCount());
  }

 private:
  /// These are made only when the first epoch begins, since the tree often finishes before that.
  struct Parts {
    Parts(const Model& model, const Domains& root, SolverSettings settings)
        : encoding(model.network(), root),
          brancher(model, root, settings),
          hints(brancher, root.variableCount()) {}

    Encoding encoding;
    Brancher brancher;
    HintOrder hints;
    Propagation state{encoding};
    ConflictAnalysis analysis{state};
  };

  std::uint64_t rebuildTicks() const {
    constexpr std::uint64_t ticksPerVariable = 10;
    constexpr std::uint64_t ticksPerAtom = 30;
    return ticksPerVariable * root_.variableCount() + ticksPerAtom * known_.atoms.size() +
           2 * std::uint64_t{known_.clauses.end()} + parts_->encoding.clauses().end();
  }

  void enterRoot() {
    hasEnteredRoot_ = true;
    countNode();
  }

  void countNode() {
    const std::size_t depth = path_.size();
    if (statistics_.profile.size() <= depth) statistics_.profile.resize(depth + 1);
    ++statistics_.profile[depth];
    ++statistics_.nodes;
  }

  void decide(Decision decision) {
    parts_->state.decide(decision);
    path_.push_back(decision);
    positions_.push_back(positions_.back());
    ++statistics_.tried;
    countNode();
  }

  void backjump(std::uint32_t level) {
    parts_->state.backjump(level,
                           [this](Lit lit) { activities_.reopen(numberOf(lit), !isNegated(lit)); });
    path_.resize(level);
    positions_.resize(level + 1);
  }

  Outcome learnFromConflict() {
    Propagation& state = parts_->state;
    setupTicks_ = setupTicks();
    ++statistics_.deadEnds;
    ++pace_.conflicts;
    const auto time = static_cast<std::uint32_t>(pace_.conflicts);
    const std::span<const Premise> nogood = parts_->analysis.analyze(time);
    if (nogood.empty()) return Outcome::exhausted;
    clause_.clear();
    for (const Premise& premise : nogood) clause_.push_back(!state.intern(premise.atom));
    raiseActivities();
    const std::uint32_t glue = parts_->analysis.glue();
    const std::uint32_t level = nogood.size() == 1 ? 0 : state.log()[nogood[1].position].level;
    pace_.noteJump(level + 1 < state.level());
    backjump(level);
    state.addAssertingClause(clause_, glue, time);
    return Outcome::goesOn;
  }

  void raiseActivities() {
    Propagation& state = parts_->state;
    for (const Premise& premise : parts_->analysis.met()) {
      if (isRepairing()) parts_->hints.noteConflictOn(premise.atom.variable);
      const std::optional<Lit> lit = hasFewAtoms(state.log(), premise.atom.variable)
                                         ? state.intern(premise.atom)
                                         : state.atoms().find(premise.atom, state.log());
      if (lit) activities_.raise(numberOf(*lit));
    }
    activities_.decay();
  }

  /// A free search takes turns between the model's branchings, if it has any, and the activities.
  bool followsBranchings() const {
    return !isFree_ || (!parts_->brancher.isFree() && pace_.restarts % 2 == 0);
  }

  bool isRestartDue() const {
    constexpr Restarts ofFreeSearch{Restarts::Growth::luby, 50};
    const std::optional<Restarts>& stated = model_.plan().restarts;
    const std::uint64_t nodesSpent = 2 * (pace_.conflicts - pace_.conflictsAtRestart);
    if (isFree_) return nodesSpent >= budgetOf(ofFreeSearch, pace_.restarts / 2);
    return stated && stated->growth != Restarts::Growth::never &&
           nodesSpent >= budgetOf(*stated, pace_.restarts);
  }

  void restart() {
    constexpr Value strideCut = 8;
    backjump(0);
    ++pace_.restarts;
    pace_.conflictsAtRestart = pace_.conflicts;
    pace_.stride /= strideCut;
    history_.budgetsSpent = pace_.restarts;
    hasEnteredRoot_ = false;
  }

  /// Returns nothing if every variable is fixed.
  std::optional<Decision> choose() {
    if (const std::optional<Atom> hint = nextHint()) return Decision(*hint);
    if (const std::optional<Atom> leap = leapOfObjective()) return Decision(*leap);
    if (!followsBranchings() || parts_->brancher.isPastBranchings(positions_.back())) {
      if (const std::optional<Atom> atom = mostActiveAtom()) return Decision(*atom);
    }
    const Brancher& brancher = parts_->brancher;
    StagePosition& position = positions_.back();
    if (!brancher.findOpen(parts_->state.domains(), position)) return std::nullopt;
    choiceTicks_ += brancher.ticksOfChoice(position);
    return parts_->state.probe(
        [&](Domains& domains) { return brancher.choose(domains, position, path_, history_); });
  }

  /// Hints that need more conflicts than this are far from any solution, and only slow the search.
  bool isRepairing() const {
    constexpr std::uint64_t maxConflicts = 5000;
    return pace_.conflicts < maxConflicts && guide_.values.empty();
  }

  std::optional<Atom> nextHint() {
    if (!isRepairing()) return std::nullopt;
    if (path_.empty()) parts_->hints.reorder(positions_.back());
    return parts_->hints.next(parts_->state.domains(), positions_.back());
  }

  /// Values close to the best solution's lead to small improvements. While these come easily, the
  /// first decision asks for ever larger ones.
  std::optional<Atom> leapOfObjective() const {
    const SearchPlan& plan = model_.plan();
    if (!isFree_ || !path_.empty() || !plan.objective) return std::nullopt;
    const auto [least, most] = parts_->state.domains().bounds(*plan.objective);
    const Value stride = std::min(pace_.stride, (most - least) / 2);
    if (stride <= 0) return std::nullopt;
    return plan.maximizes ? atLeast(*plan.objective, least + stride)
                          : atMost(*plan.objective, most - stride);
  }

  std::optional<Atom> mostActiveAtom() {
    constexpr std::uint64_t ticksPerTry = 10;
    const AtomTable& atoms = parts_->state.atoms();
    while (const std::optional<std::uint32_t> number = activities_.takeMostActive()) {
      choiceTicks_ += ticksPerTry;
      const Lit lit = litOf(*number, false);
      if (!atoms.isOpen(lit)) continue;
      const Atom atom = atoms.atomOf(lit);
      const std::optional<Value> preferred = preferredValue(atom.variable);
      const bool truth = preferred ? atom.admits(*preferred) : activities_.phaseOf(*number);
      return truth ? atom : !atom;
    }
    return std::nullopt;
  }

  std::optional<Value> preferredValue(Variable x) const {
    if (x.index < guide_.values.size()) return guide_.values[x];
    return parts_->brancher.hintFor(x);
  }

  void acceptSolution() {
    const Domains& domains = parts_->state.domains();
    const Value cost = model_.plan().leastCost(domains);
    if (!guide_.values.empty()) pace_.stride = saturated(2 * (Wide{guide_.cost} - cost) - 1);
    guide_ = {cost, Solution(domains.variableCount())};
    for (Variable x; x.index < domains.variableCount(); ++x.index)
      guide_.values[x.index] = domains.min(x);
    history_.bestSolution = guide_.values;
    found_ = guide_;
    found_.values.resize(root_.variableCount());  // without the encoding's Booleans
    setupTicks_ = setupTicks();
    ++statistics_.solutions;
    choiceTicks_ += domains.variableCount();
    backjump(0);
    hasEnteredRoot_ = false;
    requireBetterThan(cost);
  }

  void requireBetterThan(Value cost) {
    const SearchPlan& plan = model_.plan();
    if (plan.objective) {
      parts_->state.addFact(plan.atomForBetterThan(cost));
    } else if (cost <= 0) {
      parts_->state.addRootClause({}, 0, 0);
    }
  }

  const Model& model_;
  const Domains& root_;
  SolverSettings settings_;
  bool isFree_;
  Knowledge known_;
  Knowledge next_;

  // The rest belongs to one epoch.
  std::unique_ptr<Parts> parts_;
  Activities activities_;
  Pace pace_;
  Incumbent guide_;
  Incumbent found_;
  SearchHistory history_;
  DecisionPath path_;
  std::vector<StagePosition> positions_;  // at the root, and after each decision
  std::vector<Lit> clause_;
  Statistics statistics_;
  std::uint64_t choiceTicks_ = 0;
  std::optional<std::uint64_t> setupTicks_;
  bool hasEnteredRoot_ = false;
};

}  // namespace backtrack::csp
