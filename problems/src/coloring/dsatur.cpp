#include <backtrack/problems/coloring/dsatur.hpp>
#include <backtrack/problems/coloring/graph_picture.hpp>

#include <stdexcept>
#include <utility>

namespace backtrack {
namespace {

/// The first byte of a vertex in `prospects()` while it has no color and sees none.
constexpr char uncoloredBit = 1;

// These take the bytes of one vertex, in which color c has bit c + 1.

void markColor(char* bytes, int color) {
  const auto bit = static_cast<unsigned>(color + 1);
  bytes[bit / CHAR_BIT] = static_cast<char>(bytes[bit / CHAR_BIT] | (1 << (bit % CHAR_BIT)));
}

void flipColor(char* bytes, int color) {
  const auto bit = static_cast<unsigned>(color + 1);
  bytes[bit / CHAR_BIT] = static_cast<char>(bytes[bit / CHAR_BIT] ^ (1 << (bit % CHAR_BIT)));
}

}  // namespace

Dsatur::Dsatur(Graph graph, int colors)
    : analysis_(std::make_shared<const GraphAnalysis>(analyze(std::move(graph)))),
      colorOf_(analysis_->graph.vertexCount(), uncolored),
      neighborCounts_(slot(analysis_->graph.vertexCount(), 0)) {
  setColors(colors);
}

void Dsatur::setColors(int colors) {
  if (colors < 0 || colors > maxColors) {
    throw std::invalid_argument("the number of colors must be from 0 to " +
                                std::to_string(maxColors));
  }
  colors_ = colors;
  coreSize_ = colors < analysis_->leastColors ? 0 : analysis_->coreSize(colors);
  std::vector<std::int64_t> keys;
  keys.reserve(coreSize_);
  for (int rank = 0; rank < coreSize_; ++rank) {
    keys.push_back(graph().degree(analysis_->order[rank]) * degreeUnit + (degreeUnit - 1 - rank));
  }
  urgency_ = detail::Tournament(keys);
  for (const int vertex : analysis_->clique) addUrgency(vertex, cliqueUnit);

  bytesPerVertex_ = bytesPerVertex(colors);
  coreProspects_.assign(coreSize_ * bytesPerVertex_, '\0');
  for (int rank = 0; rank < coreSize_; ++rank)
    coreProspects_[rank * bytesPerVertex_] = uncoloredBit;
}

void Dsatur::apply(int color) {
  const int vertex = nextVertex();
  path_.push_back({vertex, std::max(colorsUsed(), color + 1)});
  colorOf_[vertex] = color;
  addUrgency(vertex, -coloredPenalty);
  notifyNeighbors(vertex, color, +1);
}

void Dsatur::undo(int color) {
  const int vertex = path_.back().vertex;
  notifyNeighbors(vertex, color, -1);
  addUrgency(vertex, coloredPenalty);
  colorOf_[vertex] = uncolored;
  path_.pop_back();
}

void Dsatur::notifyNeighbors(int vertex, int color, int change) {
  for (const int neighbor : graph().neighbors(vertex)) {
    if (colorOf_[neighbor] != uncolored || color > graph().degree(neighbor)) continue;
    int& count = neighborCounts_[slot(neighbor, color)];
    const bool sawColor = count > 0;
    count += change;
    if (sawColor == (count > 0)) continue;
    const int rank = analysis_->rank[neighbor];
    if (rank >= coreSize_) continue;
    flipColor(&coreProspects_[rank * bytesPerVertex_], color);
    urgency_.set(rank, urgency_.key(rank) + change * saturationUnit);
  }
}

void Dsatur::addUrgency(int vertex, std::int64_t amount) {
  const int rank = analysis_->rank[vertex];
  if (rank < coreSize_) urgency_.set(rank, urgency_.key(rank) + amount);
}

int Dsatur::neighborWith(int vertex, int color) const {
  for (const int neighbor : graph().neighbors(vertex)) {
    if (colorOf_[neighbor] == color) return neighbor;
  }
  return uncolored;
}

std::string Dsatur::prospects() const {
  const int used = colorsUsed();
  const std::string ending = std::to_string(used) + '/' + std::to_string(colors_);
  std::string bits(prospectsBytes(colors_) + ending.size(), '\0');
  std::ranges::copy_backward(ending, bits.end());

  // What a colored vertex sees no longer matters.
  if (!isPastCore()) {
    std::ranges::copy(coreProspects_, bits.begin());
    for (const Step& step : path_) {
      const std::size_t start = analysis_->rank[step.vertex] * bytesPerVertex_;
      // One byte is the usual case, for which a call of memset would be slow.
      bits[start] = '\0';
      if (bytesPerVertex_ > 1) std::fill_n(&bits[start], bytesPerVertex_, '\0');
    }
  }

  // The vertices outside the core are colored in the order of their ranks.
  for (int rank = std::max(coreSize_, depth()); rank < graph().vertexCount(); ++rank) {
    const int vertex = analysis_->order[rank];
    char* const own = &bits[rank * bytesPerVertex_];
    *own = uncoloredBit;
    if (graph().degree(vertex) < used) {
      // Its counters do not cover all colors in use. An uncolored neighbor sets the first bit
      // again.
      for (const int neighbor : graph().neighbors(vertex)) markColor(own, colorOf_[neighbor]);
    } else {
      for (int color = 0; color < used; ++color) {
        if (neighborCounts_[slot(vertex, color)] > 0) markColor(own, color);
      }
    }
  }
  return bits;
}

std::string Dsatur::prospectsText() const {
  constexpr int mostNamedVertices = 30;
  std::string text = "colors in use: " + std::to_string(colorsUsed());
  if (graph().vertexCount() > mostNamedVertices)
    return text + ", and those that each uncolored vertex may not take";
  for (int vertex = 0; vertex < graph().vertexCount(); ++vertex) {
    if (colorOf_[vertex] != uncolored) continue;
    std::string seen;
    for (int color = 0; color < colorsUsed(); ++color) {
      if (sees(vertex, color)) seen += (seen.empty() ? "" : ",") + std::to_string(color + 1);
    }
    text += "; " + graph().name(vertex) + (seen.empty() ? " is free" : " may not take " + seen);
  }
  return text;
}

std::string Dsatur::describe(int color) const {
  return "vertex " + graph().name(nextVertex()) + ", color " + std::to_string(color + 1);
}

std::string Dsatur::explain(int color) const {
  const int neighbor = neighborWith(nextVertex(), color);
  return neighbor == uncolored ? "allowed"
                               : "its neighbor " + graph().name(neighbor) + " has that color";
}

MoveFacts Dsatur::moveFacts(int color) const {
  return {graph().name(nextVertex()) + " = " + std::to_string(color + 1),
          {{nextVertex(), 0}},
          {{neighborWith(nextVertex(), color), 0}}};
}

View Dsatur::viewOf(const std::vector<int>& colorOf) const {
  const int vertices = graph().vertexCount();
  if (vertices <= maxDrawnVertices) return drawColoring(graph(), colorOf);
  return std::to_string(depth()) + " of " + std::to_string(vertices) + " vertices colored, with " +
         std::to_string(colorsUsed()) + " of " + std::to_string(colors_) + " colors";
}

}  // namespace backtrack
