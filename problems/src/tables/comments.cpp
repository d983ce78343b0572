#include "tables/comments.hpp"

#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <string_view>

namespace backtrack::tables {
namespace {

bool isTag(std::string_view cell) { return cell.size() > 1 && cell[0] == '#'; }

bool haveOneShape(const Cells& one, const Cells& other) {
  return one.size() > 1 && std::ranges::equal(one, other, {}, isNumber, isNumber);
}

/// `#tent,4,9` is more likely a row that was switched off. Above all rows, `#from,#to` is more
/// likely a header, and `% exams, spring` a title. Between spaces, any remark may have a row's
/// shape.
bool startsLikeName(const Cells& cells, Separator separator, bool isAmongRows) {
  const bool hasSecondTag = std::any_of(cells.begin() + 1, cells.end(), isTag);
  if (hasSecondTag && isAmongRows) return true;
  if (separator == spaces) return false;
  if (cells[0].starts_with('%')) return isAmongRows || std::ranges::any_of(cells, isNumber);
  return isTag(cells[0]) && isNumber(cells[0].substr(1, 1));
}

}  // namespace

void refuseRowsAsComments(const Table& table) {
  if (table.size() == 0) return;
  for (const Record& comment : table.records().doubtfulComments) {
    const std::string_view line = table.textOf(comment);
    const bool hasOpenQuote = std::ranges::count(line, '"') % 2 != 0;
    if (hasOpenQuote) continue;
    Cells cells;
    table.split(line, table.separator(), comment.line, cells);
    const Row neighbor = table.row(std::min<std::size_t>(comment.position, table.size() - 1));
    if (!haveOneShape(cells, neighbor.cells)) continue;
    if (!startsLikeName(cells, table.separator(), comment.position > 0)) continue;
    table.fail(
        "this may be a comment or a row; start a comment with # and a space, or put the name " +
            quote(cells[0]) + " in double quotes",
        comment.line);
  }
}

}  // namespace backtrack::tables
