#include "graph_formats/pair_header.hpp"

#include "tables/readings.hpp"

#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <vector>

namespace backtrack::graph_formats {
namespace {

using tables::Cells;
using tables::Columns;
using tables::Row;

class PairHeaderFinder {
 public:
  PairHeaderFinder(const Table& table, const Choices& choices) : table_(table), choices_(choices) {}

  std::optional<std::size_t> find() const {
    if (choices_.hasHeader == false || table_.size() == 0) return std::nullopt;
    const std::size_t end = std::min(table_.size(), tables::maxOpeningRows);
    const std::size_t width = table_.row(end - 1).filled().size();
    for (std::size_t index = 0; index < end; ++index) {
      const Row row = table_.row(index);
      const std::size_t filled = row.filled().size();
      if (isHeader(row, index)) return index;
      const bool mayBeEdge = filled == 2 || (filled > 2 && filled == width);
      if (choices_.hasHeader && (mayBeEdge || (filled > 2 && !isTitle(index)))) return index;
      if (mayBeEdge && !isAboveHeadings(index)) break;
    }
    return std::nullopt;
  }

 private:
  bool hasKnownHeadings(const Row& row) const {
    const Columns columns = Columns::headed(row.cells, edgeRoles);
    if (!tables::namesBothEnds(columns)) return false;
    // `Roads from Rome to Bari` is no header, and `North End,Bus Start` may be an edge.
    const std::size_t from = *columns.of("from");
    const std::size_t to = *columns.of("to");
    const auto isExact = [&](std::size_t column) {
      return tables::isNameFor(column == from ? tables::fromRole : tables::toRole,
                               row.cells[column]);
    };
    if (table_.separator() == tables::spaces) return from + to == 1;
    return (isExact(from) && isExact(to)) || row.filled().size() > 2;
  }

  /// Whether the header comes later than this row of many words. If it did not, an edge would pass
  /// for it.
  bool isTitle(std::size_t index) const {
    if (index + 1 == table_.size()) return false;
    const Row next = table_.row(index + 1);
    if (isHeader(next, index + 1)) return true;
    if (next.cells.size() == table_.row(index).cells.size() || !isApart(index + 1)) return false;
    throw tables::Ambiguity(table_.locate(
        "this row or the next may be the header; start this one with #, and give --header no if "
        "the next is an edge",
        table_.line(index)));
  }

  /// A title of two words, right above the header.
  bool isAboveHeadings(std::size_t index) const {
    if (index > 0 || table_.size() < 3) return false;
    const Row next = table_.row(index + 1);
    return hasKnownHeadings(next) && isApart(index) && isApart(index + 1) &&
           isHeader(next, index + 1);
  }

  /// Whether no later row has one of its words, but for a repeat of the row itself.
  bool isApart(std::size_t index) const {
    const Row own = table_.row(index);
    const Cells words = own.filled();
    Row row;
    for (std::size_t other = index + 1; other < table_.size(); ++other) {
      table_.read(other, row);
      if (std::ranges::find_first_of(row.cells, words) != row.cells.end() && row.cells != own.cells)
        return false;
    }
    return true;
  }

  /// Whether a column has a word here, and only numbers in the rows below.
  bool headsNumbers(const Row& row, std::size_t index) const {
    std::vector<bool> isNumeric(row.cells.size(), index + 1 < table_.size());
    for (std::size_t other = index + 1;
         other < std::min(table_.size(), index + tables::maxOpeningRows); ++other) {
      const Row below = table_.row(other);
      for (std::size_t column = 0; column < std::min(isNumeric.size(), below.cells.size());
           ++column) {
        isNumeric[column] = isNumeric[column] && tables::isNumber(below.cells[column]);
      }
      if (below.cells.size() > isNumeric.size()) return false;
    }
    const bool isWeighted = isNumeric.size() == 3 && isNumeric[2];
    return isWeighted || (isNumeric.size() > 1 && isNumeric[0] && isNumeric[1]);
  }

  bool isHeader(const Row& row, std::size_t index) const {
    const Cells words = row.filled();
    if (words.size() < 2 || std::ranges::any_of(words, tables::isNumber)) return false;
    if (!hasKnownHeadings(row)) {
      const bool isAsWide =
          index + 1 < table_.size() && table_.row(index + 1).filled().size() == words.size();
      return !choices_.format && isAsWide && headsNumbers(row, index) && isApart(index);
    }
    const bool areLetters = words.size() == 2 && words[0].size() <= 2 && words[1].size() <= 2;
    if (choices_.hasHeader || (!areLetters && choices_.format)) return true;
    if (areLetters)
      return !choices_.format && index + 1 < table_.size() && isApart(index) &&
             !areBelowAlike(words[0], index);
    if (isApart(index)) return true;
    throw tables::Ambiguity(table_.locate(
        "this may be a header, or an edge, since its names come again; choose --header yes or "
        "--header no",
        row.line));
  }

  /// `u v` above `w x`, and `v1 v2` above `v3 v4`, are edges.
  bool areBelowAlike(std::string_view word, std::size_t index) const {
    const Cells below = table_.row(index + 1).filled();
    const auto isSmallLetter = [](char c) { return c >= 'a' && c <= 'z'; };
    return !below.empty() && !tables::isNumber(below[0]) &&
           (below[0].size() == 1) == (word.size() == 1) &&
           (word.size() == 1 ? isSmallLetter(below[0][0]) == isSmallLetter(word[0])
                             : below[0][0] == word[0]);
  }

  const Table& table_;
  const Choices& choices_;
};

}  // namespace

std::optional<std::size_t> findPairHeader(const Table& table, const Choices& choices) {
  return PairHeaderFinder(table, choices).find();
}

}  // namespace backtrack::graph_formats
