// --explore: records a search as the JSON that the page reads. apps/explorer/recording.js gives
// the format.
#pragma once

#include "text/json.hpp"
#include "watch/follower.hpp"
#include "watch/graph_layout.hpp"

#include <backtrack/grid.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <variant>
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
  Recorder(const Plan& plan, std::string title);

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

  using Part = std::variant<Cell, GraphView::Vertex, ViewEdge, ViewGauge>;

  /// A view is written as its difference from the parent's. These places and parts take it back.
  using Changes = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

  void follow(Event event) override;
  void beginTry(Fate fate);
  void append(Json& list, Json value);
  /// JSON is slow to make, so what comes at every try is looked up by a key.
  std::uint32_t numberIn(Table& table, const std::string& key, const auto& makeJson);
  std::uint32_t numberIn(Table& table, const Json& value);
  std::uint32_t textNumber(const std::string& text);
  std::uint32_t partNumber(const Part& part);
  void recordFacts();
  void recordView();
  Json changesTo(std::uint32_t shape, const auto&... partLists);
  void restoreParentView();

  std::string title_;
  std::string node_;
  std::vector<std::string> notes_;
  Table texts_;
  Table moves_;
  Table shapes_;
  Table parts_;
  Table facts_;
  std::vector<std::array<std::size_t, 3>> tries_;
  std::vector<std::size_t> path_{0};  // of tries
  Json views_ = Json::array();
  Json factsOfTries_ = Json::array();
  Json weights_ = Json::array();
  std::size_t bytes_ = 0;
  bool hidesRejected_;

  bool recordsViews_ = true;
  GraphLayouts layouts_;
  std::pair<std::shared_ptr<const GraphLayout>, std::uint32_t> graphShape_;
  std::vector<std::uint32_t> shown_;  // the number of the part at each place
  std::vector<Part> knownParts_;      // by number
  std::vector<Changes> changes_;      // one for each node on the path
};

}  // namespace backtrack::cli
