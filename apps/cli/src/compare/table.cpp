// The comparison as a table. A run that the time limit stopped shows no counters.
#include "compare/comparison.hpp"
#include "text/digits.hpp"
#include "text/json.hpp"

#include <backtrack/cli/escape.hpp>
#include <backtrack/cli/output.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace backtrack::cli {
namespace {

using TableRow = std::vector<std::string>;

constexpr std::size_t maxInputBytesInTable = 40;

using NamedTexts = std::vector<std::pair<std::string, std::string>>;

NamedTexts cellsForPeople(const Comparison& comparison, const Measurement& row) {
  const auto number = [&](std::uint64_t value) { return row.isFinished ? withCommas(value) : "-"; };
  const bool hasTree = row.nodes > 0;
  const bool isMean = row.seeds > 1;
  NamedTexts cells{{"size", row.size ? fmt::to_string(*row.size)
                                     : plainLine(comparison.arguments, maxInputBytesInTable)},
                   {"strategy", row.strategy}};
  for (std::size_t i = 0; i < row.settings.size(); ++i)
    cells.emplace_back(comparison.varied[i], row.settings[i]);
  cells.emplace_back("solutions", row.isFinished ? grouped(row.solutions) : "-");
  cells.emplace_back(
      "nodes", !hasTree ? "-"
                        : number(row.nodes) +
                              (isMean ? " ± " + number(std::llround(row.nodesDeviation)) : ""));
  cells.emplace_back("tried", hasTree ? number(row.tried) : "-");
  if (showsChecks(comparison))
    cells.emplace_back("checks", row.checks > 0 ? number(row.checks) : "-");
  cells.emplace_back("time", (row.isFinished ? "" : "over ") + shortTime(row.seconds) +
                                 (isMean ? " ± " + shortTime(row.secondsDeviation) : ""));
  if (!comparison.measure.empty())
    cells.emplace_back(comparison.measure, plainLine(row.amount.value_or("-")));
  return cells;
}

/// The columns that are not always there come last.
JsonMembers cellsForPrograms(const Comparison& comparison, const Measurement& row, bool isForJson) {
  const auto measured = [&](Json value) { return row.isFinished ? std::move(value) : Json(); };
  const auto number = [&](const std::string& text) {
    return measured(isForJson ? verbatim(text) : Json(text));
  };
  JsonMembers cells{{"size", row.size ? Json(*row.size) : Json(comparison.arguments)},
                    {"strategy", row.strategy},
                    {"solutions", number(row.solutions)},
                    {"nodes", measured(row.nodes)},
                    {"tried", measured(row.tried)},
                    {"seconds", number(fmt::format("{:.9f}", row.seconds))}};
  const bool addsValue = comparison.measure == "value";
  if (!comparison.measure.empty())
    cells.emplace_back(addsValue ? "cost" : comparison.measure,
                       isForJson ? verbatim(row.costJson) : Json(row.cost));
  cells.emplace_back("status", row.isFinished ? "finished" : "time-limit");
  if (addsValue)
    cells.emplace_back("value",
                       isForJson ? verbatim(row.valueJson) : Json(row.amount.value_or("")));
  for (std::size_t i = 0; i < row.settings.size(); ++i)
    cells.emplace_back(comparison.varied[i], row.settings[i]);
  if (showsChecks(comparison))
    cells.emplace_back("checks", row.checks > 0 ? Json(row.checks) : Json());
  if (std::ranges::any_of(comparison.rows, [](const Measurement& any) { return any.seeds > 0; })) {
    cells.insert(cells.end(),
                 {{"seeds", row.seeds},
                  {"nodesDeviation", number(fmt::format("{:.1f}", row.nodesDeviation))},
                  {"secondsDeviation", number(fmt::format("{:.9f}", row.secondsDeviation))}});
  }
  return cells;
}

/// A table without rows has its names too.
const Measurement& anyRowOf(const Comparison& comparison) {
  static const Measurement blank;
  return comparison.rows.empty() ? blank : comparison.rows.front();
}

std::string alignedTable(const Comparison& comparison, bool isMarkdown) {
  std::vector<TableRow> table(1);
  for (const auto& [name, text] : cellsForPeople(comparison, anyRowOf(comparison)))
    table[0].push_back(name);
  for (const Measurement& row : comparison.rows) {
    table.emplace_back();
    for (const auto& [name, text] : cellsForPeople(comparison, row)) table.back().push_back(text);
  }
  const auto holdsWords = [&](std::size_t column) {
    return column >= 1 && column <= 1 + anyRowOf(comparison).settings.size();
  };
  std::vector<std::size_t> widths(table.front().size());
  for (TableRow& row : table) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (isMarkdown) row[column] = markdownText(row[column]);
      widths[column] = std::max(widths[column], displayWidth(row[column]));
    }
  }
  if (isMarkdown) {
    TableRow& rule = *table.emplace(table.begin() + 1);
    for (const std::size_t width : widths)
      rule.push_back(std::string(width - 1, '-') + (holdsWords(rule.size()) ? '-' : ':'));
  }
  std::string out;
  for (TableRow& row : table) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - displayWidth(row[column]), ' ');
      row[column].insert(holdsWords(column) ? row[column].size() : 0, padding);
    }
    out += isMarkdown ? fmt::format("| {} |\n", fmt::join(row, " | "))
                      : fmt::format("{}\n", fmt::join(row, "  "));
  }
  return out;
}

}  // namespace

bool showsChecks(const Comparison& comparison) {
  const auto lacksThem = [](const Measurement& row) { return row.isFinished && row.checks == 0; };
  return std::ranges::any_of(comparison.rows,
                             [](const Measurement& row) { return row.checks > 0; }) &&
         (!comparison.varied.empty() || std::ranges::none_of(comparison.rows, lacksThem));
}

std::string shortTime(double seconds) {
  const char* unit = "s";
  double value = seconds;
  for (const char* smaller : {"ms", "µs", "ns"}) {
    if (value >= 0.9995) break;
    value *= 1000;
    unit = smaller;
  }
  return fmt::format("{:.{}f} {}", value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0, unit);
}

std::string comparisonTable(const Comparison& comparison, Format format) {
  if (format == Format::text || format == Format::markdown) {
    return alignedTable(comparison, format == Format::markdown);
  }
  TableRow names;
  for (const auto& [name, cell] : cellsForPrograms(comparison, anyRowOf(comparison), false))
    names.push_back(name);
  std::vector<std::string> lines;
  for (const Measurement& row : comparison.rows) {
    const JsonMembers members = cellsForPrograms(comparison, row, isJson(format));
    TableRow fields;
    for (const auto& [name, cell] : members) {
      fields.push_back(cell.is_string() ? csvField(cell.get<std::string>())
                       : cell.is_null() ? ""
                                        : spelled(cell));
    }
    lines.push_back(isJson(format) ? spelledInOrder(members)
                                   : fmt::format("{}\n", fmt::join(fields, ",")));
  }
  return isJson(format) ? fmt::format("[{}]\n", fmt::join(lines, ",\n "))
                        : fmt::format("{}\n{}", fmt::join(names, ","), fmt::join(lines, ""));
}

}  // namespace backtrack::cli
