// --explore: records a search as the JSON that the page reads. apps/explorer/recording.js gives
// the format.
#pragma once

#include "watch/follower.hpp"

#include <backtrack/grid.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace backtrack::cli {

inline constexpr std::uint64_t maxRecordedTries = 1'000'000;
inline constexpr std::size_t maxRecordedBytes = 15'000'000;
inline constexpr std::size_t maxRecordedCells = 10'000;  ///< in one view

/// The page, before and after the recording. The build makes them from apps/explorer.
extern const std::string_view explorerOpening;
extern const std::string_view explorerClosing;

class Recorder final : public Follower {
 public:
  /// `node` completes "A node is ...".
  Recorder(std::string title, std::string node);

  void finish(Status status);
  std::string page() const;

  /// What is left out.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  /// Numbers JSON values, so that each is written once.
  class Table {
   public:
    std::uint32_t number(const std::string& json);
    const std::string& list() const { return list_; }

   private:
    std::unordered_map<std::string, std::uint32_t> numbers_;
    std::string list_;
  };

  struct Try {
    std::size_t depth = 0;
    Fate fate = Fate::branches;
    std::uint32_t label = 0;
    std::uint32_t remark = 0;

    std::string json() const;
  };

  /// A grid is written as its difference from the parent's. These places and cells take it back.
  using Changes = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

  void follow(Event event, const Scene& scene) override;
  void beginTry(Fate fate, const std::string& label);
  std::uint32_t textNumber(std::string_view text);
  std::uint32_t cellNumber(const Cell& cell);
  void recordView(const Scene& scene);
  std::string changesTo(const Grid& grid);
  void restoreParentGrid();

  std::string title_;
  std::string node_;
  std::vector<std::string> notes_;
  Table texts_;
  Table shapes_;
  Table cells_;
  std::vector<Try> tries_;
  std::size_t triesBytes_ = 0;
  std::size_t latestNode_ = 0;
  std::string views_;
  std::string weights_;

  bool recordsViews_ = true;
  std::vector<std::uint32_t> grid_ = std::vector<std::uint32_t>(maxRecordedCells);
  std::vector<Cell> knownCells_;  // by number
  std::vector<Changes> changes_;  // one for each node on the path
};

}  // namespace backtrack::cli
