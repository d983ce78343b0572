// Best-first and breadth-first search, on one thread: take the first open node, and add its
// children.
#pragma once

#include <backtrack/runtime/frontier/frontier_of.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::runtime {

template <class P, class Ranking>
class Queue final : public FrontierOf<P, Ranking> {
  using Base = FrontierOf<P, Ranking>;
  using Base::keys;
  using Base::lineage;
  using typename Base::Arrival;
  using typename Base::Expander;
  using typename Base::Open;
  using typename Base::Priority;

 public:
  Queue(const typename Base::Root& root, const FrontierSetup& given)
      : Base(root, given), sorts_(given.options.order == Order::bestFirst) {
    this->pieces.push_back({.todo = Task()});
  }

  std::optional<Agenda::Ticket> claim(std::uint64_t /*sliceNodes*/) override {
    return this->pieces.begin();
  }

  Slice run(Agenda::Ticket /*ticket*/, Worker& /*worker*/, unsigned thread,
            const SliceLimits& limits) override {
    Slice slice;
    this->runSlice(thread, limits, slice,
                   [&](Expander& expander) { return search(expander, limits, slice); });
    return slice;
  }

  std::optional<Slice> handBack(Agenda::Ticket /*ticket*/, Slice slice,
                                bool /*isAnyoneIdle*/) override {
    if (!slice.rest) this->pieces.clear();
    this->undelivered = std::move(slice);
    return std::nullopt;
  }

 private:
  AnyValue leastPriority() const override {
    const Priority* least = current_ ? &current_->priority : nullptr;
    for (std::size_t place = first_; place < waiting_.size(); ++place) {
      if (isWaiting_[waiting_[place].node]) Base::keepLeast(least, waiting_[place].priority);
    }
    return least != nullptr ? AnyValue::ordered(*least) : AnyValue();
  }

  /// Returns whether no open node is left.
  bool search(Expander& expander, const SliceLimits& limits, Slice& slice) {
    auto admit = [&](Arrival&& arrival) {
      const NodeId node = lineage.add(arrival.parent, arrival.move);
      if (keys.remembers) ++slice.statistics.states;
      if (arrival.label) {
        this->visited.add(std::move(*arrival.label),
                          [&](NodeId dearer) { discard(dearer, Cut::remembered, limits, node); });
      }
      isWaiting_.push_back(true);
      push({node, std::move(arrival.priority), arrival.held});
    };
    while (expander.hasStepsLeft() && (!this->hasEnteredRoot || current_ || takeFirst())) {
      if (!expander.expand(current_ ? &*current_ : nullptr, nextCandidate_, admit)) break;
      this->hasEnteredRoot = true;
      current_.reset();
    }
    if (slice.improvement) discardAllThatLoseTo(slice.improvement, limits);
    return this->hasEnteredRoot && !current_ && !hasWaitingNode();
  }

  /// Of equal priorities, the older node comes first.
  struct IsLater {
    bool operator()(const Open& one, const Open& other) const {
      if (other.priority < one.priority) return true;
      return !(one.priority < other.priority) && other.node < one.node;
    }
  };

  void push(Open open) {
    bytesBehind_ = runtime::bytesBehind(open.priority);
    waiting_.push_back(std::move(open));
    if (sorts_) std::push_heap(waiting_.begin(), waiting_.end(), IsLater());
  }

  void pop() {
    if (sorts_) {
      std::pop_heap(waiting_.begin(), waiting_.end(), IsLater());
      waiting_.pop_back();
      return;
    }
    ++first_;
    if (2 * first_ > waiting_.size()) eraseTaken();
  }

  void eraseTaken() {
    waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<std::ptrdiff_t>(first_));
    first_ = 0;
  }

  /// A discarded node keeps its place until it comes to the front.
  bool hasWaitingNode() {
    while (first_ < waiting_.size() && !isWaiting_[waiting_[first_].node]) pop();
    return first_ < waiting_.size();
  }

  bool takeFirst() {
    if (!hasWaitingNode()) return false;
    current_.emplace(waiting_[first_]);
    isWaiting_[current_->node] = false;
    pop();
    return true;
  }

  void discard(NodeId node, Cut reason, const SliceLimits& limits, NodeId rival = noNode) {
    if (!isWaiting_[node]) return;
    isWaiting_[node] = false;
    if (!this->isWatched()) return;
    const Path pathOfRival = rival == noNode ? Path() : lineage.pathTo(rival);
    this->tellOfDiscard(lineage.pathTo(node), reason, limits, pathOfRival);
  }

  [[gnu::noinline]] void discardAllThatLoseTo(std::shared_ptr<const FoundSolution> best,
                                              SliceLimits limits) {
    limits.best = std::move(best);
    eraseTaken();
    for (const Open& open : waiting_) {
      if (this->couldWin(open.priority, limits.best->cost)) continue;
      discard(open.node, this->cutByBest(), limits);
    }
    std::erase_if(waiting_, [this](const Open& open) { return !isWaiting_[open.node]; });
    if (sorts_) std::make_heap(waiting_.begin(), waiting_.end(), IsLater());
  }

  StoredNodes store() const override {
    StoredNodes stored{.lineage = lineage, .nextCandidate = nextCandidate_};
    if (current_) stored.open.push_back(current_->node);
    for (NodeId node = 0; node < lineage.size(); ++node) {
      if (isWaiting_[node]) stored.open.push_back(node);
    }
    return stored;
  }

  void load(const StoredNodes& stored, const AnyValue& /*costToBeat*/) override {
    std::vector<std::optional<Arrival>> nodes = this->readNodes(stored.open, lineage.size());
    isWaiting_.resize(lineage.size());
    nextCandidate_ = stored.nextCandidate;
    for (std::size_t place = 0; place < nodes.size(); ++place) {
      const NodeId node = stored.open[place];
      Open open{node, std::move(nodes[place]->priority), nodes[place]->held};
      if (nextCandidate_ > 0 && !current_) {
        current_.emplace(std::move(open));
      } else {
        isWaiting_[node] = true;
        push(std::move(open));
      }
    }
  }

  std::size_t bytes() const override {
    return peakBytes<Open>(waiting_.size()) + waiting_.size() * bytesBehind_ +
           this->visited.bytes();
  }

  bool sorts_;
  std::vector<Open> waiting_;  // a heap if it sorts, and else a line that begins at `first_`
  std::size_t first_ = 0;
  std::size_t bytesBehind_ = 0;  // of the latest priority, which stands for all
  std::vector<bool> isWaiting_;  // by node

  std::optional<Open> current_;  // it is being expanded
  std::size_t nextCandidate_ = 0;
};

}  // namespace backtrack::runtime
