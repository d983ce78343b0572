// Records a search as the JSON that the explorer page reads. apps/explorer/recording.js gives the
// format.
#pragma once

#include "following/follower.hpp"
#include "painting/graph_layout.hpp"

#include <backtrack/grid.hpp>
#include <backtrack/pictures/json.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

namespace backtrack::pictures {

inline constexpr std::uint64_t maxRecordedTries = 1'000'000;
inline constexpr std::size_t maxRecordedBytes = 15'000'000;
inline constexpr std::size_t maxRecordedCells = 10'000;  ///< in one view

/// The page, before and after the recording. The build makes them from apps/explorer.
extern const std::string_view explorerOpening;
extern const std::string_view explorerClosing;

class Recorder final : public Follower {
 public:
  explicit Recorder(const WatchedSearch& search);

  void finish(Status status);
  std::string page() const;

  /// What is left out.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  /// Numbers JSON values, so that each is written once.
  struct Table {
    std::unordered_map<std::string, std::uint32_t> numbers;
    Json list = Json::array();
  };

  struct Try {
    std::size_t depth;
    Fate fate;
    std::uint32_t move;        // among `moves_`
    std::uint32_t remark = 0;  // among `texts_`, of which the first is empty

    /// The page takes the depth and the fate as one number.
    std::size_t kind() const { return depth * fateCount + static_cast<std::size_t>(fate); }
  };

  using Part = std::variant<Cell, GraphView::Vertex, ViewEdge, ViewGauge>;

  /// A view is written as its difference from the parent's. These places and parts take it back.
  using Changes = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

  void follow(Event event) override;
  void beginTry(Fate fate);
  void judgeTry(Event event);
  void append(Json& list, Json value);
  /// JSON is slow to make, so what comes at every try is looked up by a key.
  std::uint32_t numberIn(Table& table, const std::string& key, const auto& makeJson);
  std::uint32_t numberIn(Table& table, const Json& value);
  std::uint32_t textNumber(const std::string& text);
  std::uint32_t partNumber(const Part& part);
  void recordFacts();
  void recordView();
  void recordGrid(const Grid& grid);
  void recordGraph(const GraphView& graph);
  void dropViews(std::string reason);
  Json changesTo(std::uint32_t shape, const auto&... partLists);
  void restoreParentView();

  std::vector<std::string> notes_;
  Table texts_;
  Table moves_;
  Table shapes_;
  Table parts_;
  Table facts_;
  std::vector<Try> tries_;
  std::vector<std::size_t> path_{0};  // of tries
  Json views_ = Json::array();
  Json factsOfTries_ = Json::array();
  Json weights_ = Json::array();
  std::size_t bytes_ = 0;

  bool recordsViews_ = true;
  GraphLayouts layouts_;
  std::shared_ptr<const GraphLayout> latestLayout_;
  std::uint32_t latestLayoutShape_ = 0;
  std::vector<std::uint32_t> shown_;  // the number of the part at each place
  std::vector<Part> knownParts_;      // by number
  std::vector<Changes> changes_;      // one for each node on the path
};

}  // namespace backtrack::pictures
