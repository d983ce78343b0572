// Rows with a sign between a vertex and its neighbors: `a: b c`, `a -> b`, `a -- b -- c`.
#include "graph_formats/formats.hpp"
#include "graph_formats/named_graph.hpp"
#include "tables/readings.hpp"

#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::graph_formats {
namespace {

enum class Way : std::uint8_t { forward, backward, both, listed };

struct EdgeSign {
  std::string_view text;
  Way way;
};

/// One that holds another comes before it. A dash needs spaces, for the sake of `Aix-en-Provence`.
constexpr std::array<EdgeSign, 15> edgeSigns{{{"<->", Way::both},
                                              {"↔", Way::both},
                                              {"-->", Way::forward},
                                              {"->", Way::forward},
                                              {"=>", Way::forward},
                                              {"→", Way::forward},
                                              {"<--", Way::backward},
                                              {"<-", Way::backward},
                                              {"←", Way::backward},
                                              {"--", Way::both},
                                              {" - ", Way::both},
                                              {" – ", Way::both},
                                              {" — ", Way::both},
                                              {":", Way::listed},
                                              {"：", Way::listed}}};

struct FoundSign {
  std::size_t at;
  EdgeSign sign;
};

/// The first in the text. A colon counts only if there is no other sign.
std::optional<FoundSign> findSign(const Table& table, std::string_view text) {
  const tables::CellSplitter& splitter = table.splitter();
  std::optional<FoundSign> colon;
  for (std::size_t at = 0; at < text.size();) {
    for (const EdgeSign& sign : edgeSigns) {
      if (text[at] != sign.text[0] || !text.substr(at).starts_with(sign.text)) continue;
      if (sign.way != Way::listed) return FoundSign{at, sign};
      if (!colon) colon = {at, sign};
    }
    at = splitter.opensQuote(text, at)
             ? tables::CellSplitter::endOfQuote(text, at).value_or(text.size())
             : at + 1;
  }
  return colon;
}

bool meansNoNeighbor(std::string_view word) {
  constexpr std::array words{"-", "–", "—", "∅", "{}", "none", "None", "null"};
  return std::ranges::count(words, word) > 0;
}

class ListReader {
 public:
  ListReader(const Table& table, const Choices& choices)
      : table_(table), graph_(table, choices), isFormatChosen_(choices.format.has_value()) {
    first_ = choices.hasHeader.value_or(false) ? 1 : 0;
  }

  ListedGraph read() {
    chooseSeparator();
    for (std::size_t index = first_; index < table_.size(); ++index) {
      line_ = table_.line(index);
      addRow(table_.text(index));
      graph_.endRow(line_);
    }
    refuseNameOfTwoVertices();
    return graph_.finish(hasArrows_ ? ListedGraph::Order::direction : ListedGraph::Order::unclear);
  }

 private:
  /// Spaces separate neighbors only after a colon, and only if no row has a comma or the like
  /// there, or a name with a space before it.
  void chooseSeparator() {
    for (std::size_t index = first_; index < table_.size(); ++index) {
      const std::string_view text = withoutSemicolon(table_.text(index));
      const std::optional<FoundSign> found = findSign(table_, text);
      if (!found) continue;
      hasSigns_ = true;
      const auto before = table_.splitter().separatorOf(text.substr(0, found->at));
      const auto after =
          table_.splitter().separatorOf(text.substr(found->at + found->sign.text.size()));
      hasSpacedHeads_ = hasSpacedHeads_ || before == tables::spaces;
      if (after && after != tables::spaces) separator_ = *after;
      if (separator_ == tables::spaces && (hasSpacedHeads_ || found->sign.way != Way::listed))
        separator_ = ",";
    }
    if (!hasSigns_) separator_ = table_.separator();
  }

  /// As Graphviz ends a line.
  static std::string_view withoutSemicolon(std::string_view text) {
    text = trim(text);
    return text.ends_with(';') ? text.substr(0, text.size() - 1) : text;
  }

  std::vector<int> verticesIn(std::string_view text) {
    text = trim(text);
    if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
    tables::Cells names;
    table_.split(text, separator_, line_, names);
    std::erase(names, "");
    if (names.size() == 1 && meansNoNeighbor(names[0])) names.clear();
    // In `b c and d`, the word is only part of the sentence.
    if (!isFormatChosen_ && names.size() > 2 && names[names.size() - 2] == "and") {
      table_.fail("'and' may be a vertex or not; remove it, or give --input-format lists", line_);
    }
    const auto numbers = std::ranges::count_if(names, tables::isNumber);
    if (hasSigns_ && numbers > 0 && numbers < std::ssize(names)) {
      table_.fail("a number among these names may be a weight or a vertex; list only the neighbors",
                  line_);
    }
    std::vector<int> vertices;
    for (const std::string_view name : names) {
      vertices.push_back(graph_.addVertex(name, line_));
      if (name.find(' ') != std::string_view::npos &&
          text.find_first_of("\"'") == std::string_view::npos) {
        spacedNames_.emplace_back(name, line_);
      }
    }
    return vertices;
  }

