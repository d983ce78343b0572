// The search tree as indented text, and as input for Graphviz.
#include "tree/drawing.hpp"

#include <backtrack/pictures/escape.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace backtrack::pictures {
namespace {

/// Deeper lines give their depth as a number, or the text would grow with the square of the depth.
constexpr std::size_t maxBranchIndent = 100;

std::string verdictOf(const TreeBox& box) {
  constexpr std::array words{"",      "✗ rejected", "⊥ dead end", "★ solution", "✂ pruned",
                             "↺ hit", "⤴ jump",     "… waiting",  "⌫ discarded"};
  const std::string verdict = words.at(static_cast<std::size_t>(box.fate));
  return box.remark.empty() ? verdict : verdict + ": " + box.remark;
}

/// Only what is decided is shown, so that the columns stay narrow.
std::vector<std::string> gridAsLines(const Grid& grid) {
  const auto symbol = [](const Cell& cell) -> std::string {
    if (cell.mark == Mark::blocked) return "#";
    if (cell.text.empty() || cell.mark == Mark::excluded) return "·";
    return cell.mark == Mark::none && cell.text.size() > 3 ? "·" : cell.text;
  };
  std::size_t width = 0;
  std::size_t nameWidth = 0;
  for (const Cell& cell : grid.cells) width = std::max(width, displayWidth(symbol(cell)));
  for (const std::string& name : grid.rowNames) nameWidth = std::max(nameWidth, displayWidth(name));
  std::vector<std::string> lines(grid.rows);
  for (std::size_t row = 0; row < grid.rows; ++row) {
    if (nameWidth > 0) lines[row] = fmt::format("{:>{}}: ", grid.rowNames[row], nameWidth);
    for (std::size_t column = 0; column < grid.columns; ++column) {
      lines[row] += fmt::format("{:>{}}", symbol(grid.at(row, column)), width + (column > 0));
    }
  }
  for (const ViewGauge& gauge : grid.gauges) lines.push_back(gauge.text);
  return lines;
}

/// The vertices that have a color or a place in the solution.
std::vector<std::string> graphAsLines(const TreeBox& box) {
  constexpr std::size_t fullLine = 24;
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < box.graph->vertices.size(); ++i) {
    const GraphView::Vertex& vertex = box.graph->vertices[i];
    if (vertex.color <= 0 && vertex.mark != Mark::placed && vertex.mark != Mark::current) continue;
    if (lines.empty() || lines.back().size() > fullLine) {
      lines.emplace_back();
    } else {
      lines.back() += ' ';
    }
    lines.back() += box.layout->spots[i].name;
    if (vertex.color > 0) lines.back() += fmt::format(":{}", vertex.color);
  }
  return lines;
}

std::vector<std::string> viewAsLines(const TreeBox& box) {
  if (box.grid) return gridAsLines(*box.grid);
  if (box.graph) return graphAsLines(box);
  return box.lines;
}

}  // namespace

std::string treeAsText(const Drawing& drawing) {
  const std::vector<TreeBox>& boxes = drawing.boxes;
  std::vector<std::size_t> lastChild(boxes.size());
  for (std::size_t i = 1; i < boxes.size(); ++i) lastChild[boxes[i].parent] = i;

  std::string out = drawing.title + '\n';
  if (drawing.goal) {
    for (const std::string& line : gridAsLines(*drawing.goal)) out += "goal: " + line + '\n';
  }
  std::vector<const char*> rails;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const TreeBox& box = boxes[i];
    if (i > 0) {
      const bool isLast = lastChild[box.parent] == i;
      rails.resize(box.depth - 1);
      for (std::size_t rail = 0; rail < std::min(rails.size(), maxBranchIndent); ++rail) {
        out += rails[rail];
      }
      if (rails.size() > maxBranchIndent) out += fmt::format("[depth {}] ", box.depth);
      out += isLast ? "└─ " : "├─ ";
      rails.push_back(isLast ? "   " : "│  ");
    }
    out += box.label;
    if (box.lines.size() == 1) out += "  " + box.lines.front();
    if (!box.brackets.empty()) out += "  (" + box.brackets + ')';
    if (!box.numbers().empty()) out += "  [" + box.numbers() + ']';
    if (box.fate != Fate::branches) out += "  " + verdictOf(box);
    if (box.isOptimum) out += ", which is the optimum";
    if (!box.below.empty()) out += "  (below: " + box.below + ')';
    out += '\n';
  }
  for (const std::string& note : drawing.notes) out += note + '\n';
  return out;
}

std::string treeAsDot(const Drawing& drawing) {
  constexpr std::array looks{
      R"(style="rounded")",
      R"(shape=octagon, style="dashed", color="#b42318", fontcolor="#b42318", margin="0.02")",
      R"(style="filled,bold", color="#b45309", fillcolor="#fff1dc")",
      R"(style="filled,rounded", peripheries=2, color="#15803d", fillcolor="#e2f7e7")",
      R"(shape=invhouse, style="filled", color="#7e22ce", fillcolor="#f4e9ff")",
      R"(shape=parallelogram, style="filled", color="#0e7490", fillcolor="#e0f5fa")",
      R"(shape=house, style="filled", color="#be185d", fillcolor="#fde7f1")",
      R"(style="rounded,dashed", color="#1d4ed8")",
      R"(shape=invtrapezium, style="filled,dashed", color="#7e22ce", fillcolor="#eceff4")"};
  constexpr std::array verdicts{"",      "",       "\ndead end", "\nsolution", "\npruned",
                                "\nhit", "\njump", "\nwaiting",  "\ndiscarded"};

  std::string caption = drawing.title;
  if (drawing.goal) {
    for (const std::string& line : gridAsLines(*drawing.goal)) caption += "\ngoal: " + line;
  }
  for (const std::string& note : drawing.notes) caption += '\n' + note;
  std::string out = fmt::format(R"(digraph search {{
  graph [label={}, labelloc=t, ordering=out, nodesep=0.15, fontname="Helvetica"];
  node [shape=box, fontname="Courier", fontsize=10];
  edge [arrowhead=none, color="#8a94a3"];
)",
                                dotString(caption));
  for (std::size_t i = 0; i < drawing.boxes.size(); ++i) {
    const TreeBox& box = drawing.boxes[i];
    const auto fate = static_cast<std::size_t>(box.fate);
    std::string text = box.name;
    if (!box.brackets.empty()) text += '\n' + box.brackets;
    if (!box.numbers().empty()) text += '\n' + box.numbers();
    for (const std::string& line : viewAsLines(box)) text += '\n' + line;
    text += verdicts.at(fate);
    for (const std::string& line : box.why()) text += '\n' + line;
    if (!box.below.empty()) text += "\nbelow: " + box.below;
    out += fmt::format("  n{} [label={}, {}", i, dotString(text), looks.at(fate));
    out += box.tooltip().empty() ? "];\n" : ", tooltip=" + dotString(box.tooltip()) + "];\n";
    if (i > 0) out += fmt::format("  n{} -> n{};\n", box.parent, i);
  }
  return out + "}\n";
}

}  // namespace backtrack::pictures
