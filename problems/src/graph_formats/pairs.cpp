// A list of named pairs, as people type it and as spreadsheets and NetworkX save it: an edge or a
// lone vertex to a line.
#include "graph_formats/edge_collector.hpp"
#include "graph_formats/fields.hpp"
#include "graph_formats/formats.hpp"
#include "graph_formats/pair_line.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

namespace backtrack::detail {
namespace {

class PairReader {
 public:
  explicit PairReader(const LineReader& lines) : lines_(lines), edges_(lines) {}

  void read(std::string_view text) {
    requireShortLine(lines_, text);
    if (std::ranges::count(text, '"') % 2 != 0) lines_.fail("a quotation mark is not closed");
    const PairLine line(text, tableDelimiter_);
    if (edges_.size() == 0 && !hasHeader_ && line.endColumns()) return skipHeader(line, text);

    const std::vector<std::string> row = endColumns_ ? endsIn(line) : line.names();
    if (row.empty()) return;
    if (row.size() > 2 || row[0].ends_with(':')) {
      lines_.fail("expected two names or one, not " + quote(text) +
                  "; start a title with #, put 'source target weight' above weighted edges, or "
                  "name another format with --input-format");
    }
    noteSpacing(line, row, text);
    if (names_.empty()) firstRow_ = {row, lines_.lineNumber()};
    const int from = vertexNamed(row[0]);
    if (row.size() == 2) edges_.add(from, vertexNamed(row[1]));
  }

  GraphFile finish() {
    refuseWhatIsUnclear();
    const bool mayStartWithSizes = startsWithSizes();
    warnOfCaseTwins();
    const int vertexCount = static_cast<int>(names_.size());
    GraphFile file = edges_.finish(vertexCount, std::move(names_));
    if (file.graph.edgeCount() == 0) {
      warn("found no edge, and read each line as the name of a vertex", 0);
    } else if (!hasHeader_ && (mayStartWithSizes || startsApart(file.graph))) {
      warn(
          "this line is read as part of the graph; if it is a title or a header or gives the size, "
          "start it with #",
          firstRow_.line);
    }
    file.warnings.insert(file.warnings.end(), warnings_.begin(), warnings_.end());
    return file;
  }

 private:
  /// Whatever stands above a header is a title.
  void skipHeader(const PairLine& line, std::string_view text) {
    warn("skipped the header " + quote(text), lines_.lineNumber());
    hasHeader_ = true;
    if (line.names().size() > 2 || line.cells.front().empty()) endColumns_ = line.endColumns();
    // Under `from;to`, the comma in `Paris, TX;Waco` is text.
    if (endColumns_ || (line.cells.size() == 2 && line.delimiter != ",")) {
      tableDelimiter_ = line.delimiter;
    }
    columnCount_ = line.cells.size();
    vertices_.clear();
    names_.clear();
    firstSpacedName_ = 0;
  }

  /// Under a header with further columns.
  std::vector<std::string> endsIn(const PairLine& line) const {
    if (line.cells.size() != columnCount_) return line.names();
    std::vector row{line.cells[endColumns_->first], line.cells[endColumns_->second]};
    std::erase(row, "");
    if (row.size() < 2 && line.names().size() > row.size()) {
      lines_.fail("an end of this edge is missing");
    }
    return row;
  }

  void noteSpacing(const PairLine& line, const std::vector<std::string>& row,
                   std::string_view text) {
    hasDelimitedPair_ = hasDelimitedPair_ || (line.isDelimited && row.size() == 2);
    if (line.isQuoted) return;
    if (firstSpacedPair_ == 0 && !line.isDelimited && row.size() == 2 &&
        text.find(' ') != std::string_view::npos) {
      firstSpacedPair_ = lines_.lineNumber();
    }
    if (firstSpacedName_ == 0 && row.size() == 1 && row[0].find(' ') != std::string::npos) {
      firstSpacedName_ = lines_.lineNumber();
    }
  }

  int vertexNamed(const std::string& name) {
    const auto [entry, isNew] = vertices_.try_emplace(name, static_cast<int>(names_.size()));
    if (isNew && std::ssize(names_) == Graph::maxVertices) {
      lines_.fail("there are more vertices than the limit of " +
                  std::to_string(Graph::maxVertices));
    }
    if (isNew) names_.push_back(name);
    return entry->second;
  }

  void refuseWhatIsUnclear() const {
    if (names_.empty()) lines_.fail("there is no graph: expected two names to a line", 0);
    // "New York" is unclear among lines such as "Ohio,Iowa", and so is "a b," among those like "c
    // d".
    const std::size_t unclear = hasDelimitedPair_ ? firstSpacedPair_ : firstSpacedName_;
    if (unclear > 0) {
      lines_.fail(
          "this may be one name or two; put a name with spaces in double quotes, separate "
          "all pairs in the same way, and start a title with #",
          unclear);
    }
    const auto hasDash = [](std::string_view name) {
      return name.find('-') != std::string_view::npos;
    };
    if (edges_.size() == 0 && std::ranges::any_of(names_, hasDash)) {
      lines_.fail("there is no edge; write one as 'a b', not as 'a-b'", 0);
    }
  }

  /// "N" or "N M" above edges that do not fit them exactly, or whose vertices have names.
  bool startsWithSizes() const {
    const std::optional<std::int64_t> vertices = toInteger(firstRow_.names[0]);
    if (!vertices || *vertices < std::ssize(names_) - 2 || edges_.size() < 3) return false;
    return firstRow_.names.size() == 1 || toInteger(firstRow_.names[1]) == edges_.size() - 1;
  }

  /// The words of a title are in none of the edges below it.
  bool startsApart(const Graph& graph) const {
    if (firstRow_.names.size() == 1) return graph.degree(0) == 0;
    return graph.edgeCount() > 1 && graph.degree(0) == 1 && graph.degree(1) == 1;
  }

  void warnOfCaseTwins() {
    std::unordered_set<std::string> lowered;
    for (const std::string& name : names_) {
      const std::string lower = toLower(name);
      if (lower == name || (!vertices_.contains(lower) && lowered.insert(lower).second)) continue;
      return warn(quote(name) + " differs from another vertex only in letter case", 0);
    }
  }

  void warn(std::string_view message, std::size_t line) {
    warnings_.push_back(lines_.locate(message, line));
  }

  struct Row {
    std::vector<std::string> names;
    std::size_t line = 0;
  };

  const LineReader& lines_;
  EdgeCollector edges_;
  std::unordered_map<std::string, int> vertices_;
  std::vector<std::string> names_;
  std::vector<std::string> warnings_;
  Row firstRow_;

  bool hasHeader_ = false;
  std::size_t columnCount_ = 0;
  std::string tableDelimiter_;
  std::optional<std::pair<std::size_t, std::size_t>> endColumns_;

  std::size_t firstSpacedPair_ = 0;  // the line of the first such as `a b`, or 0
  std::size_t firstSpacedName_ = 0;  // the same for `a b,`
  bool hasDelimitedPair_ = false;
};

}  // namespace

GraphFile readPairs(LineReader& lines) {
  PairReader reader(lines);
  while (const auto line = nextGraphLine(lines)) reader.read(*line);
  return reader.finish();
}

}  // namespace backtrack::detail
