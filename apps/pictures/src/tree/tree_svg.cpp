// The search tree as a picture. Each fate has a shape of its own, so that it prints in gray.
#include "tree/drawing.hpp"
#include "tree/tree_layout.hpp"
#include "tree/view_svg.hpp"

#include <backtrack/pictures/escape.hpp>
#include <backtrack/pictures/svg.hpp>

#include <algorithm>
#include <array>

namespace backtrack::pictures {
namespace {

constexpr double treeMargin = 20;
constexpr double boxPadding = 7;
constexpr double boxGap = 8;
constexpr double levelGap = 30;
constexpr double boxLineHeight = 14;

struct FateLook {
  std::string_view name;
  std::string_view stroke;
  std::string_view fill;
};

constexpr std::array<FateLook, fateCount> fateLooks{{{"node", "#5b6675", "#fff"},
                                                     {"rejected", "#b42318", "#fff7f6"},
                                                     {"dead end", "#b45309", "#fff1dc"},
                                                     {"solution", "#15803d", "#e2f7e7"},
                                                     {"pruned", "#7e22ce", "#f4e9ff"},
                                                     {"hit", "#0e7490", "#e0f5fa"},
                                                     {"jump", "#be185d", "#fde7f1"},
                                                     {"waiting", "#1d4ed8", "#fff"},
                                                     {"discarded", "#7e22ce", "#eceff4"}}};

const FateLook& lookOf(Fate fate) { return fateLooks.at(static_cast<std::size_t>(fate)); }

void drawFateShape(Svg& svg, Fate fate, double x, double y, double width, double height) {
  const FateLook& look = lookOf(fate);
  const std::string paint = fmt::format(R"(fill="{}" stroke="{}")", look.fill, look.stroke);
  const double cut = std::min(7.0, height / 3);
  if (fate == Fate::rejected) {
    svg.add(R"(<path d="M{0:.1f} {1:.1f}h{2:.1f}l{4} {4}v{3:.1f}l-{4} {4}h-{2:.1f}l-{4} -{4})"
            R"(v-{3:.1f}z" {5} stroke-dasharray="3 2"/>)",
            x + cut, y, width - 2 * cut, height - 2 * cut, cut, paint);
  } else if (fate == Fate::pruned) {
    svg.add(
        R"(<path d="M{0:.1f} {1:.1f}h{2:.1f}v{3:.1f}l-{4:.1f} {5:.1f}l-{4:.1f} -{5:.1f}z" {6}/>)",
        x, y, width, height - 2, width / 2, cut + 2, paint);
  } else if (fate == Fate::jumped) {
    svg.add(R"(<path d="M{0:.1f} {1:.1f}l{2:.1f} -{3:.1f}l{2:.1f} {3:.1f}v{4:.1f}H{0:.1f}z" {5}/>)",
            x, y + 2, width / 2, cut + 2, height - 2, paint);
  } else if (fate == Fate::discarded) {
    svg.add(R"(<path d="M{:.1f} {:.1f}H{:.1f}L{:.1f} {:.1f}H{:.1f}z" {} stroke-dasharray="5 3"/>)",
            x - 1, y, x + width + 1, x + width - 4, y + height, x + 4, paint);
  } else if (fate == Fate::waiting) {
    svg.rectangle(x, y, width, height, paint + R"( rx="6" stroke-dasharray="5 3")");
  } else if (fate == Fate::remembered) {
    svg.rectangle(x + 3, y + 3, width, height, paint);
    svg.rectangle(x, y, width, height, paint);
  } else if (fate == Fate::deadEnd) {
    svg.rectangle(x, y, width, height, paint);
    svg.line(x - 2, y + height + 1, x + width + 2, y + height + 1, look.stroke, 4);
  } else {
    svg.rectangle(x, y, width, height, paint + R"( rx="6")");
    if (fate == Fate::solution) {
      svg.rectangle(x + 2.5, y + 2.5, width - 5, height - 5, paint + R"( rx="4")");
    }
  }
}

/// A label breaks at its first comma, which about halves the width of a tree.
std::vector<std::string> linesAtCommas(const std::string& text) {
  const std::size_t comma = text.find(", ");
  if (comma == std::string::npos) return {text};
  return {text.substr(0, comma), text.substr(comma + 2)};
}

