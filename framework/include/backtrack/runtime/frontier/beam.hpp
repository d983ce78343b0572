// One round of a beam search. Each depth has three phases, and a phase is cut into pieces that
// threads run side by side:
//
//   expand   a piece is a stretch of the open nodes, whose children are the offspring
//   merge    a piece is the offspring with some of the keys, and strikes out the dominated ones
//   select   one piece chooses the best of the rest, which are the open nodes of the next depth
//
// What an expansion has found counts only after all those before it, and the other two phases
// depend on nothing but the order of the offspring. So any number of threads gives the same answer.
#pragma once

#include <backtrack/rounds/widening.hpp>
#include <backtrack/runtime/frontier/frontier_of.hpp>
#include <backtrack/runtime/frontier/offspring.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::runtime {

/// Adds what a later slice has done. Of two equally good solutions, the earlier stays.
inline void addLaterSlice(Slice& sum, Slice&& later) {
  sum.statistics += later.statistics;
  sum.solutions += later.solutions;
  sum.steps += later.steps;
  if (later.improvement && (!sum.improvement || later.improvement->cost < sum.improvement->cost)) {
    sum.improvement = std::move(later.improvement);
  }
  if (later.batch) sum.batch = std::move(later.batch);
  if (!later.wantsMore) sum.wantsMore = false;
}

template <class P, class Ranking>
class Beam final : public FrontierOf<P, Ranking> {
  using Base = FrontierOf<P, Ranking>;
  using Base::lineage;
  using Base::pieces;
  using Base::setup;
  using typename Base::Arrival;
  using typename Base::Expander;
  using typename Base::Open;
  using typename Base::Priority;
  using Ticket = Agenda::Ticket;

 public:
  Beam(const typename Base::Root& root, const FrontierSetup& given) : Base(root, given) {
    startExpanding();
  }

  std::optional<Ticket> claim(std::uint64_t /*sliceNodes*/) override {
    if (hasSolution_) return std::nullopt;
    const auto isFree = [](const Agenda::Piece& piece) { return piece.todo && !piece.isClaimed; };
    const auto ticket = std::find_if(pieces.begin(), pieces.end(), isFree);
    if (ticket == pieces.end()) return std::nullopt;
    ticket->isClaimed = true;
    return ticket;
  }

  Slice run(Ticket ticket, Worker& /*worker*/, unsigned thread,
            const SliceLimits& limits) override {
    Slice slice;
    if (phase_ == Phase::expand) {
      Stretch& stretch = stretches_[ticket->number];
      this->runSlice(thread, limits, slice,
                     [&](Expander& expander) { return expand(expander, stretch); });
      return slice;
    }
    const Stopwatch watch;
    if (phase_ == Phase::merge) {
      slice.statistics.hits = merge(ticket->number, this->costToBeat(limits), &limits);
    } else {
      select(this->costToBeat(limits), &limits);
      const bool needsWiderRound =
          chosen_.empty() && dropOfDepth_.couldBeat(this->costToBeat(limits));
      if (needsWiderRound) slice.leastCut = detail::widthOf(setup.round);
    }
    slice.overhead = watch.elapsed();  // it tells nothing about the speed of a step
    return slice;
  }

  std::optional<Slice> handBack(Ticket ticket, Slice slice, bool /*isAnyoneIdle*/) override {
    if (phase_ == Phase::expand) return handBackStretch(ticket, std::move(slice));
    pieces.erase(ticket);
    if (phase_ == Phase::merge) {
      if (pieces.empty()) start(Phase::select, 1);
      return slice;
    }
    descend();
    if (this->keys.remembers) slice.statistics.states = open_.size();
    if (!open_.empty()) startExpanding();
    return slice;
  }

 private:
  enum class Phase : std::uint8_t { expand, merge, select };

  /// How far the expansion has come.
  struct Place {
    std::size_t node = 0;  ///< among the open nodes
    std::size_t candidate = 0;
  };

  /// It belongs to the thread that has claimed its piece.
  struct Stretch {
    Place next;
    std::size_t end;
    std::vector<Arrival> children{};  ///< those that do not count yet...
    Slice done{};                     ///< ...and their counters
    std::size_t bytes = 0;            ///< of the children since the last slice
  };

