#include <backtrack/problems/queens/variants/regions.hpp>
#include <backtrack/problems/queens/variants/variant.hpp>

#include <boost/locale/utf.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace backtrack {
namespace {

struct RegionRow {
  std::vector<std::string> names;
  std::size_t line;
};

std::vector<std::string> filledRegionCells(std::string_view text) {
  std::vector<std::string> names;
  for (const std::string_view cell : splitCells(text)) {
    if (std::string name = unquote(cell); !name.empty()) names.push_back(std::move(name));
  }
  return names;
}

/// The cells of the text. A lone cell holds the whole row, as names or else as characters.
std::vector<std::string> splitRegionNames(std::string_view text) {
  std::vector<std::string> fields = filledRegionCells(text);
  if (fields.size() == 1) fields = filledRegionCells(fields[0]);
  if (fields.size() != 1) return fields;
  std::vector<std::string> characters;
  for (const char byte : fields[0]) {
    if (characters.empty() || boost::locale::utf::utf_traits<char>::is_lead(byte)) {
      characters.emplace_back();
    }
    characters.back() += byte;
  }
  std::erase(characters, "\uFE0F");  // it only asks for an emoji to be drawn in color
  return characters;
}

[[noreturn]] void refuseLargeRegions(const LineReader& lines) {
  lines.fail("the grid is larger than the limit of " + std::to_string(QueensVariant::maxSize) +
                 " rows and columns",
             0);
}

std::vector<RegionRow> readJsonRegionRows(LineReader& lines, std::string text) {
  const std::size_t start = lines.lineNumber();
  text += '\n' + lines.rest();
  const auto nameOf = [&](const nlohmann::json& value) {
    if (value.is_string()) return value.get<std::string>();
    if (value.is_number_integer()) return value.dump();
    lines.fail(
        R"(regions in JSON are like ["AB","AB"] or [[1,2],[1,2]], not )" + quote(value.dump()),
        start);
  };
  std::vector<RegionRow> rows;
  for (const nlohmann::json& row : parseJson(text, lines.name())) {
    if (rows.size() == QueensVariant::maxSize) refuseLargeRegions(lines);
    rows.push_back(
        {row.is_array() ? std::vector<std::string>{} : splitRegionNames(nameOf(row)), start});
    if (!row.is_array()) continue;
    for (const nlohmann::json& cell : row) rows.back().names.push_back(nameOf(cell));
  }
  return rows;
}

std::vector<RegionRow> readRegionRows(LineReader& lines) {
  constexpr std::size_t mostTitleRows = 100;
  std::vector<RegionRow> rows;
  while (const auto line = lines.next()) {
    if (const std::size_t bracket = line->find('['); bracket != std::string_view::npos) {
      const std::string_view label = trim(line->substr(0, bracket));
      if (label.empty() || label.ends_with('=')) {
        return readJsonRegionRows(lines, std::string(line->substr(bracket)));
      }
    }
    if (rows.size() == QueensVariant::maxSize + mostTitleRows) refuseLargeRegions(lines);
    rows.push_back({splitRegionNames(*line), lines.lineNumber()});
    if (rows.back().names.empty()) rows.pop_back();  // nothing but separators
  }
  return rows;
}

/// That of most rows. Of two that tie, the later one, since a title comes first.
std::size_t commonWidth(const std::vector<RegionRow>& rows) {
  const auto widthOf = [](const RegionRow& row) { return row.names.size(); };
  const auto frequency = [&](const RegionRow& row) {
    return std::ranges::count(rows, widthOf(row), widthOf);
  };
  return widthOf(*std::ranges::max_element(rows.rbegin(), rows.rend(), {}, frequency));
}

}  // namespace

QueensRegions readQueensRegions(LineReader& lines) {
  std::vector<RegionRow> rows = readRegionRows(lines);
  if (rows.empty()) lines.fail("there are no regions; expected rows of letters such as AABB", 0);
  const std::size_t width = commonWidth(rows);
  if (width > QueensVariant::maxSize) refuseLargeRegions(lines);
  // A title is made of letters too, so only its place and its length tell it from a row.
  while (rows.size() > width && rows[0].names.size() != width) rows.erase(rows.begin());

  QueensRegions regions;
  for (const auto& [names, line] : rows) {
    if (names.size() != width) {
      lines.fail("the row has length " + std::to_string(names.size()) + ", but most have length " +
                     std::to_string(width),
                 line);
    }
    std::vector<int>& row = regions.rows.emplace_back();
    for (const std::string& name : names) {
      row.push_back(
          static_cast<int>(std::ranges::find(regions.names, name) - regions.names.begin()));
      if (row.back() == std::ssize(regions.names)) regions.names.push_back(name);
    }
  }
  if (rows.size() != width) {
    lines.fail("the grid is " + std::to_string(width) + " wide but " + std::to_string(rows.size()) +
                   " high; it must be square" +
                   (rows.size() > width ? ", so remove any title or second puzzle" : ""),
               rows[0].line);
  }
  if (regions.names.size() != width) {
    std::string list;
    for (const std::string& name : regions.names) list += (list.empty() ? "" : " ") + name;
    lines.fail("a grid of size " + std::to_string(width) + " needs as many regions, but has " +
                   std::to_string(regions.names.size()) + ": " + quote(list),
               0);
  }
  return regions;
}

}  // namespace backtrack