  void addRow(std::string_view text) {
    text = withoutSemicolon(text);
    std::optional<FoundSign> found = findSign(table_, text);
    std::vector<int> left = verticesIn(text.substr(0, found ? found->at : text.size()));
    if (!found && !hasSigns_ && !left.empty())
      return join(left.front(), {left.begin() + 1, left.end()}, Way::listed);
    if (!found && left.size() == 1) return;
    if (!found)
      table_.fail(
          "this row has no colon, arrow or dash, unlike the others; start a title with #, or give "
          "--input-format pairs if those signs are parts of names",
          line_);
    while (found) {
      if (left.size() != 1)
        table_.fail("expected one name before " + quote(trim(found->sign.text)), line_);
      const Way way = found->sign.way;
      text.remove_prefix(found->at + found->sign.text.size());
      found = findSign(table_, text);
      if (found && (way == Way::listed || found->sign.way == Way::listed)) {
        table_.fail(
            "expected a vertex, a colon and its neighbors, or vertices with arrows or dashes "
            "between them",
            line_);
      }
      const std::vector<int> right = verticesIn(text.substr(0, found ? found->at : text.size()));
      join(left.front(), right, way);
      left = right;
    }
  }

  void join(int vertex, const std::vector<int>& others, Way way) {
    hasArrows_ = hasArrows_ || way == Way::forward || way == Way::backward;
    for (const int other : others) {
      if (way != Way::backward) graph_.addEdge(vertex, other, line_);
      if (way == Way::backward || way == Way::both) graph_.addEdge(other, vertex, line_);
    }
  }

  /// In `a -> b c` or `a -> b 5`, the end may be no name, but two, or one with a weight.
  void refuseNameOfTwoVertices() const {
    for (const auto& [name, line] : spacedNames_) {
      const bool mayHaveWeight = hasSigns_ && !hasSpacedHeads_ && separator_ == "," &&
                                 tables::isNumber(name.substr(name.rfind(' ') + 1));
      if (!mayHaveWeight && !graph_.names().find(name.substr(0, name.find(' ')))) continue;
      table_.fail(quote(name) +
                      " may be one name or more; put a name with spaces in double quotes, "
                      "separate neighbors with commas, and leave out weights",
                  line);
    }
  }

  const Table& table_;
  NamedGraph graph_;
  bool isFormatChosen_;
  std::size_t first_;
  std::size_t line_ = 0;
  tables::Separator separator_ = tables::spaces;
  bool hasSigns_ = false;
  bool hasSpacedHeads_ = false;
  bool hasArrows_ = false;
  std::vector<std::pair<std::string_view, std::size_t>> spacedNames_;  // with their lines
};

}  // namespace

/// In `Rhein - Main,Bonn` and `10:30 11:00`, a dash and a colon are parts of names.
bool hasSigns(const Table& table) {
  constexpr std::size_t rowsToTry = 1000;
  const std::size_t tried = std::min(table.size(), rowsToTry);
  std::size_t withSign = 0;
  std::size_t withOther = 0;
  std::set<std::string_view> heads;
  for (std::size_t index = 0; index < tried; ++index) {
    const std::string_view text = trim(table.text(index));
    const std::optional<FoundSign> found = findSign(table, text);
    const std::optional<tables::Separator> separator = table.splitter().separatorOf(text);
    if (!found) {
      withOther += separator ? 1 : 0;
      continue;
    }
    const std::string_view after = text.substr(found->at + found->sign.text.size());
    const bool isSpaced = after.empty() || spaceLength(after) > 0;
    if (found->sign.way == Way::listed) {
      const bool isNewHead = heads.insert(text.substr(0, found->at)).second;
      const bool isList = isSpaced || (!findSign(table, after) && (isNewHead || !separator));
      ++(isList ? withSign : withOther);
    } else if (found->sign.way != Way::both || found->sign.text == "<->" ||
               found->sign.text == "↔") {
      return true;
    } else {
      ++(separator == tables::spaces || !separator || text.ends_with(';') ? withSign : withOther);
    }
  }
  return withSign > withOther;
}

ListedGraph readNeighborLists(const Table& table, const Choices& choices) {
  return ListReader(table, choices).read();
}

}  // namespace backtrack::graph_formats
