#include "core_report.hpp"

#include <backtrack/cli/escape.hpp>
#include <backtrack/cli/output.hpp>
#include <backtrack/problems/input.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <span>

namespace backtrack::cli {
namespace {

/// Some values of each index, which stand for all their combinations.
using Turns = std::vector<std::vector<std::string>>;

/// Joins those that differ only in one index.
std::vector<Turns> joinAlong(std::size_t index, const std::vector<Turns>& all) {
  std::vector<Turns> joined;
  std::map<Turns, std::size_t> placeOfOthers;
  for (const Turns& turns : all) {
    Turns others = turns;
    others[index].clear();
    const auto [entry, isNew] = placeOfOthers.try_emplace(others, joined.size());
    if (isNew) joined.push_back(std::move(others));
    std::vector<std::string>& values = joined[entry->second][index];
    values.insert(values.end(), turns[index].begin(), turns[index].end());
  }
  return joined;
}

bool isNextNumber(const std::string& value, const std::string& next) {
  const std::optional<std::int64_t> number = toInteger(value);
  return number && *number < INT64_MAX && toInteger(next) == *number + 1;
}

/// Returns `d = 3`, or `d in {1..5, 9}`.
std::string indexText(const std::string& index, const std::vector<std::string>& values) {
  if (values.size() == 1) return index + " = " + values.front();
  std::vector<std::string> runs;
  for (std::size_t first = 0; first < values.size();) {
    std::size_t last = first;
    while (last + 1 < values.size() && isNextNumber(values[last], values[last + 1])) ++last;
    runs.push_back(last == first ? values[first] : values[first] + ".." + values[last]);
    first = last + 1;
  }
  if (runs.size() == 1) return index + " in " + runs.front();
  return fmt::format("{} in {{{}}}", index, fmt::join(runs, ", "));
}

/// The parts must have the same indices.
std::string loopsText(std::span<const ModelPart> parts) {
  const auto& indices = parts.front().indices;
  if (indices.empty()) return {};
  std::vector<Turns> all;
  for (const ModelPart& part : parts) {
    all.emplace_back();
    for (const auto& [index, value] : part.indices) all.back().push_back({value});
  }
  for (std::size_t left = indices.size(); left > 0; --left) all = joinAlong(left - 1, all);

  std::string text;
  for (const Turns& turns : all) {
    for (std::size_t place = 0; place < indices.size(); ++place)
      text += (place == 0 ? "    for " : ", ") + indexText(indices[place].first, turns[place]);
    text += '\n';
  }
  return text;
}

bool areTurnsOfOneLoop(const ModelPart& a, const ModelPart& b) {
  const auto sameIndex = [](const auto& x, const auto& y) { return x.first == y.first; };
  return a.file == b.file && a.line == b.line && a.text == b.text && a.name == b.name &&
         std::ranges::equal(a.indices, b.indices, sameIndex);
}

std::string headingOfCore(std::size_t size, bool isMinimal) {
  if (size == 0) return "The declarations leave no solution, even without any constraint.\n";
  if (size == 1) return "This constraint cannot hold:\n";
  return fmt::format("These {} constraints cannot hold together, {}:\n", withCommas(size),
                     isMinimal ? "and none of them can be left out" : "but some may not be needed");
}

}  // namespace

std::string coreAsText(const std::vector<ModelPart>& core, bool isMinimal) {
  std::string text = headingOfCore(core.size(), isMinimal);
  for (auto first = core.begin(); first != core.end();) {
    const auto end = std::find_if_not(
        first, core.end(), [&](const ModelPart& part) { return areTurnsOfOneLoop(*first, part); });
    text += fmt::format("{}:{}: {}\n", first->file, first->line,
                        first->name.empty() ? first->text : first->name);
    text += loopsText({first, end});
    first = end;
  }
  return text;
}

std::string coreAsJson(const std::vector<ModelPart>& core, bool isMinimal) {
  std::vector<std::string> objects;
  for (const ModelPart& part : core) {
    std::vector<std::string> indices;
    indices.reserve(part.indices.size());
    for (const auto& [index, value] : part.indices)
      indices.push_back(jsonString(index) + ':' + jsonString(value));
    objects.push_back(fmt::format(R"({{"file":{},"line":{},"text":{},"name":{},"indices":{{{}}}}})",
                                  jsonString(part.file), part.line, jsonString(part.text),
                                  part.name.empty() ? "null" : jsonString(part.name),
                                  fmt::join(indices, ",")));
  }
  return fmt::format("{{\"solvable\":false,\"minimal\":{},\"constraints\":[{}]}}\n", isMinimal,
                     fmt::join(objects, ","));
}

}  // namespace backtrack::cli
