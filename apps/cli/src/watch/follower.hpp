// What the trace, the drawing and the page share: the place in the tree, and the words for events.
#pragma once

#include <backtrack/cli/watch_job.hpp>
#include <backtrack/statistics.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::cli {

/// What became of a try. The explorer page knows these by their numbers.
enum class Fate : std::uint8_t { branches, rejected, deadEnd, solution, pruned };

/// For `solution`, `deadEnd` and `prune`.
Fate fateOf(Event event);

/// Pictures cut a label, a reason or a line of a view after this many bytes.
inline constexpr std::size_t maxPictureLineBytes = 400;

struct Tally {
  std::uint64_t applied = 0;
  std::uint64_t rejected = 0;
  std::uint64_t undone = 0;
  std::uint64_t solutions = 0;

  std::uint64_t tried() const { return applied + rejected; }
};

class Follower : public Watcher {
 public:
  void see(Event event, const Scene& scene) final;
  const Tally& tally() const { return tally_; }

 protected:
  /// The tally and the depth already include the event.
  virtual void follow(Event event, const Scene& scene) = 0;

  /// Of the node that the event is about: the one tried, entered, judged or left.
  std::size_t depth() const { return triesAt_.size() - 1; }

  /// A move that cannot be printed is named by its place among the candidates.
  std::string label(const Scene& scene) const;

 private:
  Tally tally_;
  std::vector<std::uint64_t> triesAt_{0};  // at each node on the path
};

/// A label without what follows from the move: "x = 1" of "x = 1 leaves y {2,3}; z fails".
std::string_view moveNameIn(std::string_view label);

/// A solution on one line, with its cost or with how many it counts as.
std::string solutionWords(const Scene& scene, std::size_t maxBytes);

/// For a picture: the solution, or the reason for a rejection or a pruning.
std::string remarkOn(Event event, const Scene& scene);

/// A text view as at most `maxLines` plain lines.
std::vector<std::string> viewLines(const std::string& text, std::size_t maxLines,
                                   std::size_t maxBytes);

/// Why a picture ends before the search does, unless the search did what was asked.
std::string earlyEndWords(Status status);

}  // namespace backtrack::cli