/// A long label takes more lines, since its end may be all that tells it from its siblings.
std::vector<std::string> wrapped(const std::vector<std::string>& lines) {
  std::vector<std::string> pieces;
  for (const std::string& line : lines) {
    const std::vector<std::string> more = wrappedLines(line, boxColumns);
    pieces.insert(pieces.end(), more.begin(), more.end());
  }
  return pieces;
}

/// What is in a box: the label above the view, and under it what the drawing leaves out.
class BoxPicture {
 public:
  explicit BoxPicture(const TreeBox& box)
      : box_(box), label_(linesAtCommas(box.name)), why_(box.why()) {
    if (box.grid || box.graph) {
      view_.emplace(box);
      if (view_->width() >= labelLettering().width(box.name)) label_ = {box.name};
      width = view_->width();
      height = view_->height() + 3;
    }
    label_ = wrapped(label_);
    if (!box.brackets.empty()) bound_ = wrappedLines(box.brackets, boxColumns);
    if (!box.numbers().empty()) numbers_ = {box.numbers()};
    measure(numbers_, numberLettering);
    measure(why_, whyLettering());
    measure(bound_, boundLettering);
    if (!box.below.empty()) below_ = linesAtCommas("+ " + box.below);
    measure(label_, labelLettering());
    measure(box.lines, viewLettering);
    measure(below_, belowLettering);
    width += 2 * boxPadding - (box.fate == Fate::rejected ? 6 : 0);
    width = std::max(width, 26.0);
    height += 2 * boxPadding - (view_ ? 2 : 4);
  }

  void draw(Svg& svg, std::size_t place, double middle, double top) const {
    std::string kind(lookOf(box_.fate).name);
    std::ranges::replace(kind, ' ', '-');
    svg.add("\n<g class=\"box {}\"{}>", kind,
            box_.isRival ? fmt::format(R"( id="box-{}")", place) : "");
    if (const std::string tip = box_.tooltip(); !tip.empty())
      svg.add("<title>{}</title>", xmlText(tip));
    drawFateShape(svg, box_.fate, middle - width / 2, top, width, height);
    double y = top + boxPadding - 2;
    const auto write = [&](const std::vector<std::string>& lines, const Lettering& lettering) {
      for (const std::string& line : lines) {
        svg.text(middle, y + boxLineHeight / 2, line, lettering);
        y += boxLineHeight;
      }
    };
    write(label_, labelLettering());
    write(bound_, boundLettering);
    write(numbers_, numberLettering);
    if (view_) {
      view_->draw(svg, middle - view_->width() / 2, y + 2);
      y += view_->height() + 4;
    }
    if (box_.lines.size() > 1) {  // its columns must line up
      svg.add(R"(<g font-family="monospace" xml:space="preserve">)");
      for (const std::string& line : box_.lines) {
        svg.text(middle - width / 2 + boxPadding, y + boxLineHeight / 2, line,
                 {.size = viewLettering.size, .anchor = Lettering::Anchor::start});
        y += boxLineHeight;
      }
      svg.add("</g>");
    } else {
      write(box_.lines, viewLettering);
    }
    if (box_.rival) svg.add(R"(<a href="#box-{}">)", *box_.rival);
    write(why_, whyLettering());
    if (box_.rival) svg.add("</a>");
    write(below_, belowLettering);
    svg.add("</g>");
  }

  double width = 0;
  double height = 0;

 private:
  static constexpr Lettering viewLettering{.size = 11, .isBold = true};
  static constexpr Lettering boundLettering{.size = 11, .color = "#7e22ce", .isBold = true};
  static constexpr Lettering numberLettering{.size = 11, .color = "#1d4ed8", .isBold = true};
  static constexpr Lettering belowLettering{.size = 10, .color = mutedColor};

  Lettering whyLettering() const {
    return {.size = 10, .color = lookOf(box_.fate).stroke, .isBold = box_.isOptimum};
  }

  Lettering labelLettering() const {
    return {.size = 11, .color = box_.fate == Fate::rejected ? lookOf(box_.fate).stroke : inkColor};
  }

  void measure(const std::vector<std::string>& lines, const Lettering& lettering) {
    for (const std::string& line : lines) {
      const double fixedWidth = 0.61 * lettering.size * static_cast<double>(displayWidth(line));
      width = std::max({width, lettering.width(line), &lines == &box_.lines ? fixedWidth : 0});
      height += boxLineHeight;
    }
  }

  const TreeBox& box_;
  std::vector<std::string> label_;
  std::vector<std::string> why_;
  std::vector<std::string> bound_;
  std::vector<std::string> numbers_;
  std::optional<ViewPicture> view_;
  std::vector<std::string> below_;
};

struct Extent {
  double right;
  double bottom;
};

/// The title, the notes, a key to the shapes that occur, and the goal.
Extent drawTreeHeading(Svg& svg, const Drawing& drawing) {
  Extent extent{0, treeMargin};
  const auto write = [&](const std::string& line, const Lettering& lettering) {
    svg.text(treeMargin, extent.bottom + 8, line, lettering);
    extent = {std::max(extent.right, treeMargin + lettering.width(line)), extent.bottom + 22};
  };
  const Lettering plain{.anchor = Lettering::Anchor::start, .color = mutedColor};
  write(drawing.title, {.size = 15, .anchor = Lettering::Anchor::start, .isBold = true});
  for (const std::string& note : drawing.notes) write(note, plain);
  double x = treeMargin;
  for (const Fate fate :
       {Fate::branches, Fate::rejected, Fate::deadEnd, Fate::pruned, Fate::remembered, Fate::jumped,
        Fate::waiting, Fate::discarded, Fate::solution}) {
    if (std::ranges::count(drawing.boxes, fate, &TreeBox::fate) == 0) continue;
    drawFateShape(svg, fate, x, extent.bottom + 2, 22, 15);
    svg.text(x + 29, extent.bottom + 10, lookOf(fate).name, plain);
    x += 40 + plain.width(lookOf(fate).name);
  }
  extent = {std::max(extent.right, x), extent.bottom + 36};
  if (!drawing.goal) return extent;

  write("The goal:", plain);
  const GridPainter goal(*drawing.goal, {.letterSize = 10, .leastLetterSize = 9});
  goal.draw(svg, treeMargin, extent.bottom);
  return {std::max(extent.right, treeMargin + goal.width()),
          extent.bottom + goal.height() + treeMargin};
}

}  // namespace

