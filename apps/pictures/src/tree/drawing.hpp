// The boxes of a search tree, and the three formats that they are written in.
#pragma once

#include "following/follower.hpp"
#include "painting/graph_layout.hpp"

#include <backtrack/grid.hpp>
#include <backtrack/runtime/clock.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace backtrack::pictures {

/// A text in a box is broken into lines of so many columns.
inline constexpr std::size_t boxColumns = 26;

/// The root, or one try.
struct TreeBox {
  std::size_t depth = 0;
  std::size_t parent = 0;
  Fate fate = Fate::branches;
  std::string label{};
  std::string name{};      ///< the label without what follows from the move
  std::string remark{};    ///< the reason, or the solution
  std::string brackets{};  ///< its bound, and what the problem notes of it
  std::string verdict{};   ///< of a solution in a search for an optimum: "cost 12, the optimum"
  bool isOptimum = false;
  std::uint64_t tryNumber = 0;
  bool isRival = false;                ///< another box points to it, so it shows its number
  std::optional<std::size_t> rival{};  ///< the box that makes this one needless
  std::uint64_t expansion = 0;         ///< its place in the order of expansion, from 1
  std::optional<CellPosition> cell{};
  std::vector<CellPosition> conflicts{};  ///< of a jump
  std::optional<Grid> grid{};
  std::optional<GraphView> graph{};
  std::shared_ptr<const GraphLayout> layout{};  ///< of the graph
  std::vector<CellPosition> losses{};           ///< by the inference on the way here
  std::string inference{};                      ///< the same in words
  std::vector<std::string> lines{};             ///< of a text view
  std::string below{};  ///< what the limit on the depth hides under this box

  /// "try 7, expanded 3rd", or as much of that as applies.
  std::string numbers() const;

  /// Why the search went no further, in short lines, where the box's view does not show that.
  std::vector<std::string> why() const;

  /// What a box has no room for.
  std::string tooltip() const;
};

struct Drawing {
  std::string title;
  std::vector<TreeBox> boxes{};      ///< in preorder
  std::vector<std::string> notes{};  ///< what is left out
  std::optional<Grid> goal{};
};

std::string treeAsSvg(const Drawing& drawing);
std::string treeAsDot(const Drawing& drawing);
std::string treeAsText(const Drawing& drawing);

class DrawingBuilder final : public Follower {
 public:
  explicit DrawingBuilder(const WatchedSearch& search);

  Drawing finish(Ending ending) &&;

 private:
  /// What lies under a box at `maxDepth_`.
  struct Hidden {
    std::uint64_t nodes = 0;
    WideCount solutions;
    bool isWhole = false;
  };

  void follow(Event event) override;
  void followQueue(const QueueStep& step) override;
  void followHidden(Event event);
  void addBox(Fate fate);
  void judgeBox(Event event);
  void pointToRival(TreeBox& box);
  void addNodeFacts();
  void addView();
  void addGraph(GraphView graph);
  void addGrid(Grid grid);
  void dropViews();
  void describeHidden(bool isFinished);

  Drawing drawing_;
  std::size_t maxBoxes_;
  std::size_t maxDepth_;
  bool hidesRejected_;
  bool maySkip_;  // whether skipping a subtree leaves the rest of the search as it is
  std::unordered_map<std::uint64_t, std::size_t> boxOfId_{{0, 0}};
  std::uint64_t expansions_ = 0;
  std::optional<std::size_t> bestBox_;
  std::string bestMeasure_;

  bool drawsViews_ = true;
  std::size_t cells_ = 0;
  GraphLayouts layouts_;

  std::map<std::size_t, Hidden> hidden_;  // by box
  std::size_t hidingBox_ = 0;             // the one that the search is under, or was last
  std::unordered_map<std::uint64_t, std::size_t> hidingBoxOfId_;  // for hidden nodes in the queue
  bool hidesAny_ = false;
  std::uint64_t hiddenEvents_ = 0;
  bool countsHidden_ = true;
  runtime::Stopwatch watch_;
};

}  // namespace backtrack::pictures
