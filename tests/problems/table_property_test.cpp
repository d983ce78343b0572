// Random instances, written in every layout, separator and spelling, read back as themselves. Where
// the writer knows its text to be ambiguous, the reader may instead refuse it and name an option.
#include "support/random_sheet.hpp"
#include "support/readings.hpp"

#include <backtrack/problems/exact_cover/reader.hpp>
#include <backtrack/problems/queens/variants/regions.hpp>
#include <backtrack/problems/sliding_puzzle/board.hpp>
#include <backtrack/problems/sudoku/reader.hpp>
#include <backtrack/problems/tables/names.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <set>
#include <string>
#include <vector>

namespace table_property_test {

using namespace backtrack;
using std::to_string;
using support::Sheet;
using support::SheetRow;
using support::SheetStyle;

/// An instance is a set of facts, such as `a-b` for an edge, so the order of its names is free.
using Facts = std::set<std::string>;

struct Written {
  std::string text;
  Facts facts;
  bool isAmbiguous = false;
};

std::string joined(const Facts& facts) {
  std::string text;
  for (const std::string& fact : facts) text += tables::nameKey(fact) + '\n';
  return text;
}

void expectRoundTrips(Written (*write)(Random&), Facts (*read)(LineReader&)) {
  const char* wanted = std::getenv("BACKTRACK_TRIALS");
  const int trials = wanted == nullptr ? 1000 : std::stoi(wanted);
  Random random(26);
  for (int trial = 0; trial < trials; ++trial) {
    const Written written = write(random);
    const std::string result =
        support::readingOf(written.text, [read](LineReader& lines) { return joined(read(lines)); });
    if (written.isAmbiguous && result.find(" --") != std::string::npos) continue;
    ASSERT_EQ(result, joined(written.facts)) << "trial " << trial << ":\n" << written.text;
  }
}

template <class Item>
std::vector<Item> shuffled(std::vector<Item> items, Random& random) {
  for (std::size_t count = items.size(); count > 1; --count)
    std::swap(items[count - 1], items[random.below(count)]);
  return items;
}

std::vector<int> inOrder(int count) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

SheetRow numbered(int count, int first = 1) {
  SheetRow names;
  for (const int index : inOrder(count)) names.push_back(to_string(first + index));
  return names;
}

SheetRow someWords(int count, Random& random) {
  SheetRow words = shuffled<std::string>(
      {"Québec", "New York", "Rome", "東京", "O'Hare", "Aix-en-Provence", "Köln", "San José"},
      random);
  words.resize(count);
  return words;
}

SheetRow someLabels(int count, Random& random) {
  const std::size_t kind = random.below(3);
  return kind == 0 ? someWords(count, random)
                   : shuffled(numbered(count, kind == 1 ? 1 : 10115), random);
}

bool isNumeral(const std::string& name) { return toInteger(name).has_value(); }

/// With a label above each column and before each row, and perhaps the columns in another order.
Sheet labeled(const Sheet& entries, const SheetRow& names, bool mayShuffle, const SheetStyle& style,
              Random& random) {
  std::vector<int> order = inOrder(static_cast<int>(names.size()));
  if (mayShuffle && style.oneIn(3)) order = shuffled(order, random);
  Sheet sheet{{style.pick({"", "", "km"})}};
  for (const int column : order) sheet[0].push_back(style.name(names[column]));
  for (std::size_t row = 0; row < names.size(); ++row) {
    sheet.push_back({style.name(names[row])});
    for (const int column : order) sheet.back().push_back(entries[row][column]);
  }
  return sheet;
}

std::string pairOf(const std::string& one, const std::string& other) {
  const std::string first = tables::nameKey(one);
  const std::string second = tables::nameKey(other);
  return std::min(first, second) + " to " + std::max(first, second);
}

/// Connected, so that no edge can pass for a header.
std::vector<Graph::Edge> someEdges(int count, Random& random) {
  std::vector<Graph::Edge> edges;
  for (int to = 1; to < count; ++to) {
    const auto parent = static_cast<int>(random.below(to));
    for (int from = 0; from < to; ++from) {
      if (from == parent || random.below(3) == 0) edges.emplace_back(from, to);
    }
  }
  return shuffled(edges, random);
}

Written writeGraph(Random& random) {
  const SheetStyle style(random);
  const auto count = static_cast<int>(4 + random.below(5));
  const std::vector<Graph::Edge> edges = someEdges(count, random);
  enum Layout : std::uint8_t {
    pairs,
    headedPairs,
    sized,
    bareMatrix,
    labeledMatrix,
    lists,
    brackets,
    layouts
  };
  const auto layout = static_cast<Layout>(random.below(layouts));
  const SheetRow names =
      layout == sized || layout == bareMatrix ? numbered(count) : someLabels(count, random);
  const auto spelled = [&](int vertex) { return style.name(names[vertex]); };

  Written written;
  Sheet rows;
  Sheet matrix(count, SheetRow(count, style.number("0")));
  for (const auto& [from, to] : edges) {
    written.facts.insert(pairOf(names[from], names[to]));
    rows.push_back({spelled(from), spelled(to)});
    matrix[from][to] = matrix[to][from] = style.number("1");
  }
  if (layout == lists) {
    for (const int vertex : inOrder(count)) {
      written.text += spelled(vertex) + ':';
      for (const int other : inOrder(count)) {
        if (matrix[vertex][other][0] == '1') written.text += ' ' + spelled(other) + ',';
      }
      written.text += '\n';
    }
    return written;
  }
  if (layout == brackets) {
    for (const SheetRow& row : rows)
      written.text += "(\"" + row[0] + "\", \"" + row[1] + "\")," + style.pick({" ", "\n"});
    written.text = "edges = [" + written.text + ']';
    return written;
  }
  if (layout == headedPairs) {
    for (SheetRow& row : rows) row.insert(row.begin(), style.keepsEmptyCells() ? "7" : "");
    rows.insert(rows.begin(),
                {style.keepsEmptyCells() ? "Weight" : "", style.pick({"Source", "FROM", "node_1"}),
                 style.pick({"target", "To"})});
  }
  if (layout == sized) rows.insert(rows.begin(), {to_string(count), to_string(edges.size())});
  if (layout == bareMatrix) rows = matrix;
  if (layout == labeledMatrix) rows = labeled(matrix, names, true, style, random);
  written.text = style.write(rows);
  const bool mayStartWithSize = layout == pairs && toInteger(rows[0][0]) >= count - 1;
  written.isAmbiguous =
      mayStartWithSize || (layout == sized && std::abs(std::ssize(edges) - count) == 1);
  return written;
}

TEST(AnyLayout, OfAGraphReadsBack) {
  expectRoundTrips(writeGraph, [](LineReader& lines) {
    const Graph graph = readGraph(lines);
    Facts facts;
    for (const int vertex : inOrder(graph.vertexCount())) {
      if (graph.degree(vertex) == 0) facts.insert(graph.name(vertex));
      for (const int other : graph.neighbors(vertex))
        facts.insert(pairOf(graph.name(vertex), graph.name(other)));
    }
    return facts;
  });
}

Written writeMap(Random& random) {
  const SheetStyle style(random);
  const auto count = static_cast<int>(4 + random.below(4));
  enum Layout : std::uint8_t { full, upper, lower, totals, roads, points, layouts };
  const auto layout = static_cast<Layout>(random.below(layouts));
  const bool hasLabels = layout == roads || style.oneIn(2);
  const SheetRow names = hasLabels ? someLabels(count, random) : numbered(count);
  const bool mayBeEmpty = style.keepsEmptyCells() && layout != totals;
  const std::string diagonal =
      mayBeEmpty ? style.pick({"0", "-", "x", ""}) : style.pick({"0", "-", "x"});

  // The cities lie on a line, so their distances are exact.
  std::vector<int> places = shuffled(inOrder(200), random);
  const auto spelled = [](int tenths) { return unscale(tenths * 5, 1); };
  Written written;
  Sheet matrix(count, SheetRow(count, diagonal));
  Sheet rows{{style.pick({"from", "Origin"}), style.pick({"to", "DESTINATION"}),
              style.pick({"km", "Distance"})}};
  std::vector<int> sums(count);
  for (const int to : inOrder(count)) {
    for (const int from : inOrder(to)) {
      const int length = std::abs(places[from] - places[to]);
      written.facts.insert(pairOf(names[from], names[to]) + " is " + spelled(length));
      matrix[from][to] = layout == lower ? "" : style.number(spelled(length));
      matrix[to][from] = layout == upper ? "" : style.number(spelled(length));
      rows.push_back(
          {style.name(names[from]), style.name(names[to]), style.number(spelled(length))});
      sums[from] += length;
      sums[to] += length;
    }
  }
  if (layout == points) {
    rows = {{to_string(count)}};
    if (hasLabels) rows.push_back({"Y", "City", "X"});
    for (const int city : inOrder(count)) {
      rows.push_back({"7", style.number(spelled(places[city]))});
      if (hasLabels) rows.back().insert(rows.back().begin() + 1, names[city]);
    }
  } else if (layout != roads) {
    rows = hasLabels ? labeled(matrix, names, layout == full, style, random) : matrix;
  }
  if (layout == totals) {
    const std::string label = style.pick({"Total", "Σ"});
    SheetRow last = hasLabels ? SheetRow{label} : SheetRow{};
    if (hasLabels) rows[0].push_back(label);
    for (const int city : inOrder(count)) {
      last.push_back(style.number(spelled(sums[city])));
      rows[city + (hasLabels ? 1 : 0)].push_back(last.back());
    }
    last.push_back(style.number(spelled(std::reduce(sums.begin(), sums.end()))));
    rows.push_back(last);
  }
  if (style.oneIn(4)) rows.insert(rows.begin(), {"Distances"});
  written.text = style.write(rows);
  written.isAmbiguous = layout == full && diagonal.empty() && isNumeral(names[0]);
  return written;
}

TEST(AnyLayout, OfAMapReadsBack) {
  expectRoundTrips(writeMap, [](LineReader& lines) {
    const RoadMap map = readRoadMap(lines);
    Facts facts;
    for (const int from : inOrder(map.cityCount())) {
      for (const int to : inOrder(map.cityCount())) {
        if (from != to)
          facts.insert(pairOf(map.name(from), map.name(to)) + " is " +
                       map.spell(map.distance(from, to)));
      }
    }
    return facts;
  });
}

std::string factOfItem(const std::string& name, const std::string& value,
                       const std::string& weight) {
  return name + " has " + value + " for " + weight;
}

Written writeKnapsack(Random& random) {
  const SheetStyle style(random);
  const auto count = static_cast<int>(1 + random.below(8));
  const bool hasNames = style.oneIn(2);
  const bool hasHeadings = !style.oneIn(3);
  const SheetRow names = hasNames ? someWords(count, random) : numbered(count);
  std::vector<int> order = hasNames ? std::vector{0, 1, 2} : std::vector{1, 2};
  if (hasHeadings) order = shuffled(order, random);
  const auto inColumns = [&](const SheetRow& cells) {
    SheetRow row;
    for (const int column : order) row.push_back(cells[column]);
    return row;
  };

  Written written{.text = {}, .facts = {"capacity 500"}};
  Sheet rows{{to_string(count), style.number("500")}};
  if (style.oneIn(3)) rows = {{to_string(count)}, {style.number("500")}};
  if (style.oneIn(3)) rows = {{"Capacity", style.number("500")}};
  if (hasHeadings) {
    const SheetRow headings =
        inColumns({style.pick({"Item", "name"}), style.pick({"value", "PROFIT", "Wert"}),
                   style.pick({"Weight", "mass", "w"})});
    rows.insert(style.oneIn(3) ? rows.begin() : rows.end(), headings);
  }
  for (const int item : inOrder(count)) {
    const std::string value = unscale(static_cast<std::int64_t>(random.below(900)), 1);
    const std::string weight = to_string(random.below(400));
    written.facts.insert(factOfItem(names[item], value, weight));
    rows.push_back(inColumns({names[item], style.number(value), style.number(weight)}));
  }
  written.text = style.write(rows);
  return written;
}

TEST(AnyLayout, OfAKnapsackReadsBack) {
  expectRoundTrips(writeKnapsack, [](LineReader& lines) {
    const KnapsackFile file = readKnapsack(lines);
    Facts facts{"capacity " + unscale(file.capacity, file.weightDecimals)};
    for (std::size_t item = 0; item < file.items.size(); ++item) {
      facts.insert(factOfItem(file.names.empty() ? to_string(item + 1) : file.names[item],
                              unscale(file.items[item].value, file.valueDecimals),
                              unscale(file.items[item].weight, file.weightDecimals)));
    }
    return facts;
  });
}

std::string factOf(std::size_t place, const std::string& content) {
  return to_string(place) + " has " + content;
}

/// A grid of numbers, in which 0 is a blank.
Written writeGrid(const std::vector<int>& cells, int columns, const SheetStyle& style) {
  const bool mayBeEmpty = style.keepsEmptyCells();
  const std::string blank =
      mayBeEmpty ? style.pick({"0", ".", "_", ""}) : style.pick({"0", ".", "_"});
  Written written;
  Sheet rows(cells.size() / columns);
  for (std::size_t place = 0; place < cells.size(); ++place) {
    written.facts.insert(factOf(place, to_string(cells[place])));
    rows[place / columns].push_back(cells[place] == 0 ? blank
                                                      : style.number(to_string(cells[place])));
  }
  if (style.oneIn(3)) rows.insert(rows.begin(), {"Puzzle of the day"});
  written.text = style.write(rows);
  return written;
}

Facts gridFacts(const auto& cells) {
  Facts facts;
  for (const int cell : cells) facts.insert(factOf(facts.size(), to_string(cell)));
  return facts;
}

TEST(AnyLayout, OfASlidingPuzzleReadsBack) {
  const auto write = [](Random& random) {
    const auto columns = static_cast<int>(2 + random.below(3));
    const auto squares = static_cast<int>(columns * (2 + random.below(3)));
    return writeGrid(shuffled(inOrder(squares), random), columns, SheetStyle(random));
  };
  expectRoundTrips(write, [](LineReader& lines) { return gridFacts(readTileBoard(lines).tiles); });
}

TEST(AnyLayout, OfASudokuReadsBack) {
  const auto write = [](Random& random) {
    const SudokuBox box =
        std::vector<SudokuBox>{{2, 2}, {2, 3}, {2, 4}, {3, 3}, {3, 4}}[random.below(5)];
    const int n = box.size();
    std::vector<int> cells;
    for (const int cell : inOrder(n * n)) {
      const bool isGiven = cell % n == cell / n || random.below(2) == 0;
      cells.push_back(isGiven ? (cell / n * box.columns + cell / n / box.rows + cell) % n + 1 : 0);
    }
    return writeGrid(cells, n, SheetStyle(random));
  };
  expectRoundTrips(
      write, [](LineReader& lines) { return gridFacts(SudokuReader(lines).next().value().cells); });
}

TEST(AnyLayout, OfAnExactCoverReadsBack) {
  const auto write = [](Random& random) {
    const SheetStyle style(random);
    const auto count = static_cast<int>(3 + random.below(4));
    const bool hasNames = style.oneIn(2);
    const SheetRow names = hasNames ? someWords(count, random) : numbered(count);
    Written written;
    Sheet rows = hasNames ? Sheet{names} : Sheet{};
    for (const int option : inOrder(5)) {
      SheetRow& row = rows.emplace_back();
      for (const int item : inOrder(count)) {
        const bool holds = item == option % count || style.oneIn(3);
        row.push_back(style.number(holds ? "1" : "0"));
        if (holds) written.facts.insert(factOf(option, names[item]));
      }
    }
    written.text = style.write(rows);
    return written;
  };
  expectRoundTrips(write, [](LineReader& lines) {
    const auto table = readExactCover(lines);
    Facts facts;
    for (std::size_t option = 0; option < table->optionCount(); ++option) {
      for (const std::string& word : table->words(option)) facts.insert(factOf(option, word));
    }
    return facts;
  });
}

TEST(AnyLayout, OfRegionsReadsBack) {
  const auto write = [](Random& random) {
    const SheetStyle style(random);
    const auto size = static_cast<int>(2 + random.below(6));
    const SheetRow names = someLabels(size, random);
    Written written;
    Sheet rows(size);
    for (const int square : inOrder(size * size)) {
      const std::string& name = names[square < size ? square : random.below(size)];
      written.facts.insert(factOf(square, name));
      rows[square / size].push_back(style.name(name));
    }
    written.text = style.write(rows);
    written.text.erase(0, written.text.starts_with('#') ? written.text.find('\n')
                                                        : 0);  // regions have no comments
    return written;
  };
  expectRoundTrips(write, [](LineReader& lines) {
    const QueensRegions regions = readQueensRegions(lines);
    Facts facts;
    for (const std::vector<int>& row : regions.rows) {
      for (const int region : row) facts.insert(factOf(facts.size(), regions.names[region]));
    }
    return facts;
  });
}

}  // namespace table_property_test
