// What a queue and a beam share once the problem's type is known: an expander for each thread, and
// the keys of the nodes so far.
#pragma once

#include <backtrack/runtime/frontier/expander.hpp>
#include <backtrack/runtime/frontier/frontier.hpp>
#include <backtrack/runtime/workers/local_worker.hpp>

#include <concepts>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace backtrack::runtime {

template <class P, class Ranking>
class FrontierOf : public Frontier {
 public:
  using Root = std::conditional_t<std::same_as<P, AnyProblem>, State, P>;

  FrontierOf(const Root& root, const FrontierSetup& given)
      : Frontier(given),
        visited(lineage, keys),
        root_(root),
        usesCopies_(usesCopies(given.query)),
        expanders_(given.threads) {}

  void rewind() final {
    if (expanders_.front()) expanders_.front()->route().rewind();
  }

 protected:
  using Expander = runtime::Expander<P, Ranking>;
  using Priority = typename Expander::Priority;
  using Label = typename Expander::Label;
  using Arrival = typename Expander::Arrival;
  using Open = typename Expander::Open;

  /// Calls `work(expander)`, which returns whether it has finished its piece.
  void runSlice(unsigned thread, const SliceLimits& limits, Slice& slice, const auto& work) {
    bool isFinished = false;
    try {
      expanderOf(thread).beginSlice(limits, slice);
      isFinished = work(*expanders_[thread]);
    } catch (const detail::Interrupted&) {  // NOLINT(*-empty-catch): what came before still counts
    }
    if (expanders_[thread]) expanders_[thread]->endSlice();
    if (!isFinished) slice.rest.emplace();
  }

  /// Walks a lineage that comes from a file, and returns the wanted nodes. The labels of the first
  /// `admitted` nodes go to `visited`.
  std::vector<std::optional<Arrival>> readNodes(const std::vector<NodeId>& wanted,
                                                NodeId admitted) {
    std::vector<NodeId> placeOf(lineage.size(), noNode);
    for (NodeId place = 0; place < wanted.size(); ++place) {
      detail::requireFit(placeOf[wanted[place]] == noNode);
      placeOf[wanted[place]] = place;
    }
    std::vector<std::optional<Arrival>> nodes(wanted.size());
    std::vector<std::optional<Label>> labels(keepsLabels() ? admitted : 0);
    visitEachNode([&](NodeId node, Arrival&& arrival) {
      if (node < labels.size()) labels[node].emplace(std::move(*arrival.label));
      if (placeOf[node] != noNode) nodes[placeOf[node]].emplace(std::move(arrival));
    });
    for (std::optional<Label>& label : labels)
      visited.add(std::move(*label), [](NodeId /*dearer*/) {});
    return nodes;
  }

  bool couldWin(const Priority& priority, const AnyValue& toBeat) const {
    return !toBeat || !isBounded || priority < toBeat.template as<Priority>();
  }

  static void keepLeast(const Priority*& least, const Priority& priority) {
    if (least == nullptr || priority < *least) least = &priority;
  }

  Visited<Label> visited;

 private:
  void visitEachNode(const auto& visit) {
    Expander& expander = expanderOf(0);
    expander.route().doubtsMoves = true;
    try {
      for (const NodeId node : lineage.inPreorder()) visit(node, expander.read(node));
    } catch (const detail::Interrupted&) {
      rewind();
      throw;
    }
    expander.route().doubtsMoves = false;
    rewind();
  }

  static bool usesCopies([[maybe_unused]] const Query& query) {
    if constexpr (CheapToCopy<P>) return !query.mayShareState || copiesStandAlone(query.root);
    return false;
  }

  /// Making a root can be slow, so each thread makes its own.
  Expander& expanderOf(unsigned thread) {
    std::unique_ptr<Expander>& expander = expanders_[thread];
    if (!expander) {
      P root = runtime::rootFor<P>(root_, setup.round, &setup.deadline);
      expander.reset(new Expander(std::move(root), *this, visited, usesCopies_));
    }
    return *expander;
  }

  const Root& root_;
  bool usesCopies_;
  std::vector<std::unique_ptr<Expander>> expanders_;
};

}  // namespace backtrack::runtime
