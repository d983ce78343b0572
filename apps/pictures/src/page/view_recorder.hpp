// Records the view of each node for the explorer page, as its difference from its parent's.
#pragma once

#include "page/json_store.hpp"
#include "painting/edge_routes.hpp"
#include "painting/graph_layout.hpp"

#include <backtrack/view.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

namespace backtrack::pictures {

inline constexpr std::size_t maxRecordedCells = 10'000;  ///< in one view

struct RoutedEdge {
  ViewEdge edge;
  EdgeRoute route;

  bool operator==(const RoutedEdge&) const = default;
};

/// A grid that stands alone, with its parts.
Json gridAsJson(const Grid& grid);

class ViewRecorder {
 public:
  explicit ViewRecorder(JsonStore& store);

  /// The top of the tree has the id 0, and is its own parent.
  void record(std::uint64_t id, std::uint64_t parentId, const View& view);

  /// Why all views are left out, once one has been too large.
  const std::optional<std::string>& refusal() const { return refusal_; }

  const Json& views() const { return views_; }
  const Json& shapes() const { return shapes_.list; }
  const Json& parts() const { return parts_.list; }

 private:
  using Part = std::variant<Cell, GraphView::Vertex, ViewEdge, RoutedEdge, ViewGauge>;

  struct Node {
    std::uint64_t parentId;
    std::size_t place;  // in `views_`
  };

  /// A node whose view is part of `shown_`, and the places and parts that take it back.
  struct Shown {
    std::uint64_t id;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> before{};
  };

  void showViewOf(std::uint64_t id);
  void recordGrid(const Grid& grid);
  void recordGraph(const GraphView& graph);
  void refuse(std::string reason);
  std::uint32_t partNumber(const Part& part);
  Json changesTo(std::uint32_t shape, const auto&... partLists);

  JsonStore& store_;
  JsonStore::Table shapes_;
  JsonStore::Table parts_;
  Json views_ = Json::array();
  std::unordered_map<std::uint64_t, Node> nodes_;
  std::optional<std::string> refusal_;

  GraphLayouts layouts_;
  std::shared_ptr<const GraphLayout> latestLayout_;
  std::uint32_t latestLayoutShape_ = 0;
  std::vector<std::uint32_t> shown_;  // the number of the part at each place
  std::vector<Part> knownParts_;      // by number
  std::vector<Shown> path_;
};

}  // namespace backtrack::pictures
