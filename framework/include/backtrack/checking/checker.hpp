// Tests a problem of any type against the laws of the contract.
#pragma once

#include <backtrack/checking/key_check.hpp>
#include <backtrack/checking/report.hpp>
#include <backtrack/engine/policies/backjumping.hpp>
#include <backtrack/engine/policies/bound.hpp>
#include <backtrack/engine/search_with.hpp>
#include <backtrack/options.hpp>
#include <backtrack/runtime/clock.hpp>
#include <backtrack/runtime/state/any_problem.hpp>
#include <backtrack/runtime/state/described_state.hpp>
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

namespace backtrack::runtime {

/// Walks the tree as the engine does, by apply and undo, and compares each state with a fresh copy
/// on which the path was only applied. It cannot run on the engine, which relies on these laws.
/// A template only so that a program that checks nothing does not compile it.
template <class = void>
class Checker {
 public:
  Checker(const DescribedState& root, const Options& options)
      : root_(root),
        options_(options),
        budget_(options.nodeLimit.value_or(100'000)),
        timeLimit_(options.timeLimit.value_or(Seconds(5))),
        random_(options.seed) {}

  CheckReport run() {
    // The first half goes in tree order. In a large tree, the rest goes to random places.
    report_.coversWholeTree = walk(budget_ - budget_ / 2, timeLimit_ / 2) && !fault_;
    shuffles_ = true;
    while (!report_.coversWholeTree && !fault_ && report_.nodes < budget_ && hasTime(timeLimit_)) {
      walk(std::min<std::uint64_t>(budget_ - report_.nodes, 4 * report_.depth + 64), timeLimit_);
    }
    if (!fault_) checkTightening();
    if (!fault_ && root_.members.conflictsOf) checkJumps();
#define BACKTRACK_LIST(name, ...) \
  if (root_.members.name) report_.optionalMembers.emplace_back(#name);
    BACKTRACK_OPTIONAL_MEMBERS(BACKTRACK_LIST)
#undef BACKTRACK_LIST
    report_.warnings = root_.warnings();
    report_.comparesWholeState = root_.equals(root_).has_value();
    CheckReport report = report_;

    // The same mistake often shows nearer the root, where it is easier to follow.
    shuffles_ = false;
    while (fault_) {
      report.faults = {*std::exchange(fault_, std::nullopt)};
      const Fault& fault = report.faults.front();
      if (fault.path.empty() || fault.kind == Fault::Kind::endlessPath || leaks_) break;
      depthLimit_ = fault.path.size() - 1;
      walk(budget_, timeLimit_ * 1.5);
    }
    return report;
  }

 private:
  using Facts = std::vector<Fact>;

  struct Sighting {
    Path path;  ///< of the first node with the key
    bool isOnPath = false;
  };

  struct Pausing : detail::Policy {
    static bool found(const AnyProblem& /*problem*/, const auto& /*solution*/) { return false; }
  };

  static constexpr std::size_t deepestCheck = 1000;
  static constexpr std::size_t endlessDepth = 2'000'000;

  bool hasTime(Seconds limit) const {
    return watch_.elapsed() < limit && !options_.stopToken.stop_requested();
  }

  /// Returns whether it saw the whole tree.
  bool walk(std::uint64_t nodes, Seconds timeLimit) {
    working_ = root_.describedCopy();
    path_.clear();
    labels_.clear();
    solutions_.clear();
    keys_.clear();
    lastNode_ = report_.nodes + nodes;
    walkEnds_ = timeLimit;
    return visit();
  }

  bool visit() {
    if (report_.nodes >= lastNode_ || !hasTime(walkEnds_)) return false;
    ++report_.nodes;
    report_.depth = std::max(report_.depth, path_.size());
    const Facts facts = working_->facts();
    if (const auto change = difference(working_->facts(), facts)) {
      return fail(Fault::Kind::varyingMembers, "with no move in between, " + *change);
    }
    std::vector<std::size_t> children = working_->children(0, mostCheckedCandidates).allowed;
    if (!children.empty() && !copiesAreIndependent(children.front(), facts)) return false;
    if (!matchesReplay(facts)) return false;
    Sighting* sighting = nullptr;
    if (root_.members.stateKey) {
      sighting = &keys_.try_emplace(working_->stateKey(), Sighting{path_}).first->second;
      if (sighting->path != path_ && !matchesTwin(sighting->path)) return false;
      if (sighting->isOnPath) {
        return !root_.members.neverCycles ||
               fail(Fault::Kind::stateKey,
                    "this path returns to a key, though neverCycles is true");
      }
    }
    if (working_->isComplete() && !solutionIsNew()) return false;
    if (working_->isComplete() && (records_.empty() || working_->cost() < records_.back().first))
      records_.emplace_back(working_->cost(), labels_);
    if (path_.size() == depthLimit_) return children.empty() || followToTheEnd();

    if (sighting != nullptr) sighting->isOnPath = true;
    if (shuffles_) random_.shuffle(children);
    bool sawAll = working_->width() <= mostCheckedCandidates;
    for (const std::size_t index : children) {
      const std::unique_ptr<DescribedState> before =
          hasEquality_ ? working_->describedCopy() : nullptr;
      labels_.push_back(label(*working_, index));
      path_.push_back(index);
      working_->apply(index);
      sawAll = visit() && sawAll;
      if (fault_ || report_.nodes >= lastNode_ || !hasTime(walkEnds_)) return false;
      working_->undo();
      if (!isRestored(facts, before.get())) return false;
      path_.pop_back();
      labels_.pop_back();
    }
    if (sighting != nullptr) sighting->isOnPath = false;
    return sawAll;
  }

  bool matchesTwin(const Path& twin) {
    const auto difference = KeyCheck(root_, path_, twin, random_).difference();
    return !difference || fail(Fault::Kind::stateKey,
                               "stateKey() joins this state with " +
                                   (twin.empty() ? "the root" : "the one after " + labelsOf(twin)) +
                                   ", but " + *difference);
  }

  /// The laws hold by now, so the engine can look for each record, the cheapest first, in the tree
  /// that is only just asked to hold it.
  void checkTightening() {
    constexpr std::size_t mostRecords = 8;
    for (std::size_t tried = 0; tried < mostRecords && !records_.empty(); ++tried) {
      const auto [cost, labels] = records_.back();
      records_.pop_back();
      const AnyValue limit = root_.costAbove(cost);
      if (!limit) return;
      detail::SearchWith<AnyProblem, detail::NoNotes> search(
          AnyProblem(root_, {.betterThan = root_.bitsOf(limit)}));
      bool isThere = false;
      for (std::uint64_t steps = 0; steps < 16 * budget_ && !isThere && !search.finished();) {
        if (!hasTime(timeLimit_ * 1.5)) return;
        steps += search.run(1024, detail::Bound<AnyProblem>{{}, &limit, false, &isThere});
      }
      if (isThere || !search.finished()) continue;
      labels_ = labels;
      fail(Fault::Kind::requireBetterThan, "requireBetterThan(" + root_.costText(limit) +
                                               ") leaves no better solution, but this one costs " +
                                               root_.costText(cost));
      return;
    }
  }

  /// A search that jumps must come to the same solutions as one that does not.
  void checkJumps() {
    using Walk = detail::SearchWith<AnyProblem, detail::NoNotes>;
    Walk plain(AnyProblem(root_, {}));
    Walk jumping(AnyProblem(root_, {}));
    detail::Backjumping jumps(BacktrackingRule::conflict);
    for (std::uint64_t steps = 0; steps < 16 * budget_ && hasTime(timeLimit_ * 1.5);) {
      steps += plain.run(1024, Pausing{});
      if (plain.finished()) return;
      if (!plain.problem.isComplete()) continue;
      const Path& solution = plain.problem.path();
      while (!jumping.finished() && jumping.problem.path() < solution)
        jumping.run(1, detail::both(jumps, Pausing{}));
      if (!jumping.finished() && jumping.problem.path() == solution) continue;
      labels_ = {labelsOf(solution)};
      fail(Fault::Kind::conflicts,
           "backjumping passes over this solution: conflictsOf() leaves out a move, or "
           "candidates() depends on moves that conflictsHere() does not name");
      return;
    }
  }

  bool copiesAreIndependent(std::size_t child, const Facts& facts) {
    const auto copy = working_->describedCopy();
    const std::string move = label(*copy, child);
    copy->apply(child);
    const auto change = difference(working_->facts(), facts);
    copy->undo();
    if (!change) return true;
    leaks_ = true;
    return fail(Fault::Kind::sharedState,
                "copies share state (a global, a static or a pointer?). "
                "After the move " +
                    move + " on a copy, " + *change);
  }

  bool isRestored(const Facts& facts, const DescribedState* before) {
    auto change = difference(working_->facts(), facts);
    if (!change && before != nullptr && working_->equals(*before) == false) {
      change = "== finds it different from the state before the move";
    }
    return !change ||
           fail(Fault::Kind::undo, "undoing the last move does not restore the state: " + *change);
  }

  /// Finds what an earlier undo left behind and only shows here, and tests the bounds on the way.
  bool matchesReplay(const Facts& facts) {
    const auto replay = root_.describedCopy();
    const bool complete = working_->isComplete();
    std::optional<std::pair<Fault::Kind, std::string>> tooHigh;
    for (const std::size_t index : path_) {
      if (complete && !tooHigh) tooHigh = overestimateAt(*replay);
      if (replay->children(index, index + 1).allowed.empty()) {
        return fail(Fault::Kind::undo,
                    "an earlier undo left something behind: a fresh copy does "
                    "not offer these moves");
      }
      replay->apply(index);
    }
    if (const auto change = difference(facts, replay->facts(), "on a fresh copy it is")) {
      return fail(Fault::Kind::undo, "an earlier undo left something behind: " + *change);
    }
    return !tooHigh || fail(tooHigh->first, tooHigh->second);
  }

  /// At a node above the solution at which the walk stands.
  std::optional<std::pair<Fault::Kind, std::string>> overestimateAt(const State& above) const {
    const auto place = [&] {
      return "after " + std::to_string(above.depth()) + " of these moves, ";
    };
    if (root_.members.bound && working_->cost() < above.bound()) {
      return {{Fault::Kind::bound, place() + "bound() is " + root_.costText(above.bound()) +
                                       ", but a solution below it has the lower cost " +
                                       root_.costText(working_->cost())}};
    }
    const std::size_t moves = path_.size() - above.depth();
    if (above.movesToGo() <= moves) return std::nullopt;
    return {{Fault::Kind::movesLeft,
             place() + "movesLeft() is " + std::to_string(above.movesToGo()) +
                 ", but a solution takes only " + std::to_string(moves) + " more"}};
  }

  std::string labelsOf(const Path& path) const {
    std::string moves;
    const auto replay = root_.describedCopy();
    for (const std::size_t index : path) {
      moves += (moves.empty() ? "" : " > ") + label(*replay, index);
      replay->apply(index);
    }
    return moves;
  }

  static std::string label(DescribedState& state, std::size_t move) {
    return state.describe(move).value_or("candidate " + std::to_string(move + 1));
  }

  bool solutionIsNew() {
    const std::optional<std::string> solution = working_->solutionText();
    if (!solution || root_.members.stateKey) return true;  // with a key, paths are meant to meet
    const auto [known, isNew] = solutions_.try_emplace(*solution, path_);
    if (isNew) return true;
    return fail(Fault::Kind::repeatedSolution,
                "the solution " + shorten(*solution, 0) +
                    " is found twice, the first time by: " + labelsOf(known->second));
  }

  /// Below the deepest check, follows first children once, only to see that they end.
  bool followToTheEnd() {
    if (depthLimit_ != deepestCheck || root_.members.stateKey || std::exchange(followed_, true))
      return false;
    const auto copy = working_->describedCopy();
    for (auto next = copy->children(0, mostCheckedCandidates).allowed; !next.empty();
         next = copy->children(0, mostCheckedCandidates).allowed) {
      if (copy->depth() % 256 == 0 && !hasTime(timeLimit_)) break;
      copy->apply(next.front());
      if (copy->depth() == endlessDepth || working_->equals(*copy) == true) {
        labels_.resize(10);
        labels_.emplace_back("...");
        return fail(
            Fault::Kind::endlessPath,
            std::string("a path never ends: ") +
                (copy->depth() == endlessDepth ? "it still goes on after 2,000,000 moves"
                                               : "it comes back to the same state") +
                ". If moves can lead back to a state, add stateKey(). If not, does isComplete() "
                "ever hold, and does candidates() run out");
      }
    }
    return false;
  }

  static std::string shorten(const std::string& text, std::size_t focus) {
    const std::size_t start = text.size() <= 80 || focus < 30 ? 0 : text.rfind(' ', focus - 20) + 1;
    const std::size_t end = std::min(text.find(' ', start + 80), text.size());
    return (start > 0 ? "..." : "") + text.substr(start, end - start) +
           (end < text.size() ? "..." : "");
  }

  static std::optional<std::string> difference(const Facts& now, const Facts& expected,
                                               const std::string& source = "it was") {
    // isComplete() comes first and decides which facts follow.
    for (std::size_t i = 0; i < now.size(); ++i) {
      const std::string& is = now[i].value;
      const std::string& was = expected[i].value;
      if (is == was) continue;
      const auto focus = static_cast<std::size_t>(std::ranges::mismatch(is, was).in1 - is.begin());
      return now[i].member + (" is " + shorten(is, focus)) + ", but " + source + ' ' +
             shorten(was, focus);
    }
    return std::nullopt;
  }

  bool fail(Fault::Kind kind, const std::string& explanation) {
    fault_ = {kind, labels_, explanation + (kind == Fault::Kind::endlessPath ? '?' : '.')};
    return false;
  }

  const DescribedState& root_;
  const Options& options_;
  std::uint64_t budget_;
  Seconds timeLimit_;
  Random random_;
  bool hasEquality_ = root_.equals(root_).has_value();
  Stopwatch watch_;
  CheckReport report_;
  std::optional<Fault> fault_;
  std::size_t depthLimit_ = deepestCheck;
  bool shuffles_ = false;
  bool followed_ = false;
  bool leaks_ = false;  // state is shared, so the root is spoiled for another walk
  std::vector<std::pair<AnyValue, std::vector<std::string>>> records_;  // ever cheaper solutions

  // One walk.
  std::unique_ptr<DescribedState> working_;
  Path path_;
  std::vector<std::string> labels_;
  std::map<std::string, Path> solutions_;
  std::unordered_map<AnyKey, Sighting> keys_;
  std::uint64_t lastNode_ = 0;
  Seconds walkEnds_{};
};

}  // namespace backtrack::runtime