std::string treeAsSvg(const Drawing& drawing) {
  const std::vector<TreeBox>& boxes = drawing.boxes;
  std::vector<BoxPicture> pictures(boxes.begin(), boxes.end());
  std::vector<double> widths;
  std::vector<double> levelHeights;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    widths.push_back(pictures[i].width + boxGap);
    if (boxes[i].depth == levelHeights.size()) levelHeights.push_back(0);
    levelHeights[boxes[i].depth] = std::max(levelHeights[boxes[i].depth], pictures[i].height);
  }
  std::vector<double> middles = placeBoxes(boxes, widths);
  for (double& middle : middles) middle += treeMargin - boxGap / 2;

  Svg svg;
  Extent extent = drawTreeHeading(svg, drawing);
  std::vector<double> tops{extent.bottom};
  for (const double height : levelHeights) tops.push_back(tops.back() + height + levelGap);

  // Square corners in the gap between two levels cross no box, however far a child lies.
  for (std::size_t i = 1; i < boxes.size(); ++i) {
    const std::size_t parent = boxes[i].parent;
    const double top = tops[boxes[i].depth];
    svg.add(
        "\n"
        R"(<path d="M{:.1f} {:.1f}V{:.1f}H{:.1f}V{:.1f}" fill="none" stroke="#8a94a3"/>)",
        middles[parent], tops[boxes[parent].depth] + pictures[parent].height, top - levelGap / 2,
        middles[i], top);
  }
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    pictures[i].draw(svg, i, middles[i], tops[boxes[i].depth]);
    extent.right = std::max(extent.right, middles[i] + pictures[i].width / 2);
  }
  return svg.document(drawing.title, extent.right + treeMargin,
                      tops.back() - levelGap + treeMargin);
}

}  // namespace backtrack::pictures
