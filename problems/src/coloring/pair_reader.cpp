#include "coloring/pair_reader.hpp"

#include <boost/tokenizer.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <unordered_set>
#include <utility>

namespace backtrack::detail {
namespace {

constexpr std::size_t maxPairLineBytes = 10'000;
constexpr std::string_view cellDelimiters = ",;\t";
constexpr std::array<std::string_view, 5> edgeSigns{"-", "--", "->", "<->", "–"};
constexpr std::array<std::string_view, 7> pairHeaders{
    "source target", "source destination", "src dst",      "from to",
    "node1 node2",   "vertex1 vertex2",    "node_1 node_2"};

/// Delimiters between double quotes do not count. No piece is empty.
std::vector<std::string> splitOutsideQuotes(std::string_view line, std::string_view delimiters) {
  const boost::escaped_list_separator<char> separator("", std::string(delimiters), "\"");
  std::vector<std::string> pieces;
  for (const std::string& piece :
       boost::tokenizer<boost::escaped_list_separator<char>, std::string_view::iterator>(
           line, separator)) {
    if (!trim(piece).empty()) pieces.emplace_back(trim(piece));
  }
  return pieces;
}

bool isPairHeader(const std::vector<std::string>& row) {
  return row.size() == 2 && std::ranges::count(pairHeaders, toLower(row[0] + ' ' + row[1])) > 0;
}

}  // namespace

/// On a line with a comma, a semicolon or a tab, a space is part of a name.
std::vector<std::string> PairReader::splitNames(std::string_view line) {
  const bool isDelimited = line.find_first_of(cellDelimiters) != std::string_view::npos;
  const bool isQuoted = line.find('"') != std::string_view::npos;
  std::vector<std::string> row;
  if (isDelimited || isQuoted) {
    row = splitOutsideQuotes(line, isDelimited ? cellDelimiters : " ");
  } else {
    for (const std::string_view field : splitFields(line)) row.emplace_back(field);
  }
  if (row.size() == 3 && std::ranges::count(edgeSigns, row[1]) > 0) row.erase(row.begin() + 1);

  hasDelimitedPair_ = hasDelimitedPair_ || (isDelimited && row.size() == 2);
  if (isQuoted || row.empty()) return row;
  if (firstSpacedPair_ == 0 && !isDelimited && row.size() == 2 &&
      line.find(' ') != std::string_view::npos) {
    firstSpacedPair_ = lines_.lineNumber();
  }
  if (firstSpacedName_ == 0 && row.size() == 1 && row[0].find(' ') != std::string::npos) {
    firstSpacedName_ = lines_.lineNumber();
  }
  return row;
}

void PairReader::read(std::string_view line) {
  if (complaint_ || isGraphComment(line)) return;
  if (line.size() > maxPairLineBytes) {
    return complain("the line is longer than the limit of " + std::to_string(maxPairLineBytes) +
                    " bytes");
  }
  if (std::ranges::count(line, '"') % 2 != 0) return complain("a quotation mark is not closed");
  const std::vector<std::string> row = splitNames(line);
  if (row.empty()) return;
  if (row.size() > 2 || row[0].ends_with(':')) {
    return complain("expected two names or one, not " + quote(line) +
                    "; start a comment with #, and give a DIMACS file its line 'p edge N M'");
  }
  if (edges_.size() == 0 && warnings_.empty() && isPairHeader(row)) {
    // Whatever stands above a header is a title.
    warnings_.push_back(lines_.locate("skipped the header " + quote(line)));
    vertices_.clear();
    names_.clear();
    firstSpacedName_ = 0;
    return;
  }
  if (names_.empty()) firstRow_ = row;
  const int from = vertexNamed(row[0]);
  if (row.size() == 2) edges_.add(from, vertexNamed(row[1]));
}

GraphFile PairReader::finish() {
  if (complaint_) throw std::invalid_argument(*complaint_);
  if (names_.empty()) lines_.fail("there is no graph: expected two names to a line, or DIMACS", 0);
  // "New York" is unclear among lines such as "Ohio,Iowa", and so is "a b," among lines like "c d".
  const std::size_t unclear = hasDelimitedPair_ ? firstSpacedPair_ : firstSpacedName_;
  if (unclear > 0) {
    lines_.fail(
        "this may be one name or two; put a name with spaces in double quotes, separate "
        "all pairs in the same way, and start a title with #",
        unclear);
  }
  const auto hasDash = [](const std::string& name) { return name.find('-') != std::string::npos; };
  if (edges_.size() == 0 && std::ranges::any_of(names_, hasDash)) {
    lines_.fail("there is no edge; write one as 'a b', not as 'a-b'", 0);
  }
  const bool mayStartWithSizes = startsWithSizes();
  warnOfCaseTwins();
  const int vertexCount = static_cast<int>(names_.size());
  GraphFile file = edges_.finish(vertexCount, std::move(names_));
  const bool mayStartWithTitle = file.graph.degree(0) == 0 && file.graph.edgeCount() > 0;
  if (mayStartWithSizes || (mayStartWithTitle && firstRow_.size() == 1)) {
    warnings_.push_back(
        lines_.locate("the first line is read as part of the graph; if it is a title or gives the "
                      "size, start it with #",
                      0));
  }
  file.warnings.insert(file.warnings.end(), warnings_.begin(), warnings_.end());
  return file;
}

void PairReader::warnOfCaseTwins() {
  std::unordered_set<std::string> lowered;
  for (const std::string& name : names_) {
    const std::string lower = toLower(name);
    if (lower == name || (!vertices_.contains(lower) && lowered.insert(lower).second)) continue;
    warnings_.push_back(
        lines_.locate(quote(name) + " differs from another vertex only in letter case", 0));
    return;
  }
}

int PairReader::vertexNamed(const std::string& name) {
  const auto [entry, isNew] = vertices_.try_emplace(name, static_cast<int>(names_.size()));
  if (isNew && std::ssize(names_) == Graph::maxVertices) {
    lines_.fail("there are more vertices than the limit of " + std::to_string(Graph::maxVertices));
  }
  if (isNew) names_.push_back(name);
  return entry->second;
}

void PairReader::complain(const std::string& message) { complaint_ = lines_.locate(message); }

/// Contest files open with "N M" or "N": the numbers of vertices and of edges.
bool PairReader::startsWithSizes() const {
  const std::optional<std::int64_t> vertices = toInteger(firstRow_[0]);
  if (!vertices || *vertices < std::ssize(names_) - 2 || edges_.size() < 3) return false;
  return firstRow_.size() == 1 || toInteger(firstRow_[1]) == edges_.size() - 1;
}

}  // namespace backtrack::detail
