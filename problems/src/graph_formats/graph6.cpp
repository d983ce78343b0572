// McKay's graph6 and sparse6: a graph on one line, with six bits in each character from ? to ~.
// The number of vertices comes first. `Dhc` is a five-cycle, and a colon starts sparse6.
#include "graph_formats/formats.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace backtrack::graph_formats {
namespace {

class SixBitText {
 public:
  explicit SixBitText(std::string_view text) : text_(text) {}

  bool isValid() const {
    return !text_.empty() &&
           std::ranges::all_of(text_, [](char c) { return c >= '?' && c <= '~'; });
  }

  std::int64_t bitsLeft() const { return 6 * std::ssize(text_) - at_; }

  /// The next bits as a number, the highest first. Past the end they are 0, and `bitsLeft` is
  /// negative.
  std::int64_t take(int count) {
    std::int64_t number = 0;
    for (; count > 0; --count, ++at_) {
      const int six = bitsLeft() > 0 ? text_[at_ / 6] - '?' : 0;
      number = 2 * number + (six >> (5 - at_ % 6) & 1);
    }
    return number;
  }

  /// One character; or three after a ~; or six after two.
  std::int64_t takeVertexCount() {
    const int marks = text_.starts_with("~~") ? 2 : text_.starts_with('~') ? 1 : 0;
    constexpr int bitsInCharacter = 6;
    const int characters = marks == 0 ? 1 : 3 * marks;
    take(bitsInCharacter * marks);
    return take(bitsInCharacter * characters);
  }

  /// Whether what is left is a bit for each pair of vertices, and the padding of a character.
  bool holdsPairsOf(std::int64_t vertices) const {
    return vertices <= Graph::maxVertices &&
           bitsLeft() == (vertices * (vertices - 1) / 2 + 5) / 6 * 6;
  }

 private:
  std::string_view text_;
  std::int64_t at_ = 0;
};

std::optional<std::string_view> nextGraphLine(LineReader& lines) {
  auto line = lines.next();
  while (line && isGraphComment(*line)) line = lines.next();
  return line;
}

std::string_view withoutGraph6Header(std::string_view line) {
  for (const std::string_view header : {">>graph6<<", ">>sparse6<<"}) {
    if (line.starts_with(header)) return trim(line.substr(header.size()));
  }
  return line;
}

/// A bit for each pair, in the order 0-1, 0-2, 1-2, 0-3 and so on.
void decodeDense(SixBitText& bits, ListedGraph& graph, const LineReader& lines) {
  for (int high = 1; high < graph.vertexCount; ++high) {
    for (int low = 0; low < high; ++low) {
      if (bits.take(1) == 1) graph.add(low, high, lines, 0);
    }
  }
}

/// Each step is a bit that advances the current vertex, and a vertex to join it to or to jump to.
void decodeSparse(SixBitText& bits, ListedGraph& graph, const LineReader& lines) {
  const auto width = static_cast<int>(std::bit_width(std::max(graph.vertexCount, 1) - 1U));
  for (int current = 0; bits.bitsLeft() > width;) {
    current += static_cast<int>(bits.take(1));
    const auto other = static_cast<int>(bits.take(width));
    if (std::max(current, other) >= graph.vertexCount) return;  // the padding
    if (other <= current) graph.add(other, current, lines, 0);
    current = std::max(current, other);
  }
}

}  // namespace

/// Without a header, each line must have just the length that its number of vertices needs.
bool isGraph6(LineReader& lines) {
  bool seen = false;
  for (; const auto line = nextGraphLine(lines); seen = true) {
    if (withoutGraph6Header(*line) != *line) return true;
    const bool isSparse = line->starts_with(':');
    SixBitText bits(line->substr(isSparse ? 1 : 0));
    if (!bits.isValid() || !(isSparse || bits.holdsPairsOf(bits.takeVertexCount()))) return false;
  }
  return seen;
}

ListedGraph readGraph6(LineReader& lines) {
  std::string_view line = withoutGraph6Header(nextGraphLine(lines).value_or(""));
  if (line.empty()) line = nextGraphLine(lines).value_or("");
  const bool isSparse = line.starts_with(':');
  SixBitText bits(line.substr(isSparse ? 1 : 0));
  if (!bits.isValid()) lines.fail("expected graph6, in characters from ? to ~, not " + quote(line));
  const int vertices = readVertexCount(lines, std::to_string(bits.takeVertexCount()));
  if (isSparse ? bits.bitsLeft() < 0 : !bits.holdsPairsOf(vertices)) {
    lines.fail("the line has the wrong length for " + std::to_string(vertices) + " vertices");
  }

  ListedGraph graph{vertices};
  (isSparse ? decodeSparse : decodeDense)(bits, graph, lines);
  if (nextGraphLine(lines)) lines.fail("this is a second graph in graph6; give one at a time");
  return graph;
}

}  // namespace backtrack::graph_formats