  void start(Phase phase, std::size_t count) {
    phase_ = phase;
    for (std::size_t number = 0; number < count; ++number) {
      pieces.push_back({.todo = Task(), .number = number});
    }
  }

  /// There is at least one stretch, which in the beginning enters the root.
  void startExpanding() {
    constexpr std::size_t stretchesPerThread = 4;  // so that the threads end together
    constexpr std::size_t shortest = 8;            // a shorter one is not worth a slice
    constexpr std::size_t longest = 512;
    const std::size_t shares = setup.threads == 1 ? 1 : stretchesPerThread * setup.threads;
    const std::size_t length = std::clamp(open_.size() / shares, shortest, longest);
    stretches_.clear();
    Place first = counted_;
    do {
      stretches_.push_back({first, std::min(first.node + length, open_.size())});
      first = {stretches_.back().end, 0};
    } while (first.node < open_.size());
    offspring_.reset(open_.size(), this->keys.remembers);
    start(Phase::expand, stretches_.size());
  }

  /// Returns whether the stretch is finished.
  bool expand(Expander& expander, Stretch& stretch) const {
    std::vector<Arrival> children = std::move(stretch.children);  // apart from the other threads
    Place next = stretch.next;
    std::size_t bytes = 0;
    auto admit = [&](Arrival&& child) {
      bytes += Offspring<Arrival>::bytesOf(child);
      children.push_back(std::move(child));
    };
    bool isFinished = false;
    if (!this->hasEnteredRoot) {
      isFinished = expander.hasStepsLeft() && expander.expand(nullptr, next.candidate, admit);
    } else {
      while (next.node < stretch.end && expander.hasStepsLeft()) {
        if (expander.expand(&open_[next.node], next.candidate, admit)) ++next.node;
      }
      isFinished = next.node == stretch.end;
    }
    children.shrink_to_fit();
    stretch.children = std::move(children);
    stretch.next = next;
    stretch.bytes = bytes;
    return isFinished;
  }

  std::optional<Slice> handBackStretch(Ticket ticket, Slice slice) {
    Stretch& own = stretches_[ticket->number];
    ticket->isClaimed = false;
    if (!slice.rest || endsSearch(slice)) ticket->todo.reset();
    offspringBytes_ += std::exchange(own.bytes, 0);
    addLaterSlice(own.done, std::move(slice));

    Slice counted;
    while (!hasSolution_ && !pieces.empty() && !pieces.front().isClaimed) {
      Stretch& first = stretches_[pieces.front().number];
      addLaterSlice(counted, std::exchange(first.done, {}));
      if (endsSearch(counted)) {
        // A snapshot that is taken before the delivery will find this solution again.
        hasSolution_ = true;
        this->undelivered = std::move(counted);
        return std::nullopt;
      }
      offspring_.add(std::exchange(first.children, {}));
      counted_ = first.next;
      if (pieces.front().todo) return counted;
      pieces.pop_front();
    }
    if (pieces.empty()) startMerging();
    return counted;
  }

  bool endsSearch(const Slice& slice) const {
    return !this->optimizes() && slice.solutions != WideCount();
  }

  void startMerging() {
    this->hasEnteredRoot = true;
    start(Phase::merge, offspring_.parts());
    if (pieces.empty()) start(Phase::select, 1);
  }

  /// In these two, `limits` is only for a watcher. This one returns how many it has struck out.
  std::uint64_t merge(std::size_t part, const AnyValue& toBeat, const SliceLimits* limits) {
    std::uint64_t dominated = 0;
    const auto couldWin = [&](const Arrival& child) {
      return this->couldWin(child.priority, toBeat);
    };
    offspring_.strikeOutDominated(part, couldWin, [&](const Arrival& loser, const Arrival& rival) {
      ++dominated;
      if (limits == nullptr || !this->isWatched()) return;
      this->tellOfDiscard(pathTo(loser), Cut::remembered, *limits, pathTo(rival));
    });
    return dominated;
  }

