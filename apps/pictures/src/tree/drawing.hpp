// The boxes of a search tree, and the three formats that they are written in.
#pragma once

#include "following/follower.hpp"
#include "painting/graph_layout.hpp"

#include <backtrack/grid.hpp>
#include <backtrack/runtime/clock.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace backtrack::pictures {

/// The root, or one try.
struct TreeBox {
  std::size_t depth = 0;
  std::size_t parent = 0;
  Fate fate = Fate::branches;
  std::string label{};
  std::string name{};    ///< the label without what follows from the move
  std::string remark{};  ///< the reason, or the solution
  std::string bound{};
  std::optional<Grid> grid{};
  std::optional<GraphView> graph{};
  std::shared_ptr<const GraphLayout> layout{};  ///< of the graph
  std::vector<CellPosition> losses{};           ///< by the inference on the way here
  std::string inference{};                      ///< the same in words
  std::vector<std::string> lines{};             ///< of a text view
  std::string below{};  ///< what the limit on the depth hides under this box

  /// What a box has no room for.
  std::string tooltip() const;
};

struct Drawing {
  std::string title;
  std::vector<TreeBox> boxes{};      ///< in preorder
  std::vector<std::string> notes{};  ///< what is left out
};

std::string treeAsSvg(const Drawing& drawing);
std::string treeAsDot(const Drawing& drawing);
std::string treeAsText(const Drawing& drawing);

class DrawingBuilder final : public Follower {
 public:
  explicit DrawingBuilder(const WatchedSearch& search);

  Drawing finish(Status status) &&;

 private:
  void follow(Event event) override;
  void followHidden(Event event);
  void addBox(Fate fate);
  void judgeBox(Event event);
  void addNodeFacts();
  void addView();
  void addGraph(GraphView graph);
  void addGrid(Grid grid);
  void dropViews();
  void closeHidden(bool isWhole);

  Drawing drawing_;
  std::size_t maxBoxes_;
  std::size_t maxDepth_;
  bool hidesRejected_;
  bool maySkip_;  // whether skipping a subtree leaves the rest of the search as it is
  std::vector<std::size_t> path_{0};

  bool drawsViews_ = true;
  std::size_t cells_ = 0;
  GraphLayouts layouts_;

  // What lies under the latest box at `maxDepth_`.
  std::optional<Tally> beforeHidden_;
  bool hidesAny_ = false;
  std::uint64_t hiddenEvents_ = 0;
  bool countsHidden_ = true;
  runtime::Stopwatch watch_;
};

}  // namespace backtrack::pictures
