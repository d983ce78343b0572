// The checker walks the tree as the engine does, by apply and undo, and compares each state with a
// fresh copy on which the path was only applied. It cannot run on the engine, which relies on the
// very laws that it tests.
#pragma once

#include <backtrack/checking/checker.hpp>
#include <backtrack/checking/key_check.hpp>
#include <backtrack/checking/pruning_check.hpp>
#include <backtrack/checking/wording.hpp>
#include <backtrack/runtime/clock.hpp>
#include <backtrack/values/random.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace backtrack::checking {

template <class Lazy>
class Checker {
 public:
  Checker(const runtime::DescribedState& root, const Options& options)
      : root_(root),
        options_(options),
        budget_(options.nodeLimit.value_or(defaultNodes)),
        timeLimit_(options.timeLimit.value_or(defaultTime)),
        random_(options.seed) {}

  CheckReport run() {
    // The first half goes in tree order. In a large tree, the rest goes to random places.
    report_.coversWholeTree = walk(budget_ - budget_ / 2, timeLimit_ / 2) && !fault_;
    if (!report_.coversWholeTree) walkAtRandom();
    if (!fault_) checkPruning();

#define BACKTRACK_LIST(name, ...) \
  if (root_.members.name) report_.optionalMembers.emplace_back(#name);
    BACKTRACK_OPTIONAL_MEMBERS(BACKTRACK_LIST)
#undef BACKTRACK_LIST
    report_.warnings = root_.warnings();
    if (depthWithoutEnd_) {
      report_.warnings.push_back("a path still went on after " + std::to_string(*depthWithoutEnd_) +
                                 " moves. If moves can lead back to a state, add stateKey().");
    }
    report_.comparesWholeState = hasEquality_;
    CheckReport report = report_;  // the walks that follow are not counted
    if (fault_) report.faults = {faultNearestRoot()};
    return report;
  }

 private:
  struct Sighting {
    Path path;  ///< of the first node with the key
    bool isOnPath = false;
  };

  struct Rival {
    runtime::AnyKey key;
    Path path;
  };

  static constexpr std::uint64_t defaultNodes = 100'000;
  static constexpr Seconds defaultTime{5};
  static constexpr double overtime = 1.5;  // times the limit, for what follows the walks
  static constexpr std::size_t deepestCheck = 1000;
  static constexpr std::size_t endlessDepth = 2'000'000;

  bool hasTime(Seconds limit) const {
    return watch_.elapsed() < limit && !options_.stopToken.stop_requested();
  }

  /// Each walk is long enough to reach the leaves, and to undo some moves there.
  void walkAtRandom() {
    constexpr std::uint64_t nodesPerLevel = 4;
    constexpr std::uint64_t fewestNodes = 64;
    shuffles_ = true;
    while (!fault_ && report_.nodes < budget_ && hasTime(timeLimit_)) {
      const std::uint64_t nodes = nodesPerLevel * report_.depth + fewestNodes;
      walk(std::min(nodes, budget_ - report_.nodes), timeLimit_);
    }
    shuffles_ = false;
  }

  void checkPruning() {
    constexpr std::uint64_t stepsPerNode = 16;  // the engine is so much faster than the checker
    const PruningCheck<Lazy> pruning(root_, stepsPerNode * budget_,
                                     [this] { return hasTime(timeLimit_ * overtime); });
    fault_ = pruning.checkTightening(records_);
    if (!fault_ && root_.members.conflictsOf) fault_ = pruning.checkJumps();
  }

  /// The same mistake often shows nearer the root, where it is easier to follow.
  Fault faultNearestRoot() {
    Fault nearest = fault_.value();
    while (!nearest.path.empty() && nearest.kind != Fault::Kind::endlessPath && !isRootSpoiled_) {
      fault_.reset();
      depthLimit_ = nearest.path.size() - 1;
      walk(budget_, timeLimit_ * overtime);
      if (!fault_) break;
      nearest = *fault_;
    }
    return nearest;
  }

  /// Returns whether it saw the whole tree.
  bool walk(std::uint64_t nodes, Seconds timeLimit) {
    state_ = root_.describedCopy();
    path_.clear();
    labels_.clear();
    solutions_.clear();
    keys_.clear();
    rivals_.clear();
    lastNode_ = report_.nodes + nodes;
    walkEnds_ = timeLimit;
    return visit();
  }

  bool walkGoesOn() const { return !fault_ && report_.nodes < lastNode_ && hasTime(walkEnds_); }

  /// Returns whether it saw the whole subtree.
  bool visit() {
    if (!walkGoesOn()) return false;
    ++report_.nodes;
    report_.depth = std::max(report_.depth, path_.size());

    const Facts facts = state_->facts();
    if (const auto change = difference(state_->facts(), facts)) {
      return fail(Fault::Kind::varyingMembers, "with no move in between, " + *change + '.');
    }
    std::vector<std::size_t> children = childrenOf(*state_);
    if (!children.empty() && !copiesAreIndependent(children.front(), facts)) return false;
    if (!matchesReplay(facts)) return false;

    Sighting* const sighting = root_.members.stateKey ? &sightKey() : nullptr;
    if (sighting != nullptr && sighting->path != path_ && !matchesTwin(*sighting)) return false;
    if (sighting != nullptr && sighting->isOnPath) return mayCycle();
    if (root_.members.resources && !keepsPromiseOfResources()) return false;
    if (state_->isComplete() && !noteSolution()) return false;
    if (path_.size() == depthLimit_) {
      if (!children.empty()) followToTheEnd();
      return children.empty();
    }

    if (shuffles_) random_.shuffle(children);
    if (sighting != nullptr) sighting->isOnPath = true;
    const bool sawAll = visitChildren(children, facts);
    if (sighting != nullptr) sighting->isOnPath = false;
    return sawAll;
  }

  bool visitChildren(const std::vector<std::size_t>& children, const Facts& facts) {
    bool sawAll = state_->width() <= runtime::mostCheckedCandidates;
    for (const std::size_t child : children) {
      const auto before = hasEquality_ ? state_->describedCopy() : nullptr;
      labels_.push_back(labelOf(*state_, child));
      path_.push_back(child);
      state_->apply(child);
      if (!visit()) sawAll = false;
      if (!walkGoesOn()) return false;
      state_->undo();
      if (!isRestored(facts, before.get())) return false;
      path_.pop_back();
      labels_.pop_back();
    }
    return sawAll;
  }

  static std::vector<std::size_t> childrenOf(runtime::State& state) {
    return state.children(0, runtime::mostCheckedCandidates).allowed;
  }

  Sighting& sightKey() {
    return keys_.try_emplace(state_->stateKey(), Sighting{path_}).first->second;
  }

  bool mayCycle() {
    if (!root_.members.neverCycles) return true;
    return fail(Fault::Kind::stateKey, "this path returns to a key, though neverCycles is true.");
  }

  bool matchesTwin(const Sighting& twin) {
    const auto change = KeyCheck<Lazy>(root_, path_, twin.path, random_).difference();
    if (!change) return true;
    const char* const members =
        root_.members.resources ? "stateKey() and resources() join" : "stateKey() joins";
    return fail(Fault::Kind::stateKey,
                members + (" this state with " + stateAfter(twin.path)) + ", but " + *change + '.');
  }

  std::string stateAfter(const Path& path) const {
    return path.empty() ? "the root" : "the one after " + pathText(root_, path);
  }

  /// Compares this node with the last few that had its key and other resources.
  bool keepsPromiseOfResources() {
    constexpr std::size_t mostRivals = 4;
    const runtime::AnyKey key = state_->stateKey();
    std::vector<Rival>& rivals = rivals_[key.hashOfKey()];
    for (const auto& [rivalKey, rivalPath] : rivals) {
      if (key == rivalKey) return true;
      const bool isBetter = key.isNoWorseThan(rivalKey);
      if (!isBetter && !rivalKey.isNoWorseThan(key)) continue;
      const Path& better = isBetter ? path_ : rivalPath;
      const Path& worse = isBetter ? rivalPath : path_;
      const auto lack = KeyCheck<Lazy>(root_, better, worse, random_).shortfall();
      if (!lack) continue;
      const std::string other = stateAfter(rivalPath);
      const std::string claim =
          isBetter ? "this state can do all that " + other : other + " can do all that this state";
      return fail(Fault::Kind::resources, "resources() says that " + claim + " can, but " + *lack +
                                              ". Less of each resource must be better.");
    }
    if (rivals.size() == mostRivals) rivals.erase(rivals.begin());
    rivals.push_back({key, path_});
    return true;
  }

  bool copiesAreIndependent(std::size_t child, const Facts& facts) {
    const auto copy = state_->describedCopy();
    const std::string move = labelOf(*copy, child);
    copy->apply(child);
    const auto change = difference(state_->facts(), facts);
    copy->undo();
    if (!change) return true;
    isRootSpoiled_ = true;
    return fail(Fault::Kind::sharedState,
                "copies share state (a global, a static or a pointer?). After the move " + move +
                    " on a copy, " + *change + '.');
  }

  bool isRestored(const Facts& facts, const runtime::DescribedState* before) {
    auto change = difference(state_->facts(), facts);
    if (!change && before != nullptr && state_->equals(*before) == false) {
      change = "== finds it different from the state before the move";
    }
    if (!change) return true;
    return fail(Fault::Kind::undo,
                "undoing the last move does not restore the state: " + *change + '.');
  }

  /// Finds what an earlier undo left behind and only shows here, and tests the bounds on the way.
  bool matchesReplay(const Facts& facts) {
    const std::string leftBehind = "an earlier undo left something behind: ";
    const auto replay = root_.describedCopy();
    const bool isComplete = state_->isComplete();
    std::optional<Fault> overestimate;
    for (const std::size_t move : path_) {
      if (isComplete && !overestimate) overestimate = overestimateAt(*replay);
      if (replay->children(move, move + 1).allowed.empty()) {
        return fail(Fault::Kind::undo, leftBehind + "a fresh copy does not offer these moves.");
      }
      replay->apply(move);
    }
    if (const auto change = difference(facts, replay->facts(), "on a fresh copy it is")) {
      return fail(Fault::Kind::undo, leftBehind + *change + '.');
    }
    fault_ = overestimate;
    return !fault_;
  }

  /// Tests a node above the solution at which the walk stands.
  std::optional<Fault> overestimateAt(const runtime::State& above) const {
    const auto fault = [&](Fault::Kind kind, const std::string& claim, const std::string& truth) {
      const std::string place = "after " + std::to_string(above.depth()) + " of these moves, ";
      return Fault{kind, labels_, place + claim + ", but a solution " + truth + '.'};
    };
    if (root_.members.bound && state_->cost() < above.bound()) {
      return fault(Fault::Kind::bound, "bound() is " + root_.costText(above.bound()),
                   "below it has the lower cost " + root_.costText(state_->cost()));
    }
    const std::size_t moves = path_.size() - above.depth();
    if (above.movesToGo() <= moves) return std::nullopt;
    return fault(Fault::Kind::movesLeft, "movesLeft() is " + std::to_string(above.movesToGo()),
                 "takes only " + std::to_string(moves) + " more");
  }

  /// Returns whether the solution is new. With a key, paths are meant to meet.
  bool noteSolution() {
    const runtime::AnyValue cost = state_->cost();
    if (records_.empty() || cost < records_.back().cost) records_.push_back({cost, labels_});

    const std::optional<std::string> solution = state_->solutionText();
    if (!solution || root_.members.stateKey) return true;
    const auto [known, isNew] = solutions_.try_emplace(*solution, path_);
    if (isNew) return true;
    return fail(Fault::Kind::repeatedSolution,
                "the solution " + excerpt(*solution, 0) +
                    " is found twice, the first time by: " + pathText(root_, known->second) + '.');
  }

  /// Below the deepest check, follows first children once, only to see that they end.
  void followToTheEnd() {
    constexpr std::size_t movesBetweenLooks = 256;  // at the clock
    if (depthLimit_ != deepestCheck || root_.members.stateKey || hasFollowed_) return;
    hasFollowed_ = true;
    const auto copy = state_->describedCopy();
    while (copy->depth() % movesBetweenLooks != 0 || hasTime(timeLimit_)) {
      const std::vector<std::size_t> children = childrenOf(*copy);
      if (children.empty()) return;
      copy->apply(children.front());
      if (copy->depth() == endlessDepth) failAsEndless("it still goes on after 2,000,000 moves");
      if (state_->equals(*copy) == true) failAsEndless("it comes back to the same state");
      if (fault_) return;
    }
    depthWithoutEnd_ = deepestCheck + copy->depth();
  }

  void failAsEndless(const std::string& sign) {
    constexpr std::size_t movesShown = 10;
    labels_.resize(movesShown);
    labels_.emplace_back("...");
    fail(Fault::Kind::endlessPath,
         "a path never ends: " + sign +
             ". If moves can lead back to a state, add stateKey(). If not, does isComplete() ever "
             "hold, and does candidates() run out?");
  }

  /// Returns false, for the caller to pass on.
  bool fail(Fault::Kind kind, const std::string& explanation) {
    fault_ = {kind, labels_, explanation};
    return false;
  }

  const runtime::DescribedState& root_;
  const Options& options_;
  std::uint64_t budget_;
  Seconds timeLimit_;
  Random random_;
  bool hasEquality_ = root_.equals(root_).has_value();
  runtime::Stopwatch watch_;
  CheckReport report_;
  std::optional<Fault> fault_;
  std::size_t depthLimit_ = deepestCheck;
  bool shuffles_ = false;
  bool hasFollowed_ = false;
  std::optional<std::size_t> depthWithoutEnd_;  // of the path that was followed, if time ran out
  bool isRootSpoiled_ = false;  // copies share state, so no other walk can be trusted
  std::vector<Record> records_;

  // These belong to one walk.
  std::unique_ptr<runtime::DescribedState> state_;
  Path path_;
  Labels labels_;
  std::map<std::string, Path> solutions_;
  std::unordered_map<runtime::AnyKey, Sighting> keys_;
  std::unordered_map<std::uint32_t, std::vector<Rival>> rivals_;  // by the hash of the key alone
  std::uint64_t lastNode_ = 0;
  Seconds walkEnds_{};
};

template <class Lazy>
CheckReport check(const runtime::DescribedState& root, const Options& options) {
  return Checker<Lazy>(root, options).run();
}

}  // namespace backtrack::checking
