#include "graph_formats/pair_line.hpp"

#include "real_number.hpp"

#include <backtrack/problems/input.hpp>

#include <algorithm>
#include <array>

namespace backtrack::detail {
namespace {

constexpr std::string_view cellDelimiters = ",;\t";
constexpr std::array<std::string_view, 5> edgeSigns{"-", "--", "->", "<->", "–"};
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> endHeadings{
    {{"source", "target"},
     {"source", "destination"},
     {"src", "dst"},
     {"src", "dest"},
     {"from", "to"},
     {"fromnodeid", "tonodeid"},
     {"node1", "node2"},
     {"node_1", "node_2"},
     {"vertex1", "vertex2"}}};

bool hasDelimiter(std::string_view text) {
  return text.find_first_of(cellDelimiters) != std::string_view::npos;
}

/// Drops what NetworkX allows after two names: a dictionary such as {'weight': 3}, or a comment.
std::string_view withoutAnnotation(std::string_view text) {
  for (const std::string_view start : {"{'", "{\"", "{}", " #"}) {
    const std::string_view edge = text.substr(0, text.find(start));
    if (edge.size() == text.size() || std::ranges::count(edge, '"') % 2 != 0) continue;
    const bool isAnnotation = start == " #" ? !hasDelimiter(edge) : text.ends_with('}');
    if (isAnnotation && splitFields(edge).size() >= 2) text = trim(edge);
  }
  return text;
}

}  // namespace

PairLine::PairLine(std::string_view text, std::string_view tableDelimiter) {
  text = withoutAnnotation(text);
  isDelimited = hasDelimiter(text);
  if (isDelimited) delimiter = text[text.find_first_of(cellDelimiters)];
  isQuoted = text.find('"') != std::string_view::npos;
  const bool fitsTable =
      !tableDelimiter.empty() && text.find(tableDelimiter) != std::string_view::npos;
  for (const std::string_view cell : fitsTable ? splitAt(text, tableDelimiter) : splitCells(text)) {
    cells.push_back(unquote(cell));
  }
}

std::vector<std::string> PairLine::names() const {
  std::vector<std::string> row = cells;
  std::erase(row, "");
  if (row.size() == 3 && std::ranges::count(edgeSigns, row[1]) > 0) row.erase(row.begin() + 1);
  // In `1 2 3`, the third number may as well be a second neighbor.
  if (row.size() == 3 && toReal(row[2]) && !(toInteger(row[1]) && toInteger(row[2]))) {
    row.pop_back();
  }
  return row;
}

std::optional<std::pair<std::size_t, std::size_t>> PairLine::endColumns() const {
  const auto columnOf = [this](std::string_view heading) -> std::size_t {
    return std::ranges::find(cells, heading, toLower) - cells.begin();
  };
  for (const auto& [from, to] : endHeadings) {
    const std::size_t left = std::min(columnOf(from), columnOf(to));
    const std::size_t right = std::max(columnOf(from), columnOf(to));
    // `Roads from Rome to Bari` is no header.
    const bool standsOut = isDelimited || (left == 0 && right == 1) || names().size() == 2;
    if (right < cells.size() && standsOut) return std::pair(left, right);
  }
  return std::nullopt;
}

}  // namespace backtrack::detail
