// What the trace, the drawing and the page share: the place in the tree, and the words for events.
#pragma once

#include "following/visits.hpp"
#include "following/watched_search.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace backtrack::pictures {

using runtime::Event;
using runtime::QueueEvent;

/// What became of a try. The explorer page knows these by their numbers.
enum class Fate : std::uint8_t {
  branches,
  rejected,
  deadEnd,
  solution,
  pruned,
  remembered,
  jumped,
  waiting,   ///< in the queue
  discarded  ///< from the queue
};
inline constexpr std::size_t fateCount = 9;

/// Pictures cut a name, a label or a line of a view after this many bytes.
inline constexpr std::size_t maxPictureLineBytes = 400;

/// A reason may hold several names, or a queue.
inline constexpr std::size_t maxReasonBytes = 4000;

constexpr bool isTry(Event event) { return event == Event::reject || event == Event::apply; }

/// What the search prunes or sorts a node by.
struct Estimate {
  std::string value;  ///< "7"
  std::string brief;  ///< "3+4=7"
  std::string words;  ///< "f = g + h = 3 + 4 = 7"
};

/// How the search for a picture has ended.
struct Ending {
  Status status = Status::exhausted;
  bool provesOptimum = false;
};

/// What has become of a node in the queue.
struct QueueStep {
  QueueEvent event;
  const Visit& node;
  std::string reason;  ///< for a discard
};

/// Every search is told as one tree, in which each try hangs under the node that it was made from.
/// The root of each round hangs below the top like a move, but is no try.
class Follower : public runtime::Watcher {
 public:
  explicit Follower(const WatchedSearch& search);

  void see(const runtime::Scene& scene) final;
  void seeQueue(const runtime::QueueScene& scene) final;
  const Tally& tally() const { return tally_; }

 protected:
  /// The tally and the depth already include the event. Words are made only when it asks for them.
  virtual void follow(Event event) = 0;

  /// The problem does not stand at the node, so this may ask for nothing but `rival`.
  virtual void followQueue(const QueueStep& step) = 0;

  const WatchedSearch& search() const { return search_; }

  // These are of the node that the event is about: the one tried, entered, judged or left.
  std::size_t depth() const { return levelsAbove_ + path_.size() - 1; }
  std::uint64_t id() const { return path_.back().id; }
  runtime::DescribedState& state() const;

  /// At a try.
  std::uint64_t parentId() const { return path_[path_.size() - 2].id; }

  /// The event only opens or closes a round.
  bool isAside() const { return isAside_; }

  /// At `solution`, `deadEnd`, `prune` and `jump`.
  Fate fate() const;

  /// At `solution`, and at a hit: the solutions that it adds.
  const WideCount& weight() const { return weight_; }

  /// At a try. A move that cannot be printed is named by its place among the candidates.
  std::string label() const;
  MoveFacts facts(const std::string& label) const;

  /// At `reject`, `prune` and `jump`; and at `deadEnd`, where it may be empty.
  std::string reason() const;

  /// At `jump`: the depths of the moves that the failure depends on, from 1.
  std::vector<std::size_t> conflictDepths() const;

  /// At `jump`, the ids of those moves.
  std::vector<std::uint64_t> conflictIds() const;

  /// At `prune` and at a discard: the earlier node that makes this one needless, if that is why.
  const std::optional<Visit>& rival() const { return rival_; }

  /// At `enter`.
  std::optional<Estimate> estimate() const;

  /// At `enter`. A note that begins with "bound: " is there only if `estimate` tells the bound.
  NodeFacts nodeFacts() const;

  /// At `enter`. Its edges have both ends, and its gauges are within range.
  std::optional<View> view() const;

  /// At `solution`. It is false unless the search is for the best or the shortest.
  bool isBestSoFar() const;

  /// At `solution`: "cost 12", "5 moves", or nothing.
  std::string measureOfSolution() const;

  /// A solution on one line, with its cost or with how many it counts as.
  std::string solutionWords(std::size_t maxBytes) const;

  /// For a picture: the solution, or the reason for a failure.
  std::string remark() const;

 private:
  struct Level {
    std::uint64_t id;
    std::uint64_t tries = 0;
  };

  void count(Event event);
  void tell(Event event);
  void beginRound();
  void noteVisit(Event event);
  const runtime::AnyValue& costToBeat() const;

  // These are in reasons.cpp.
  std::string roundTitle() const;
  std::string keyWords() const;
  std::string standingWords() const;
  std::string boundReason(const runtime::AnyValue& bound) const;
  std::string hitReason(const Visit& visit, const std::string& key, runtime::Cut cut) const;
  std::string discardReason(const Visit& node, runtime::Cut cut) const;

  const WatchedSearch& search_;
  bool hasRounds_;
  const runtime::Scene* scene_ = nullptr;
  const runtime::SliceLimits* limits_ = nullptr;
  WideCount weight_;
  WideCount sliceTotal_;  // at the event before
  Tally tally_;

  std::vector<Level> path_{{0}};  // with a queue, it starts at the node that is being expanded
  std::size_t levelsAbove_ = 0;
  std::uint64_t lastId_ = 0;
  bool isAside_ = false;

  Visit entered_;
  std::optional<runtime::AnyKey> enteredKey_;  // until it is known whether the node is pruned
  std::optional<Visit> rival_;
  VisitsByPath byPath_;
  VisitsByKey byKey_;
};

/// What stands in brackets after a move: "bound 7, rounded down from 7.5".
std::string nodeWords(const std::optional<Estimate>& estimate, const NodeFacts& facts);

/// A text view as at most `maxLines` plain lines.
std::vector<std::string> viewLines(const std::string& text, std::size_t maxLines,
                                   std::size_t maxBytes);

/// Why a picture ends early, for a status that is partial.
std::string earlyEndWords(Status status);

}  // namespace backtrack::pictures
