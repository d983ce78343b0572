// The agenda of a best-first, breadth-first or beam search. Its work is open nodes and not tasks,
// so it runs its own slices. This is the part that knows no problem type.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/runtime/agenda.hpp>
#include <backtrack/runtime/clock.hpp>
#include <backtrack/runtime/frontier/drop.hpp>
#include <backtrack/runtime/frontier/lineage.hpp>
#include <backtrack/runtime/frontier/stored_nodes.hpp>
#include <backtrack/runtime/frontier/visited.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/runtime/workers/watching.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::runtime {

struct FrontierSetup {
  const Query& query;
  const Options& options;
  const Deadline& deadline;
  Round round;
  unsigned threads;
  const Agenda* before;  ///< that of the last round, if this run has had one
};

class Frontier : public Agenda {
 public:
  explicit Frontier(const FrontierSetup& given)
      : setup(given), keys(given.query, given.options), isBounded(priorityIsBound(given.query)) {
    const auto* const before = dynamic_cast<const Frontier*>(given.before);
    if (before == nullptr) return;
    const AnyValue& proved = before->earlierDrop_.bound;
    const bool lastIsWeaker = proved && before->leastDrop.bound < proved;
    earlierDrop_ = lastIsWeaker ? before->earlierDrop_ : before->leastDrop;
  }

  std::optional<Slice> nextDelivery() final { return std::exchange(undelivered, std::nullopt); }

  /// The one task only says that the search is not over.
  std::vector<Task> openTasks() const final { return std::vector<Task>(empty() ? 0 : 1); }

  OpenWork openWork() const final {
    if (!hasEnteredRoot && !earlierDrop_.bound) return {openTasks()};
    const AnyValue ofRound =
        hasEnteredRoot ? lesserOf(leastPriority(), leastDrop.bound) : AnyValue();
    return {{}, greaterOf(ofRound, earlierDrop_.bound)};
  }

  Words frontier() const final {
    Words words{orderWord(), hasEnteredRoot ? 1U : 0U};
    earlierDrop_.write(words);
    if (!hasEnteredRoot) return words;
    leastDrop.write(words);
    StoredNodes stored = store();
    if (!keys.remembers || !keepsLabels()) stored.forgetClosedBranches();
    stored.write(words);
    return words;
  }

  void resume(const Snapshot& start, const AnyValue& toBeat) final {
    if (start.isFinished()) {
      pieces.clear();
    } else if (!start.frontier.empty()) {
      WordReader reader(start.frontier);
      requireSameKind(reader.next() == orderWord());
      hasEnteredRoot = reader.next() != 0;
      earlierDrop_ = Drop::read(reader, setup.query);
      if (!hasEnteredRoot) return;
      leastDrop = Drop::read(reader, setup.query);
      take(StoredNodes::read(reader), toBeat);
    } else if (!start.tasks.front().levels.empty()) {
      requireSameKind(!isBeam());
      hasEnteredRoot = true;
      take(StoredNodes::ofTasks(start.tasks), toBeat);
    }
  }

  bool isFull() const final {
    constexpr NodeId mostNodes =
        noNode / 4;  // so that neither a slice nor an index runs out of numbers
    return lineage.bytes() + bytes() > setup.options.memoryLimit || lineage.size() > mostNodes;
  }

  bool isBeam() const { return setup.options.order == Order::beam; }
  bool readsKeys() const { return keys.remembers || keys.mayCycle; }

  /// A beam compares the nodes of one depth, and looks further back only to end cycles.
  bool keepsLabels() const { return isBeam() ? keys.mayCycle : readsKeys(); }

  bool optimizes() const {
    return setup.query.goal == Goal::best || setup.query.goal == Goal::shortest;
  }

  /// Why a node is cut whose priority cannot beat the best solution.
  Cut cutByBest() const { return setup.query.goal == Goal::best ? Cut::bound : Cut::threshold; }

  const AnyValue& costToBeat(const SliceLimits& limits) const {
    return limits.best ? limits.best->cost : setup.query.betterThan;
  }

  /// A watcher that has seen enough is told no more.
  bool isWatched() const {
    return setup.query.watcher != nullptr && !setup.query.watcher->hasSeenEnough;
  }

  const FrontierSetup setup;
  const UseOfKeys keys;
  const bool isBounded;  ///< a priority is a bound
  Lineage lineage;

 protected:
  virtual StoredNodes store() const = 0;

  /// The lineage has already been taken out of `stored`.
  virtual void load(const StoredNodes& stored, const AnyValue& costToBeat) = 0;

  /// The memory that it holds beside the lineage.
  virtual std::size_t bytes() const = 0;

  /// Of all nodes that wait or are being expanded; no value if there are none.
  virtual AnyValue leastPriority() const = 0;

  void tellOfDiscard(const Path& node, Cut reason, const SliceLimits& limits,
                     const Path& rival = {}) const {
    const Path* const dominator = reason == Cut::remembered ? &rival : nullptr;
    setup.query.watcher->seeQueue({QueueEvent::discard, node, {}, limits, reason, dominator});
  }

  bool hasEnteredRoot = false;
  Drop leastDrop;
  std::optional<Slice> undelivered;

 private:
  /// These numbers are part of the checkpoint format, which those of `Order` are not.
  std::uint64_t orderWord() const {
    constexpr std::uint64_t ofBestFirst = 3;
    constexpr std::uint64_t ofBreadthFirst = 4;
    constexpr std::uint64_t ofBeam = 5;
    if (isBeam()) return ofBeam;
    return setup.options.order == Order::bestFirst ? ofBestFirst : ofBreadthFirst;
  }

  void take(StoredNodes stored, const AnyValue& toBeat) {
    lineage = std::move(stored.lineage);
    load(stored, toBeat);
  }

  Drop earlierDrop_;  // of the finished round that has proved the most
};

}  // namespace backtrack::runtime