  void select(const AnyValue& toBeat, const SliceLimits* limits) {
    const auto drop = [&](const Arrival& child, Cut reason) {
      if (limits != nullptr && this->isWatched())
        this->tellOfDiscard(pathTo(child), reason, *limits);
    };
    chosen_.clear();
    offspring_.forEach([&](Arrival& child) {
      if (child.isDominated) return;
      if (this->couldWin(child.priority, toBeat)) {
        chosen_.push_back(&child);
      } else {
        drop(child, this->cutByBest());
      }
    });
    dropOfDepth_ = this->leastDrop;
    const Arrival* const best = keepBest(chosen_, detail::widthOf(setup.round),
                                         [&](const Arrival& child) { drop(child, Cut::width); });
    if (best == nullptr) return;
    const AnyValue bound = this->isBounded ? AnyValue::ordered(best->priority) : AnyValue();
    if (dropOfDepth_.path.empty() || bound < dropOfDepth_.bound) {
      dropOfDepth_ = {pathTo(*best), setup.round.betterThan, bound};
    }
  }

  /// Makes the chosen offspring the open nodes.
  void descend() {
    this->leastDrop = dropOfDepth_;
    open_.clear();
    open_.reserve(chosen_.size());
    for (Arrival* const child : chosen_) {
      const NodeId node = lineage.add(child->parent, child->move);
      if (this->keepsLabels())
        this->visited.add(std::move(*child->label), [](NodeId /*closed*/) {});
      open_.push_back({node, std::move(child->priority), child->held});
    }
    offspring_.reset(0, false);
    offspringBytes_ = 0;
    counted_ = {};
  }

  Path pathTo(const Arrival& child) const { return lineage.pathTo(child.parent, child.move); }

  AnyValue leastPriority() const override {
    const Priority* least = nullptr;
    for (std::size_t place = counted_.node; place < open_.size(); ++place) {
      Base::keepLeast(least, open_[place].priority);
    }
    offspring_.forEach([&](const Arrival& child) { Base::keepLeast(least, child.priority); });
    return least != nullptr ? AnyValue::ordered(*least) : AnyValue();
  }

  StoredNodes store() const override {
    StoredNodes stored{.lineage = lineage, .nextCandidate = counted_.candidate};
    for (std::size_t place = counted_.node; place < open_.size(); ++place) {
      stored.open.push_back(open_[place].node);
    }
    offspring_.forEach([&](const Arrival& child) { stored.lineage.add(child.parent, child.move); });
    stored.offspring = stored.lineage.size() - lineage.size();
    return stored;
  }

  void load(const StoredNodes& stored, const AnyValue& toBeat) override {
    const NodeId admitted = lineage.size() - stored.offspring;
    std::vector<NodeId> wanted = stored.open;
    for (NodeId child = admitted; child < lineage.size(); ++child) wanted.push_back(child);
    std::vector<std::optional<Arrival>> nodes = this->readNodes(wanted, admitted);
    lineage.keepFirst(admitted);
    for (std::size_t place = 0; place < stored.open.size(); ++place) {
      open_.push_back({stored.open[place], nodes[place]->priority, nodes[place]->held});
    }
    counted_ = {0, stored.nextCandidate};
    pieces.clear();
    startExpanding();

    std::vector<Arrival> children;
    children.reserve(stored.offspring);
    for (std::size_t place = open_.size(); place < nodes.size(); ++place) {
      detail::requireFit(wanted[place] == 0 || nodes[place]->parent < admitted);
      offspringBytes_ += Offspring<Arrival>::bytesOf(*nodes[place]);
      children.push_back(std::move(*nodes[place]));
    }
    offspring_.add(std::move(children));
    if (open_.empty()) finishDepth(toBeat);
  }

  /// No snapshot keeps a part of the last two phases, so short runs might never get past them.
  void finishDepth(const AnyValue& toBeat) {
    for (std::size_t part = 0; part < offspring_.parts(); ++part) merge(part, toBeat, nullptr);
    select(toBeat, nullptr);
    descend();
    pieces.clear();
    startExpanding();
  }

  std::size_t bytes() const override {
    return open_.capacity() * sizeof(Open) + offspringBytes_ + this->visited.bytes();
  }

  Phase phase_ = Phase::expand;
  std::vector<Open> open_;  // in the order of the tree
  std::vector<Stretch> stretches_;
  Place counted_;  // the children before it are the offspring
  Offspring<Arrival> offspring_;
  std::size_t offspringBytes_ = 0;
  bool hasSolution_ = false;  // the only one that is wanted

  // `select` leaves these for `descend`, which runs under the lock.
  std::vector<Arrival*> chosen_;
  Drop dropOfDepth_;
};

}  // namespace backtrack::runtime
