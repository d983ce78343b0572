#include "graph_input.hpp"

#include "table_options.hpp"

#include <backtrack/cli/output.hpp>
#include <backtrack/problems/input.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <utility>

namespace backtrack::cli {

std::vector<Option> withGraphOptions(std::vector<Option> own) {
  own.insert(own.end(), {inputFormatOption(graphFormatNames()), columnsOption("from,to,weight"),
                         headerOption(), letterCaseOption()});
  return own;
}

Graph readGraphArgument(const Request& request, Directions directions) {
  const tables::Choices choices = readChoices(request);
  const InputFile file = request.open(request.onlyArgument("FILE"));
  LineReader lines(*file.stream, file.name);
  return readGraph(lines, choices, directions);
}

std::string identifyGraph(const Graph& graph) {
  std::string text;
  for (int vertex = 0; vertex < graph.vertexCount(); ++vertex)
    text += fmt::format("\n{}\n{}", graph.name(vertex), fmt::join(graph.neighbors(vertex), " "));
  std::erase(text, '"');  // checkpoints of version 1 know names without them
  for (int from = 0; from < graph.vertexCount() && graph.isDirected(); ++from) {
    text += "\nto ";
    for (const int to : graph.neighbors(from)) text += graph.hasArc(from, to) ? '1' : '0';
  }
  return text;
}

NameList::NameList(int count, const std::function<std::string(int)>& nameOf) {
  for (int i = 0; i < count; ++i) {
    const std::string& name = names_.emplace_back(nameOf(i));
    hasSpaces_ = hasSpaces_ || name.find(' ') != std::string::npos ||
                 name.find("\u00A0") != std::string::npos;
    areNumbers_ = areNumbers_ && std::to_string(toInteger(name).value_or(0)) == name;
  }
}

void NameList::operator()(std::string& out, const std::vector<int>& chosen, Format format) const {
  const bool json = isJson(format);
  if (json) out += '[';
  for (const int& index : chosen) {
    if (&index != chosen.data()) out += json ? "," : hasSpaces_ ? ", " : " ";
    out += json && !areNumbers_ ? jsonString(names_[index]) : names_[index];
  }
  if (json) out += ']';
}

}  // namespace backtrack::cli
