// What the trace, the drawing and the page share: the place in the tree, and the words for events.
#pragma once

#include "following/watched_search.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::pictures {

using runtime::Event;

/// What became of a try. The explorer page knows these by their numbers.
enum class Fate : std::uint8_t {
  branches,
  rejected,
  deadEnd,
  solution,
  pruned,
  remembered,
  jumped
};
inline constexpr std::size_t fateCount = 7;

/// Pictures cut a label, a reason or a line of a view after this many bytes.
inline constexpr std::size_t maxPictureLineBytes = 400;

constexpr bool isTry(Event event) { return event == Event::reject || event == Event::apply; }

/// A search in rounds, or from a queue, is told as one tree: each round, or each node taken from
/// the queue, is a *chapter*, which hangs below the root like a move but is no try.
class Follower : public runtime::Watcher {
 public:
  explicit Follower(const WatchedSearch& search);

  void see(const runtime::Scene& scene) final;
  const Tally& tally() const { return tally_; }

 protected:
  /// The tally and the depth already include the event. Words are made only when it asks for them.
  virtual void follow(Event event) = 0;

  const WatchedSearch& search() const { return search_; }

  /// Of the node that the event is about: the one tried, entered, judged or left.
  std::size_t depth() const { return triesAt_.size() - 1; }
  runtime::DescribedState& state() const;
  std::uint64_t chaptersClosed() const { return chaptersClosed_; }

  /// The event only opens or closes a chapter.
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

  /// At `enter`, in a search for the best: what no solution below the node can beat.
  std::optional<std::string> bound() const;

  /// At `enter`. Its edges have both ends, and its gauges are within range.
  std::optional<View> view() const;

  /// At `solution`, in a search for the best.
  bool isBestSoFar() const;

  /// A solution on one line, with its cost or with how many it counts as.
  std::string solutionWords(std::size_t maxBytes) const;

  /// For a picture: the solution, or the reason for a failure.
  std::string remark() const;

 private:
  void count(Event event);
  void tell(Event event);
  void turnToChapter();
  std::string roundTitle() const;
  std::string expansionTitle() const;
  std::string boundReason() const;
  const runtime::AnyValue& costToBeat() const;

  const WatchedSearch& search_;
  bool hasChapters_;
  const runtime::Scene* scene_ = nullptr;
  WideCount weight_;
  WideCount sliceTotal_;  // at the event before
  bool isAside_ = false;
  std::string title_;
  std::optional<std::pair<std::uint64_t, Path>> chapter_;  // its round, and its node
  std::uint64_t chaptersClosed_ = 0;
  Tally tally_;
  std::vector<std::uint64_t> triesAt_{0};  // at each node on the path
};

/// A text view as at most `maxLines` plain lines.
std::vector<std::string> viewLines(const std::string& text, std::size_t maxLines,
                                   std::size_t maxBytes);

/// Why a picture ends early, for a status that is partial.
std::string earlyEndWords(Status status);

}  // namespace backtrack::pictures
